"""The mean, kNN, RANSAC and KDE."""

from collections.abc import Sequence

import numpy as np

from regviz.data.spec import Model
from regviz.export.scripts.source import sequence, without_repeats
from regviz.methods.kde.kernels import kernel_named
from regviz.methods.knn.weights import RELATIVE_TIE, ROUNDING
from regviz.methods.ransac.sampling import pool_of

MOST_PREDICTED = 2_000
MOST_DISTANCES = 20_000_000

MEAN = """
coef, fitted = pd.Series({"(Intercept)": y.mean()}), np.full(len(y), y.mean())
print("Mean:", y.mean())
print("Training MSE:", np.mean((y - fitted) ** 2))
"""

KNN = '''
k = {k}
X = X.loc[:, X.nunique() > 1]  # a constant column tells no rows apart
scale = {scale}
points = X.to_numpy() / scale


def predict(row):
    """Rows tied at the k-th distance share what weight is left.

    KNeighborsRegressor would pick among them by their order in the file.
    """
    point = np.asarray(row) / scale
    distance = np.linalg.norm(points - point, axis=1)
    kth = np.partition(distance, k - 1)[k - 1]
    rounding = {rounding:.1e} * abs(point).sum()
    tied = np.isclose(distance, kth, rtol={tie:g}, atol=rounding)
    nearer = (distance < kth) & ~tied
    weight = nearer + tied * (k - nearer.sum()) / tied.sum(){by_distance}
    return np.average(y, weights=weight)


fitted = np.array([predict(row) for row in X{head}.to_numpy()]){why_head}
print(pd.DataFrame({{"observed": y{head}, "fitted": fitted}}))
'''

BY_DISTANCE = """
    exact = distance <= rounding  # exact matches take all the weight
    weight = exact if exact.any() else weight / distance"""

RANSAC = """
# RANSAC's trials are random, so this replays the sample of rows that won (from 0).
sample = {sample}
threshold = {threshold!r}
{drop}
centre, scale = X.median(), X.std()
A = np.column_stack([np.ones(len(y)), (X - centre) / scale])
trial = np.linalg.lstsq(A[sample], y.iloc[sample])[0]
inliers = abs(y - A @ trial) <= threshold + {rounding:.1e}  # allowing for rounding
beta = trial + np.linalg.lstsq(A[inliers], (y - A @ trial)[inliers])[0]  # refit on them

slopes = beta[1:] / scale  # in the columns' own units
intercept = pd.Series({{"(Intercept)": beta[0] - slopes @ centre}})
coef, fitted = pd.concat([intercept, slopes]), A @ beta
print(coef.to_string())
print("Inliers:", inliers.sum(), "of", len(y))
"""

KDE = """
h = {h!r}  # the kernel's {meaning}
x = y.to_numpy(dtype=float)
grid = np.linspace(x.min() - {reach} * h, x.max() + {reach} * h, 200)
{estimate}
print(pd.Series(density, grid).iloc[::10].to_string())
"""

SCIPY_KDE = """# SciPy takes h as a multiple of the data's SD.
density = gaussian_kde(x, bw_method=h / x.std(ddof=1))(grid)"""

SKLEARN_KDE = """estimate = KernelDensity(bandwidth=h, kernel="{name}").fit(x[:, None])
density = np.exp(estimate.score_samples(grid[:, None]))"""

BIWEIGHT_KDE = """# Neither SciPy nor scikit-learn has the biweight kernel.
bumps = (15 / 16 * np.clip(1 - ((at - x) / h) ** 2, 0, None) ** 2 for at in grid)
density = np.array([bump.mean() / h for bump in bumps])"""


def mean(model: Model) -> str:
    return MEAN


def knn(model: Model, k: int, weights: str = "uniform", standardize: bool = True) -> str:
    rows = len(model.y)
    shown = int(np.clip(MOST_DISTANCES // model.X.x.size, 10, MOST_PREDICTED))
    return KNN.format(
        k=int(k),
        scale="X.std(ddof=0).to_numpy()" if standardize else "1  # distances in raw units",
        rounding=ROUNDING,
        tie=RELATIVE_TIE,
        by_distance=BY_DISTANCE if weights == "distance" else "",
        head=f".head({shown})" if shown < rows else "",
        why_head="  # all rows would be slow" if shown < rows else "",
    )


def ransac(model: Model, threshold: float, sample: Sequence[int]) -> str:
    pool = pool_of(model.X, model.y, seed=0)
    aliased = [name for j, name in enumerate(model.X.names) if j not in pool.columns]
    return RANSAC.format(
        sample=sequence(str(int(row)) for row in sample),
        threshold=float(threshold),
        drop=f"{without_repeats(model.X.names, aliased)}\n" if aliased else "",
        rounding=pool.rounding,
    )


def kde(model: Model, h: float, kernel: str = "gaussian") -> str:
    chosen = kernel_named(kernel)
    if not chosen.compact and np.ptp(model.y):
        estimate = SCIPY_KDE
    elif chosen.sklearn_name:
        estimate = SKLEARN_KDE.format(name=chosen.sklearn_name)
    else:
        estimate = BIWEIGHT_KDE
    meaning, reach = ("half-width", 1.1) if chosen.compact else ("SD", 3)
    return KDE.format(h=float(h), meaning=meaning, reach=reach, estimate=estimate)
