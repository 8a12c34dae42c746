"""The model specification as link parameters. Links hold names of columns, never their values."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from regviz.data.dataset import Dataset
from regviz.data.design import levels_of
from regviz.data.spec import ModelSpec
from regviz.scenes.state.workspace import Query

T = TypeVar("T")

# Past this, a link leaves out predictors that are the default ones, to stay short enough to open.
MOST_DEFAULTS_NAMED = 40


def spec_to_query(data: Dataset, spec: ModelSpec) -> Query:
    query: Query = {}
    if not data.generated:
        query["y"] = [spec.target]
        usual = data.spec_for(spec.target).predictors
        if spec.predictors != usual or len(usual) <= MOST_DEFAULTS_NAMED:
            query["x"] = list(spec.predictors) or [""]
    return query | {
        "log": list(spec.logged),
        "category": list(spec.categorical),
        "cross": [column for pair in spec.interactions for column in pair],
        "baseline": [
            f"{column}:{levels_of(data.frame[column]).index(level) + 1}"
            for column, level in spec.baselines
        ],
        "exclude": ["-".join(map(str, spec.excluded_rows))] if spec.excluded_rows else [],
    }


def spec_from_query(data: Dataset, query: Query, reject: Callable[[str, str], None]) -> ModelSpec:
    """The link's model. ``reject`` hears of each parameter and value that does not fit the data."""

    def read(name: str, parse: Callable[[str], T], texts: list[str] | None = None) -> tuple[T, ...]:
        values = []
        for text in query.get(name, []) if texts is None else texts:
            try:
                values.append(parse(text))
            except (ValueError, LookupError):
                reject(name, text)
        return tuple(values)

    def among(columns: list[str]) -> Callable[[str], str]:
        return {column: column for column in columns}.__getitem__

    def baseline(text: str) -> tuple[str, str]:
        column, _, place = text.rpartition(":")
        return column, dict(enumerate(levels_of(data.frame[column]), start=1))[int(place)]

    def row(text: str) -> int:
        return range(1, len(data.frame) + 1).index(int(text)) + 1

    numbers = data.columns("number")
    spec = data.spec_for(next(iter(read("y", among(numbers))), data.default_spec.target))
    others = [column for column in data.profiles if column != spec.target]
    predictors = () if query.get("x") == [""] else read("x", among(others)) or spec.predictors
    crossed = read("cross", among(list(predictors)))
    rows = [text for group in query.get("exclude", []) for text in group.split("-")]
    return replace(
        spec,
        predictors=tuple(dict.fromkeys(predictors)),
        logged=read("log", among(numbers)),
        categorical=read("category", among([c for c in numbers if c != spec.target])),
        interactions=tuple(zip(crossed[::2], crossed[1::2], strict=False)),
        baselines=read("baseline", baseline),
        excluded_rows=tuple(sorted(set(read("exclude", row, rows)))),
    )
