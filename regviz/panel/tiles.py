"""The two kinds of tile that a scene lays out: charts and sheets."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from regviz.panel.axes import Axis
from regviz.panel.colors import INK, PAPER, fade
from regviz.panel.marks import Mark

Rows = Sequence[Sequence[str]]


@dataclass(frozen=True, eq=False)
class Chart:
    """A plotly figure. With ``z`` it is 3-D; with ``equal``, a unit is as long on x as on y.

    ``stretch`` makes that unit so many times longer on y, to keep shapes true between any units.
    A screen reader hears ``description``, then the sliders and read-outs as they stand.
    """

    key: str
    title: str
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    description: str
    z: Axis | None = None
    equal: bool = False
    legend: bool = False
    corner: tuple[float, float] = (-1, -1)
    """A 3-D chart is first seen from the low (−1) or high (1) end of x and of y."""
    stretch: float = 1

    def plain(self) -> dict[str, Any]:
        layout: dict[str, Any] = {
            "font": {"size": 13, "color": INK},
            "paper_bgcolor": fade(PAPER, 0),
            "plot_bgcolor": fade(PAPER, 0),
            "margin": {"l": 56, "r": 12, "t": 8, "b": 42 if self.x.title else 22},
            "hovermode": "closest",
            "hoverlabel": {"bgcolor": PAPER, "font": {"color": INK, "size": 13}},
            "showlegend": self.legend,
            "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
        }
        if self.z is None:
            layout |= {"xaxis": self.x.layout(), "yaxis": self.y.layout()}
            for axis in layout["xaxis"], layout["yaxis"]:
                axis["automargin"] = True
                if axis["title"]:
                    axis["title"]["standoff"] = 6
            if self.equal:
                layout["yaxis"] |= {"scaleanchor": "x", "scaleratio": self.stretch}
        else:
            axes = {"xaxis": self.x, "yaxis": self.y, "zaxis": self.z}
            layout["margin"] = {"l": 0, "r": 0, "t": 0, "b": 0}
            layout["scene"] = {name: axis.layout() | {"nticks": 5} for name, axis in axes.items()}
            eye = {"x": 1.2 * self.corner[0], "y": 1.65 * self.corner[1], "z": 0.8}
            layout["scene"] |= {
                "aspectratio": {"x": 1, "y": 1, "z": 0.75},
                "camera": {"eye": eye, "center": {"z": -0.15}},
            }
        about = {"key": self.key, "title": self.title, "description": self.description}
        return about | {"marks": self.marks, "layout": layout}


@dataclass(frozen=True, eq=False)
class Sheet:
    """A table of text. Without ``rows`` it is live: each frame gives them under its key."""

    key: str
    title: str
    columns: Sequence[str]
    rows: Rows | None = None

    def plain(self) -> dict[str, Any]:
        return vars(self)
