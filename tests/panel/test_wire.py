import base64

import numpy as np
import pytest

from regviz.panel.scene import Frame, Scene, Slider
from regviz.panel.shapes import xy
from regviz.panel.wire import plain_frames


def unpacked(part):
    values = np.frombuffer(base64.b64decode(part["bytes"]), "<f4" if part["single"] else "<f8")
    return np.split(values, part["ends"][:-1])


@pytest.mark.parametrize(("origin", "unit"), [(0, 1), (1.7e12, 1), (0, 1e150), (0, 1e-150)])
def test_packing_moves_nothing_by_a_ten_thousandth_of_the_spread(origin, unit):
    arrays = [origin + unit * np.random.default_rng(n).normal(size=n) for n in (3, 0, 5)]
    packed = plain_frames([Frame({"m": xy(a, a)}) for a in arrays])["marks"]["m"]["x"]
    for sent, received in zip(arrays, unpacked(packed), strict=True):
        np.testing.assert_allclose(received, sent, rtol=0, atol=1e-4 * unit)


def test_what_frames_share_is_sent_once():
    packed = plain_frames([Frame({"m": xy([1, np.nan], [i, i])}, message="m") for i in range(9)])
    assert [len(unpacked(packed["marks"]["m"][axis])) for axis in "xy"] == [1, 9]
    assert packed["message"] == ["m"]


def test_defaults_and_jumps_are_stops_in_the_sliders_order():
    slider = Slider("s", "s", [1, 0.5, 0], 0.7, {"best": 0.1})
    assert slider.positions.tolist() == [1, 0.7, 0.5, 0.1, 0]


@pytest.mark.parametrize(("chosen", "used"), [(4, 4), (4.5, 2), (11, 2), (np.nan, 2)])
def test_a_value_that_the_slider_cannot_take_gives_its_default(chosen, used):
    scene = Scene([], [Slider("k", "k", [1, 10], 2, whole=True)])
    assert scene.values({"k": chosen}) == {"k": used}
