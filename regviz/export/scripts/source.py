"""Writing Python source. Users' text may enter it through ``literal`` and in no other way."""

import re
from collections.abc import Collection, Iterable, Sequence

WIDTH = 88
IMPORTS = {
    "comb(": "from math import comb\n",
    "np.": "import numpy as np",
    "pd.": "import pandas as pd",
    "sm.": "import statsmodels.api as sm",
    "linprog(": "from scipy.optimize import linprog",
    "gaussian_kde(": "from scipy.stats import gaussian_kde",
    "Lasso(": "from sklearn.linear_model import Lasso",
    "Ridge(": "from sklearn.linear_model import Ridge",
    "KernelDensity(": "from sklearn.neighbors import KernelDensity",
    "StandardScaler(": "from sklearn.preprocessing import StandardScaler",
}
LITERAL_OR_COMMENT = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|#.*""")


def literal(text: str) -> str:
    """A string literal on one line, with anything unprintable escaped."""
    quoted = repr(str(text))
    return quoted if '"' in text else f'"{quoted[1:-1]}"'


def sequence(items: Iterable[str], brackets: str = "[]", indent: int = 0) -> str:
    """Pieces of source between brackets, over several lines if they are long."""
    pieces = list(items)
    if len(inline := ", ".join(pieces)) <= WIDTH - 22:
        return f"{brackets[0]}{inline}{brackets[1]}"
    margin, lines = " " * indent, [""]
    for piece in pieces:
        if lines[-1] and indent + len(lines[-1]) + len(piece) > WIDTH - 5:
            lines.append("")
        lines[-1] += f" {piece},"
    return "\n".join([brackets[0], *(f"{margin}   {line}" for line in lines), margin + brackets[1]])


def without_repeats(columns: Sequence[str], aliased: Collection[str]) -> str:
    """Lines that take the ``aliased`` columns out of X, naming whichever side is shorter."""
    kept = [column for column in columns if column not in aliased]
    if len(aliased) > len(kept) > 0:
        code = f"X[{sequence(map(literal, kept))}].copy()"
    else:
        code = f"X.drop(columns={sequence(map(literal, aliased))})"
    return f"# A column that repeats earlier ones gets no coefficient.\nX = {code}"


def joined(*parts: str) -> str:
    """The parts with a blank line between them, below the imports that they need."""
    body = "\n\n".join(part.strip("\n") for part in parts if part)
    code = LITERAL_OR_COMMENT.sub("", body)
    needed = [line for use, line in IMPORTS.items() if use in code]
    return "\n".join([*needed, "", body, ""])
