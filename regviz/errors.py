"""The one error that bad input raises."""

from collections.abc import Sequence


class InputError(ValueError):
    """Input that regviz cannot use. The message names the cause and the remedy."""


def listed(names: Sequence[object], most: int = 5) -> str:
    """Names for a message: ``“a”, “b” and 3 more``."""
    shown = [f"“{name}”" if isinstance(name, str) else str(name) for name in names[:most]]
    if len(names) > most:
        shown.append(f"{len(names) - most:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def counted(count: int, noun: str) -> str:
    """``1 row`` or ``1,200 rows``."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
