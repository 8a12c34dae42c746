"""RANSAC on one predictor with half the rows outliers, at the same threshold as scikit-learn's."""

from collections.abc import Iterator
from functools import partial

from sklearn.linear_model import RANSACRegressor

from benchmarks.datasets import SIZES, regression_data
from benchmarks.race import Race
from regviz.data.outliers import contamination
from regviz.methods.ransac import default_threshold, ransac

TARGETS = {"small": 10, "medium": 5, "large": 4}


def races(size: str, shape: str, seed: int) -> Iterator[Race]:
    rows, columns = SIZES[size]
    if size in TARGETS:
        x, y = regression_data(rows, 1, shape, seed)
        threshold = default_threshold(x, y, seed)
        data = contamination(x, y, "scattered", seed).at(0.5)
        model = RANSACRegressor(residual_threshold=threshold, random_state=seed)
        peer = partial(model.fit, data.x, data.y)
        theirs = peer().inlier_mask_.sum()
        for name, refine in ("RANSAC", False), ("RANSAC refined", True):
            ours = partial(ransac, data.x, data.y, threshold, seed, refine=refine)
            job = f"{name}, half outliers ({ours().inliers.sum():,} inliers against {theirs:,})"
            yield Race(job, TARGETS[size], ours, {"RANSACRegressor": peer})
    data = contamination(*regression_data(rows, columns, shape, seed), "vertical", seed).at(0.1)
    job = f"RANSAC, {columns} predictors, a tenth outliers"
    yield Race(job, None, partial(ransac, data.x, data.y, seed=seed), {})
