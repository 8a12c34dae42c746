"""The normal equations of one line, written out with the data's own numbers."""

from collections.abc import Iterable

import numpy as np

from regviz.arrays import Floats
from regviz.methods.line_loss import LineLoss

MOST_ROWS_WRITTEN = 6


def normal_equations(x: Floats, y: Floats, loss: LineLoss) -> str:
    """Markdown for X, Y, XᵀX, XᵀY and β̂."""
    design, target = ([_row(cells) for cells in _ends(v)] for v in (np.c_[x**0, x], y[:, None]))
    if len(x) > MOST_ROWS_WRITTEN:
        design.insert(-1, r"\vdots & \vdots")
        target.insert(-1, r"\vdots")
    with np.errstate(over="ignore"):
        gram, xty = _matrix(map(_row, loss.gram)), _column(loss.xty)
    best = _column([loss.intercept, loss.slope])
    solved = (
        _display(rf"\hat\beta = (X^\top X)^{{-1}} X^\top Y = {best}")
        if loss.x_sd
        else r"Every $x$ is the same, so $X^\top X$ has no inverse: many lines solve the equations."
    )
    return "\n\n".join(
        [
            f"**With this data** ($n$ = {len(x):,}). The column of ones carries the intercept.",
            _display(rf"X = {_matrix(design)} \qquad Y = {_matrix(target)}"),
            _display(rf"X^\top X = {gram} \qquad X^\top Y = {xty}"),
            solved,
        ]
    )


def gradient_at(line: Iterable[float], gradient: Iterable[float]) -> str:
    """Markdown for a line's (intercept, slope) and the gradient of the RSS there."""
    words = "**At your line.** Both parts of the gradient reach zero at the least-squares line."
    formula = _display(
        rf"b = {_column(line)} \qquad \nabla \mathrm{{RSS}}(b) = "
        rf"2\,(X^\top X\,b - X^\top Y) = {_column(gradient)}"
    )
    return f"{words}\n\n{formula}"


def _display(formula: str) -> str:
    return f"$$\n{formula}\n$$"


def _ends(rows: Floats) -> Floats:
    return rows if len(rows) <= MOST_ROWS_WRITTEN else rows[[0, 1, 2, 3, -1]]


def _row(values: Iterable[float]) -> str:
    return " & ".join(map(_latex, values))


def _column(values: Iterable[float]) -> str:
    return _matrix(map(_latex, values))


def _matrix(rows: Iterable[str]) -> str:
    return r"\begin{bmatrix} " + r" \\ ".join(rows) + r" \end{bmatrix}"


def _latex(value: float) -> str:
    digits, _, power = f"{value + 0.0:.6g}".replace("inf", r"\infty").partition("e")
    return rf"{digits} \times 10^{{{int(power)}}}" if power else digits
