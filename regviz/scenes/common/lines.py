"""Lines that mean the same thing on every page, and so look the same."""

from regviz.panel import marks
from regviz.panel.colors import OLS, TRUTH, fade
from regviz.panel.marks import Mark
from regviz.panel.shapes import Shape


def truth_line(at: Shape, name: str = "Truth") -> Mark:
    return marks.line(at, TRUTH, width=1.6, dash="dash", name=name)


def least_squares_line(at: Shape | str) -> Mark:
    """Least squares, where it is the yardstick for another method."""
    return marks.line(at, OLS, width=2, dash="dot", name="Least squares")


def marker_line(key: str, color: str) -> Mark:
    """The upright line that shows where a slider stands."""
    return marks.line(key, fade(color, 0.6), width=1.5)
