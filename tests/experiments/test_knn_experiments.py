import numpy as np
import pytest

from regviz.data.generators import TRUTHS
from regviz.experiments.knn import RACE_TRUTHS, knn_against_linear, knn_bias_variance
from regviz.methods.knn import knn


def test_a_flat_truth_has_no_bias_and_variance_of_noise_over_k():
    result = knn_bias_variance(np.zeros_like, rows=40, noise=2, ks=[1, 5, 40], repeats=1000)
    assert result.variance == pytest.approx(4 / result.ks, rel=0.12)
    assert result.bias_squared.max() < 0.02


@pytest.mark.parametrize("weights", ["uniform", "distance"])
def test_the_parts_add_up_to_the_error_of_the_fan(weights):
    result = knn_bias_variance(TRUTHS["wavy"], repeats=20, shown=20, weights=weights)
    error = ((result.fan - result.truth) ** 2).mean(axis=(1, 2)) + 0.3**2
    np.testing.assert_allclose(result.test_error, error)
    assert 1 < result.best < 50


def test_the_race_matches_plain_fits_to_the_same_samples():
    truth, rng, ks = TRUTHS["mild"], np.random.default_rng(0), [1, 7]
    result = knn_against_linear(truth, rows=50, noise=0, ks=ks, dimensions=4, repeats=2)
    errors = []
    for _ in range(2):
        x, new = rng.uniform(-1, 1, (2, 4, 50)).mT[..., :3]
        y = truth(x[:, 0]) + 0 * rng.normal(size=50)
        beta = np.linalg.lstsq(np.column_stack([x, np.ones(50)]), y)[0]
        fits = np.vstack([knn(x, y, 1).predict_many(new, ks), new @ beta[:3] + beta[3]])
        errors.append(((fits - truth(new[:, 0])) ** 2).mean(axis=1))
    np.testing.assert_allclose([*result.knn[2], result.linear[2]], np.mean(errors, axis=0))


def test_knn_wins_only_on_a_curve_in_few_dimensions():
    linear, mild, wavy = (knn_against_linear(truth).knn_loses_at for truth in RACE_TRUTHS.values())
    assert 1 == linear < mild < wavy < 20
