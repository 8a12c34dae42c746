"""A page as a table: its views, their settings and its guided experiments."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from regviz.data.dataset import Dataset
from regviz.panel.scene import Scene
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.settings import Setting

GENERATED = "generated"


@dataclass(frozen=True, eq=False)
class Generator:
    """Generated data: the settings that it takes, and how it is made from them."""

    settings: Sequence[Setting[Any]]
    make: Callable[[Inputs], Dataset]


@dataclass(frozen=True, eq=False)
class View:
    """One tab.

    A view without a ``generator`` is a simulation and takes no data. The others open on their
    ``example`` until the user chooses data, and ``picks`` says which of the model's controls act
    on them. ``idea`` is one sentence; ``maths`` is Markdown with LaTeX.
    """

    key: str
    title: str
    idea: str
    build: Callable[[Inputs], Scene]
    maths: str
    settings: Sequence[Setting[Any]] = ()
    generator: Generator | None = None
    example: str = GENERATED
    picks: Literal["model", "target", "nothing"] = "model"


@dataclass(frozen=True)
class Experiment:
    """A question to answer first, the query string of the view that settles it, and why."""

    question: str
    link: str
    answer: str


@dataclass(frozen=True, eq=False)
class Page:
    address: str
    title: str
    views: Sequence[View]
    experiments: Sequence[Experiment] = ()
