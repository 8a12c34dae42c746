"""Which character separates the cells of a text file."""

import re
from collections.abc import Sequence

from regviz.data.reading.options import WHITESPACE
from regviz.data.reading.spellings import NUMBER, kind_of

_MARKS = ("\t", ";", "|", ",")
_MOST_CHARACTERS = 20_000
_QUOTED = re.compile(r'"[^"]*"')


def find_separator(head: Sequence[str]) -> str | None:
    """The separator of a file that starts with these lines, or None if it has one column."""
    if declared := re.fullmatch(r'(?i)"?sep=([\t -!#-~])"?[,;]*', head[0].rstrip("\r\n")):
        return declared[1]
    filled = [line[:_MOST_CHARACTERS].rstrip("\r\n") + "\n" for line in head if line.strip()]
    filled = [line for line in filled if not line.startswith(("#", "```"))] or filled
    sample = filled[len(filled) // 3 if len(filled) > 8 else 0 :]
    bare = _QUOTED.sub("q", "".join(filled)).splitlines()
    rows = bare[len(bare) // 3 if len(bare) > 8 else 0 :]
    common = [mark for mark in _MARKS if sum(mark in row for row in rows) > 0.4 * len(rows)]
    spaced = _is_spaced(rows)
    # In “3 May 2024,7” the comma separates, as the header shows.
    named = any(re.search(r"[^\W\d],[^\W\d]", line) for line in bare)
    has_rival = len(common) > 1 or (spaced and not named)
    if "," in common and _commas_lie_in_numbers(rows, bare, has_rival):
        common.remove(",")
    if len(common) > 1:
        import clevercsv  # slow to import, and most files leave it nothing to decide

        text = "".join(sample[:20])[:_MOST_CHARACTERS].replace("\0", "")
        dialect = clevercsv.Detector().detect(text, delimiters=common)
        return dialect.delimiter if dialect and dialect.delimiter in common else common[0]
    if common:
        return common[0]
    return WHITESPACE if spaced else None


def _is_spaced(rows: Sequence[str]) -> bool:
    """Whether most lines hold several cells, a number among them, with spaces in between."""
    split = [row.split() for row in rows[:40] if kind_of(row.strip()) == "word" or "  " in row]
    split += [row.split() for row in rows[:40] if re.fullmatch(r"[0-9., ]+", row)]
    several = sum(len(cells) > 1 and any(map(NUMBER.fullmatch, cells)) for cells in split)
    return several > 0.3 * len(rows[:40])


def _commas_lie_in_numbers(rows: Sequence[str], head: Sequence[str], has_rival: bool) -> bool:
    def only_in_numbers(line: str) -> bool:
        cells = [cell for cell in re.split(r"[;|\s]", line) if "," in cell]
        return all(NUMBER.fullmatch(cell) and cell == cell.strip(",") for cell in cells)

    if has_rival:
        return sum(map(only_in_numbers, rows[:20])) > 0.75 * len(rows[:20])
    # Under a header of one name, 1,5 is one number and not two.
    return "," not in head[0] and all(map(only_in_numbers, head))
