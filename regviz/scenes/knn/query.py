"""The left-hand chart of Fit: a query point, its neighbours and their average."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from regviz.arrays import Floats, Ints
from regviz.methods.knn import KNNFit
from regviz.methods.knn.fit import is_line
from regviz.methods.knn.reach import reach_on_line
from regviz.methods.ransac import least_squares
from regviz.panel import marks
from regviz.panel.axes import Axis
from regviz.panel.colors import AMBER, KNN, MUTED
from regviz.panel.marks import Mark
from regviz.panel.scene import Frame, Slider
from regviz.panel.shapes import Shape, boxes, xy
from regviz.panel.stops import round_stops
from regviz.panel.text import number
from regviz.panel.tiles import Chart
from regviz.scenes.common.lines import least_squares_line
from regviz.scenes.common.scatter import Scatter, dot_style, drawn_rows, sample_notes

EXACT_STEPS = 400
MOST_DRAWN = 400
MOST_QUERIES = 150
QUERY = AMBER  # the usual crimson is too close to kNN's purple


@dataclass(frozen=True, eq=False)
class QueryChart:
    """``frames`` takes a k and a value of ``slider`` for each frame."""

    chart: Chart
    slider: Slider
    frames: Callable[[Ints, Floats], Iterator[Frame]]
    notes: tuple[str, ...] = ()


def on_one_predictor(points: Scatter, fit: KNNFit, unedited: Floats) -> QueryChart:
    """The query's stops span the ``unedited`` x, so that it holds still while a point moves."""
    ascending, x, y = np.sort(fit.design.x[:, 0]), points.x[points.drawn], points.y[points.drawn]
    ends, heights = np.array(points.x_axis.limits), points.y_axis.limits

    def frames(ks: Ints, queries: Floats) -> Iterator[Frame]:
        curves = _curves(fit, points.x_axis, np.unique(ks))
        some_ks, k_at = np.unique(ks, return_inverse=True)
        some_queries, query_at = np.unique(queries, return_inverse=True)
        averages = fit.predict_many(some_queries, some_ks)[k_at, query_at]
        reaches, counts = reach_on_line(ascending, queries, ks)
        for k, query, average, reach, count in zip(
            ks, queries, averages, reaches, counts, strict=True
        ):
            near = abs(x - query) <= reach
            shapes = {
                "fit": curves[k],
                "window": boxes(query - reach, heights[0], query + reach, heights[1]),
                "neighbours": xy(x[near], y[near]),
                "average": xy((query - reach, query + reach), (average, average)),
                "query": xy(query, average),
            }
            readings = {"query": points.x_axis.reading(query)} if points.x_axis.dates else {}
            yield Frame(shapes, _readouts(k, count, average), readings=readings)

    line = least_squares(fit.design, fit.y).predict(ends)
    drawn = [
        marks.area("window", QUERY, opacity=0.1),
        *points.truth_line(),
        least_squares_line(xy(ends, line)),
        marks.line("average", QUERY, width=2),
        marks.line("fit", KNN, width=3, name="kNN"),
        points.dots(movable=True),
        _rings(len(x)),
        marks.dots("query", QUERY, size=15, symbol="diamond", drags=("query", None)),
    ]
    about = "The data, the kNN fit, the least-squares line, and a query point with its neighbours."
    chart = Chart(
        "fit", "The fit: drag the query ◆", points.x_axis, points.y_axis, drawn, about, legend=True
    )
    stops = round_stops(*Axis.around("", unedited).limits, most=200)
    return QueryChart(chart, Slider("query", "query", stops, stops[len(stops) * 3 // 5]), frames)


def on_many_predictors(fit: KNNFit, rows: Ints, target: str) -> QueryChart:
    """Predicted against observed. The query is one of the rows, named by its number."""
    drawn = drawn_rows(fit.y, most=MOST_DRAWN)
    shown, observed = fit.design.take(drawn), fit.y[drawn]
    x, y = (Axis.around(f"{name} {target}", observed) for name in ("Observed", "Predicted"))

    def frames(ks: Ints, queries: Floats) -> Iterator[Frame]:
        some_ks, k_at = np.unique(ks, return_inverse=True)
        predicted = fit.predict_many(shown, some_ks)
        # A typed number may be that of a row that was dropped; the next row then stands in.
        places = rows.searchsorted(queries).tolist()
        found = {
            p: fit.neighbours_many(fit.design.take(slice(p, p + 1)), some_ks) for p in set(places)
        }
        for k, i, place in zip(ks, k_at, places, strict=True):
            neighbours = found[place][i]
            near = np.isin(drawn, neighbours.rows)
            shapes = {
                "points": xy(observed, predicted[i], rows=rows[drawn]),
                "neighbours": xy(observed[near], predicted[i, near]),
                "average": x.level(neighbours.prediction),
                "query": xy(fit.y[place], neighbours.prediction, text=f"Row {rows[place]:,}"),
            }
            yield Frame(shapes, _readouts(k, len(neighbours.rows), neighbours.prediction))

    painted = [
        marks.line(xy(x.limits, x.limits), MUTED, width=1.2, dash="dash", name="Perfect fit"),
        marks.dots("points", **dot_style(len(drawn))),
        _rings(len(drawn)),
        marks.line("average", QUERY, width=1.2),
        marks.dots("query", QUERY, size=15, symbol="diamond", name="Query"),
        marks.label("query", QUERY, side="top left", clear=8),
    ]
    about = "Each row's prediction against its observed value, and one row with its neighbours."
    title = f"Predicted against observed, from {len(fit.design.names):,} terms"
    stops = rows[np.unique(np.linspace(0, len(rows) - 1, MOST_QUERIES).round().astype(int))]
    return QueryChart(
        Chart("fit", title, x, y, painted, about, legend=True),
        Slider("query", "query row", stops, stops[0], whole=True),
        frames,
        tuple(sample_notes(len(drawn), len(rows))),
    )


def _curves(fit: KNNFit, x: Axis, ks: Ints) -> dict[int, Shape]:
    """The fit for each k: exact steps where they are few enough to see, else on a fine grid."""
    few = len(fit.y) <= EXACT_STEPS
    if few and is_line(fit.design, fit.weights):
        curves = {}
        for k in ks.tolist():
            steps = fit.steps(k)
            edges = np.concatenate([x.limits[:1], steps.breaks, x.limits[1:]])
            curves[k] = xy(np.repeat(edges, 2)[1:-1], np.repeat(steps.levels, 2))
        return curves
    # With distance weights the fit passes through every point, which a grid alone would miss.
    grid = np.union1d(x.span(EXACT_STEPS), fit.design.x[:, 0] if few else [])
    return {
        k: xy(grid, row) for k, row in zip(ks.tolist(), fit.predict_many(grid, ks), strict=True)
    }


def _rings(drawn: int) -> Mark:
    size = dot_style(drawn)["size"] + 4
    return marks.dots("neighbours", QUERY, size=size, symbol="circle-open", name="Neighbours")


def _readouts(k: int, count: int, average: float) -> dict[str, str]:
    return {
        "Neighbours": f"{count:,}" if count == k else f"{count:,}, with ties",
        "Their average": number(average),
    }
