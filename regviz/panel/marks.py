"""Marks: plotly traces that the overlay can draw too.

Each takes a shape, or a key. With a key the mark is live: every frame gives its shape under that
key. All text is plain; the browser escapes it. A ``name`` shows on hover and in the legend.
"""

from typing import Any, Literal

from regviz.panel.colors import DATA, INK, PAPER, RAMP, fade
from regviz.panel.shapes import Shape

Mark = dict[str, Any]
Dash = Literal["solid", "dash", "dot", "dashdot"]
Symbol = Literal["circle", "circle-open", "diamond", "diamond-open", "square", "x-thin", "line-ns"]


def line(
    at: Shape | str,
    color: str,
    *,
    width: float = 2.5,
    dash: Dash = "solid",
    name: str = "",
) -> Mark:
    return _mark(at, name, mode="lines", line={"color": color, "width": width, "dash": dash})


def area(
    at: Shape | str, color: str, *, opacity: float = 0.16, outline: float = 0, name: str = ""
) -> Mark:
    """The inside of each closed stroke."""
    filled = {"fill": "toself", "fillcolor": fade(color, opacity), "hoverinfo": "skip"}
    return line(at, color, width=outline, name=name) | filled


def dots(
    at: Shape | str,
    color: str = DATA,
    *,
    size: float = 7,
    symbol: Symbol = "circle",
    name: str = "",
    movable: bool | Literal["x"] = False,
    excludes: bool = False,
    drags: tuple[str | None, str | None] | None = None,
) -> Mark:
    """Points.

    ``movable`` ones can be dragged (with ``"x"``, only sideways), added and deleted. A click on one
    that ``excludes`` takes its row out of the model or back in. Both need a shape with ``rows``.
    A dot that ``drags`` is a handle for the sliders with those keys, along x and along y.
    """
    stroked = "-" in symbol
    outline = {"color": color if stroked else PAPER, "width": 1.6 if stroked else size // 7 * 0.8}
    marker = {"color": color, "size": size, "symbol": symbol, "line": outline}
    mark = _mark(at, name, mode="markers", marker=marker)
    mark["meta"] |= {"movable": movable, "excludes": excludes, "drags": drags}
    return mark


def label(
    at: Shape | str,
    color: str = INK,
    *,
    side: str = "middle right",
    size: float = 13,
    clear: float = 3,
) -> Mark:
    """The shape's ``text``, ``clear`` pixels to a ``side``, such as "top center"."""
    font = {"color": color, "size": size, "weight": 600}
    # Plotly keeps text clear of a marker, so an unseen one sets the distance.
    spacer = {"size": 2 * clear, "opacity": 0}
    style = {"textposition": side, "textfont": font, "marker": spacer, "hoverinfo": "skip"}
    return _mark(at, "", mode="markers+text", **style)


def field(
    at: Shape | str, limits: tuple[float, float], *, name: str = "", opacity: float = 1
) -> Mark:
    """A grid as a coloured map, behind the chart's other marks, with a colour bar if named."""
    return _ramp(at, "heatmap", name, opacity) | {"zmin": limits[0], "zmax": limits[1]}


def surface(
    at: Shape | str, limits: tuple[float, float], *, name: str = "", opacity: float = 0.9
) -> Mark:
    """A grid in a 3-D chart. While it moves, it is drawn as a wire frame."""
    return _ramp(at, "surface", name, opacity) | {"cmin": limits[0], "cmax": limits[1]}


def _ramp(at: Shape | str, kind: str, name: str, opacity: float) -> Mark:
    scale = [[i / (len(RAMP) - 1), color] for i, color in enumerate(RAMP)]
    bar = {"title": {"text": name, "side": "right"}, "thickness": 10, "outlinewidth": 0}
    style = {"colorscale": scale, "showscale": bool(name), "colorbar": bar, "opacity": opacity}
    return _mark(at, "", type=kind, **style)


def _mark(at: Shape | str, name: str, **style: Any) -> Mark:
    meta = {"live": at} if isinstance(at, str) else {"shape": at}
    return {"type": "scatter", "name": name, "showlegend": bool(name), "meta": meta, **style}
