"""Least squares in statsmodels."""

import numpy as np

from regviz.data.design import INTERCEPT
from regviz.data.spec import Model
from regviz.export.scripts.source import literal, sequence, without_repeats
from regviz.methods.basis import Basis, basis_of
from regviz.methods.ols import ols
from regviz.methods.scaling import sample_rows

WORST_CONDITION = 1e8
CONDITION_ROWS = 2_000

RESCALED = """
# As they stand, these columns are so unequal in size, or so nearly dependent, that
# statsmodels would lose digits. So fit on a scale of -1 to 1, and convert back.
terms = {terms}
centre, scale = (X.max() + X.min()) / 2, ((X.max() - X.min()) / 2).replace(0, 1)
U = (X - centre) / scale
Z = pd.DataFrame({{term: {column} for term, (name, k) in terms.items()}})
fit = sm.OLS(y, Z{constant}).fit({errors})

term_of = {{pair: term for term, pair in terms.items()}}
back = pd.DataFrame(0.0, list(terms), list(terms))
for term, (name, k) in terms.items():  # the binomial theorem
    for j in range({powers}):
        share = comb({order}, j) * (-centre[name] / scale[name]) ** ({order} - j)
        back.loc[{row}, term] = share / scale[name] ** {power}
coef, fitted = back @ fit.params, Z @ fit.params
{report}
"""
RESCALED_REPORT = """table = fit.t_test(back.to_numpy())
print(table.summary(list(terms), alpha={alpha}))
print("R-squared:", fit.rsquared)"""
REPORT = "print(fit.summary(alpha={alpha}))  # its AIC and BIC do not count sigma; R's do"
EXACT_REPORT = "print(coef.to_string())  # the fit is exact, which leaves no error to estimate"
WITH_INTERCEPT = {
    "column": "U[name] ** k",
    "constant": "",
    "powers": "k + 1",
    "order": "k",
    "row": f"term_of[name, j] if j else {literal(INTERCEPT)}",
    "power": "j",
}
THROUGH_ZERO = {
    "column": "X[name] / scale[name] * U[name] ** (k - 1)",
    "constant": ", hasconst=False",
    "powers": "k",
    "order": "k - 1",
    "row": "term_of[name, j + 1]",
    "power": "(j + 1)",
}


def ols_code(
    model: Model, degree: int = 1, intercept: bool = True, hc3: bool = False, level: float = 0.95
) -> str:
    basis = basis_of(model.X, int(degree), intercept)
    fit = ols(model.X, model.y, int(degree), intercept)
    aliased = fit.aliased
    kept = [j for j, name in enumerate(basis.names) if name not in aliased]
    errors = 'cov_type="HC3", use_t=True' if hc3 and not fit.exact else ""
    alpha = f"{1 - level:.10g}"
    own = model.X.names
    # Converting back needs every lower power of a term that has a higher one.
    convertible = all(basis.power[j] < 2 or basis.parent[j] in kept for j in kept)
    if convertible and _ill_conditioned(model, basis, kept):
        pairs = (
            f"{literal(basis.names[j])}: ({literal(own[basis.term[j]])}, {basis.power[j]})"
            for j in kept
        )
        form = WITH_INTERCEPT if intercept else THROUGH_ZERO
        terms = f"{sequence(pairs, '{}')}  # each a column and its power"
        report = EXACT_REPORT if fit.exact else RESCALED_REPORT.format(alpha=alpha)
        return RESCALED.format(terms=terms, errors=errors, report=report, **form)
    lines = [] if degree else ["X = X[[]]"]
    lines += [
        f"X[{literal(name)}] = X[{literal(own[term])}] ** {power}"
        for name, term, power in zip(basis.names, basis.term, basis.power, strict=True)
        if power > 1
    ]
    if aliased:
        lines.append(without_repeats(basis.names[int(intercept) :], aliased))
    if intercept:
        lines.append(f"X.insert(0, {literal(INTERCEPT)}, 1.0)")
    return "\n".join(
        [
            *lines,
            f"fit = sm.OLS(y, X{'' if intercept else ', hasconst=False'}).fit({errors})",
            "coef, fitted = fit.params, X @ fit.params",
            EXACT_REPORT if fit.exact else REPORT.format(alpha=alpha),
        ]
    )


def _ill_conditioned(model: Model, basis: Basis, kept: list[int]) -> bool:
    x = model.X.x[sample_rows(len(model.y), CONDITION_ROWS, seed=0)]
    with np.errstate(all="ignore"):  # powers that overflow are as ill-conditioned as any
        columns = x[:, basis.term[kept]] ** basis.power[kept]
        usable = np.isfinite(columns).all()
        return bool(kept) and not (usable and np.linalg.cond(columns) < WORST_CONDITION)
