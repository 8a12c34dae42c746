"""The kinds of set-up control. Each knows its name in links and how to read a value from one.

A setting is its own identity: views that list the same object share its value.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Generic, TypeVar

if TYPE_CHECKING:
    from regviz.scenes.common.inputs import Inputs

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Setting(Generic[T]):
    """``when`` hides the control while it has no effect. It sees the settings listed before it.

    One that is part of the lesson stays ``on_stage`` while presenting.
    """

    key: str
    label: str
    default: T
    _: KW_ONLY
    help: str = ""
    when: Callable[[Inputs], bool] = lambda _: True
    on_stage: bool = False

    def parse(self, text: str) -> T:
        """The value that a link's text stands for. Raises ValueError for a bad one."""
        raise NotImplementedError

    def format(self, value: T) -> str:
        return str(value)


@dataclass(frozen=True, eq=False)
class Choice(Setting[str]):
    """One of ``options``, which gives the label of each value."""

    options: Mapping[str, str]

    def parse(self, text: str) -> str:
        if text not in self.options:
            raise ValueError(text)
        return text


@dataclass(frozen=True, eq=False)
class Switch(Setting[bool]):
    def parse(self, text: str) -> bool:
        return bool(("0", "1").index(text))

    def format(self, value: bool) -> str:
        return str(int(value))


@dataclass(frozen=True, eq=False)
class Number(Setting[T]):
    """A whole number if ``step`` is one. With a default of None, blank means automatic."""

    low: float
    high: float
    step: float = 1

    @property
    def whole(self) -> bool:
        return isinstance(self.step, int)

    def parse(self, text: str) -> T:
        if text == "auto" and self.default is None:
            return self.default
        value = int(text) if self.whole else float(text)
        if not self.low <= value <= self.high:
            raise ValueError(text)
        return value  # type: ignore[return-value]

    def format(self, value: T) -> str:
        return "auto" if value is None else str(value).removesuffix(".0")


@dataclass(frozen=True, eq=False)
class Column(Setting[str]):
    """One of the data's columns, by default the first of its ``candidates``.

    A candidate of "" stands for no single column and is shown as ``blank``. With no candidates,
    reading the setting raises an InputError that says ``lacking``.
    """

    candidates: Callable[[Inputs], Sequence[str]]
    lacking: str = ""
    blank: str = "None"

    def parse(self, text: str) -> str:
        return text
