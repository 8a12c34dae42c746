import numpy as np
import pytest

from regviz.panel.axes import Axis, log_ticks
from regviz.panel.colors import PALETTE
from regviz.panel.shapes import apart
from regviz.panel.text import number


@pytest.mark.parametrize(
    ("value", "text"),
    [(0, "0"), (-1.23456, "−1.235"), (12345.6, "12,346"), (0.00012345, "0.0001234"),
     (3e-150, "3.00e−150"), (np.inf, "∞"), (np.nan, "–")],
)  # fmt: skip
def test_numbers(value, text):
    assert number(value) == text


@pytest.mark.parametrize("values", [[], [0], [5, 5], [np.nan, 1e150, -1e150], [1e-150, 2e-150]])
def test_an_axis_always_has_room_for_its_values(values):
    low, high = Axis.around("", values).limits
    assert low < high
    assert all(low < value < high for value in values if np.isfinite(value))


def test_ticks():
    assert list(log_ticks(0.5, 2e4).values()) == ["1", "10", "100", "1k", "10k"]
    assert log_ticks(1e-13, 1e-3)[1e-12] == "10⁻¹²"
    layout = Axis("", (0, 1500), dates=True).layout()
    assert (layout["tickvals"][1], layout["ticktext"][1]) in ((365, "1971"), (730, "1972"))


def test_labels_keep_their_order_and_their_distance_inside_the_axis():
    wanted = np.array([9.9, 10, 0.2, 0.1, 0.15, 5])
    placed = apart(wanted, (0, 10), room_for=10)
    assert np.argsort(placed).tolist() == np.argsort(wanted).tolist()
    assert np.diff(np.sort(placed)).min() > 0.999
    assert placed.min() > 0
    assert placed.max() < 10


@pytest.mark.parametrize("name", sorted(PALETTE.keys() - {"grid", "paper"}))
@pytest.mark.parametrize("theme", [0, 1])
def test_text_in_any_colour_has_the_contrast_that_wcag_asks(name, theme):
    def luminance(color):
        rgb = np.array(list(bytes.fromhex(color[1:]))) / 255
        linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
        return linear @ [0.2126, 0.7152, 0.0722]

    darker, lighter = sorted(luminance(PALETTE[key][theme]) + 0.05 for key in (name, "paper"))
    assert lighter / darker >= 4.5


def test_rounding_up_to_a_power_of_ten_gains_no_digit():
    assert [number(v, 3) for v in (0.9994, 0.9996, 1.0004, -9.999)] == [
        "0.999",
        "1.00",
        "1.00",
        "−10.0",
    ]
