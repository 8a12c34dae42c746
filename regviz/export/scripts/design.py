"""The CSV file of the fitted rows, and the lines that turn it into X and y."""

from itertools import groupby

import pandas as pd

from regviz.data.design import Factor, is_text, level_positions, levels_of, numbers
from regviz.data.spec import Model
from regviz.export.scripts.source import literal, sequence
from regviz.export.tables import as_text, headers, table_csv
from regviz.panel.scene import Recipe

LONGEST_RUN = 12

DAYS = """def days(dates):
    since_1970 = pd.to_datetime(dates, utc=True) - pd.Timestamp("1970", tz="UTC")
    return since_1970 / pd.Timedelta(days=1)"""


def data_csv(recipe: Recipe) -> bytes:
    """The rows as fitted, with each level spelt as the model spells it."""
    return table_csv(pd.DataFrame({name: _written(c) for name, c in recipe.data.items()}))


def design_code(data: pd.DataFrame, model: Model, file: str) -> str:
    """Lines that read ``file`` and define ``y`` and, if the model has terms, the table ``X``."""
    target = _values(data, Factor(model.spec.target, log=model.spec.log_target))
    has_dates = any(data[column].dtype.kind == "M" for column in data)
    lines = [_reading(data, file), *([f"\n\n{DAYS}\n\n"] if has_dates else []), f"y = {target}"]
    return "\n".join([*lines, *_terms(data, model)])


def _written(column: pd.Series) -> pd.Series:
    if is_text(column):
        levels = levels_of(column)
        labels = pd.Categorical.from_codes(level_positions(column, levels), pd.Index(levels))
        return pd.Series(labels, column.index)
    if column.dtype.kind == "m" or column.dtype == "float32":
        return pd.Series(numbers(column), column.index)
    return column


def _reading(data: pd.DataFrame, file: str) -> str:
    options = [literal(file)]
    texts = [str(name) for name, column in data.items() if is_text(column)]
    renamed = headers(data) != list(data.columns) or "" in data
    if renamed:
        options += ["header=0", f"names={sequence(map(literal, data.columns), indent=4)}"]
    if texts:
        types = sequence((f"{literal(name)}: str" for name in texts), "{}", indent=4)
        options += [f"dtype={types}", "keep_default_na=False"]
    if len(options) == 1:
        return f"data = pd.read_csv({literal(file)})"
    return "\n".join(["data = pd.read_csv(", *(f"    {option}," for option in options), ")"])


def _terms(data: pd.DataFrame, model: Model) -> list[str]:
    encoder = model.X.encoder
    named = list(zip(encoder.names, encoder.terms, strict=True))
    main = {term[0]: name for name, term in named if len(term) == 1}
    if not main:
        return []
    written = {factor: _values(data, factor) for factor in main}
    plain = {f for f, name in main.items() if written[f] == f"data[{literal(name)}]"}
    if len(plain) == len(main):
        lines = [f"X = {_columns(data, list(main.values()))}.astype(float)"]
    else:
        lines = ["X = pd.DataFrame({"]
        for is_plain, group in groupby(main, plain.__contains__):
            run = list(group)
            if is_plain and len(run) > LONGEST_RUN:
                lines.append(f"    **{_columns(data, [main[f] for f in run], indent=4)},")
            else:
                lines += [f"    {literal(main[f])}: {written[f]}," for f in run]
        lines.append("}).astype(float)")
    if any(factor.level is not None for factor in main):
        lines.insert(0, "# Each level gets a column of 0s and 1s, except the baseline.")
    if any(f.level and _in_file(data[f.column], f.level).startswith("\"'") for f in main):
        lines.insert(1, "# In the file, ' stops a spreadsheet from taking text for a formula.")
    for name, term in named:
        if len(term) > 1:
            product = " * ".join(f"X[{literal(main[factor])}]" for factor in term)
            lines.append(f"X[{literal(name)}] = {product}")
    return lines


def _columns(data: pd.DataFrame, columns: list[str], indent: int = 0) -> str:
    first = list(data.columns).index(columns[0])
    if len(columns) > LONGEST_RUN and columns == list(data.columns[first:][: len(columns)]):
        return f"data.loc[:, {literal(columns[0])}:{literal(columns[-1])}]"
    return f"data[{sequence(map(literal, columns), indent=indent)}]"


def _values(data: pd.DataFrame, factor: Factor) -> str:
    column, code = data[factor.column], f"data[{literal(factor.column)}]"
    if factor.level is not None:
        return f"{code} == {_in_file(column, factor.level)}"
    if column.dtype.kind == "M":
        code = f"days({code})"
    return f"np.log({code})" if factor.log else code


def _in_file(column: pd.Series, level: str) -> str:
    """Source for a level as the script will have read it."""
    if is_text(column):
        return literal(as_text(pd.Series([level])).iloc[0])
    row = int(level_positions(column, [level]).argmax())
    return repr(_written(column.iloc[[row]]).iloc[0].item())
