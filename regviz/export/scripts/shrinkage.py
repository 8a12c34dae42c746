"""Ridge and the lasso in scikit-learn, and their limits, which it cannot fit."""

import math

from regviz.data.spec import Model
from regviz.methods.shrinkage import shrinkage_problem

STANDARDISED = """
scaler = StandardScaler().fit(X)  # mean 0, population SD 1
Z = scaler.transform(X)

{solve}

slopes = pd.Series(beta / scaler.scale_, X.columns)  # in the columns' own units
intercept = pd.Series({{"(Intercept)": y.mean() - slopes @ scaler.mean_}})
coef, fitted = pd.concat([intercept, slopes]), y.mean() + Z @ beta
print(coef.to_string())
print("Training MSE:", np.mean((y - fitted) ** 2))
"""

RIDGE = """# Ridge minimises RSS + lam * sum(beta ** 2), so scikit-learn's alpha is lam.
lam = {lam!r}
beta = Ridge(alpha=lam, solver="svd").fit(Z, y).coef_"""

LASSO = """# The lasso minimises RSS + lam * sum(abs(beta)). scikit-learn divides the RSS by 2n.
lam = {lam!r}
lasso = Lasso(alpha=lam / (2 * len(y)), precompute={gram}, tol=1e-12, max_iter=10_000_000)
beta = lasso.fit(Z, y).coef_"""

UNPENALISED = """# With no penalty this is least squares{choice}.
beta = np.linalg.lstsq(Z, y - y.mean(), rcond=1e-10)[0]"""

SPARSEST = """
# Many sets of coefficients fit as well. The lasso's limit has the least sum(abs(beta)).
size = abs(beta).max() or 1
A, b = np.hstack([Z, -Z]), Z @ beta / size
above, below = linprog(np.ones(A.shape[1]), A_eq=A, b_eq=b).x.reshape(2, -1)
beta = size * (above - below)"""

FLAT = """# An infinite penalty shrinks every coefficient to 0, which leaves the mean.
beta = np.zeros(Z.shape[1])"""

NOT_UNIQUE = """
# Where columns repeat each other, they can share a coefficient in other ways than on
# screen. The fitted values are the same."""


def ridge(model: Model, lam: float) -> str:
    if lam == 0:
        solve = UNPENALISED.format(choice=", with the shortest beta if several fit as well")
    else:
        solve = FLAT if math.isinf(lam) else RIDGE.format(lam=float(lam))
    return STANDARDISED.format(solve=solve)


def lasso(model: Model, lam: float) -> str:
    rows, terms = model.X.x.shape
    dependent = not shrinkage_problem(model.X, model.y, folds=None).eigenvalues.all()
    if lam == 0:
        solve = UNPENALISED.format(choice="") + SPARSEST * dependent
    else:
        solve = FLAT if math.isinf(lam) else LASSO.format(lam=float(lam), gram=rows > terms)
    return STANDARDISED.format(solve=solve + NOT_UNIQUE * dependent)
