import numpy as np
import pytest

from regviz.data.densities import DENSITIES, known_density
from regviz.experiments.kde_convergence import convergence
from regviz.experiments.kde_loss import bias_and_variance, integrated_squared_error, kl_loss
from regviz.methods.kde import KERNELS, cv_scores, pdfs

H = np.array([0.1, 0.3, 1.0])


@pytest.mark.parametrize("name", DENSITIES)
@pytest.mark.parametrize("kernel", ["gaussian", "epanechnikov"])
def test_squared_error_matches_a_plain_integral(name, kernel):
    truth, t = known_density(name), np.linspace(-40, 40, 40_001)
    x = truth.sample(60, 2)
    plain = np.trapezoid((pdfs(x, H, t, kernel) - truth.pdf(t)) ** 2, t)
    np.testing.assert_allclose(integrated_squared_error(x, truth, H, kernel), plain, rtol=0.01)


def test_kl_loss_of_one_normal_bump_has_a_closed_form():
    truth = known_density("normal")
    np.testing.assert_allclose(kl_loss([0.5], truth, H), np.log(H) + 1.25 / (2 * H**2) - 0.5)
    assert np.isposinf(kl_loss([0.5], truth, H, "uniform")).all()
    assert np.isposinf(kl_loss([0.5], known_density("heavy-tailed", 1), H)).all()


def test_shifted_cv_curves_lie_over_the_true_losses():
    truth = known_density("bimodal")
    x = truth.sample(20_000, 0)
    squares = cv_scores(x, H) + truth.roughness
    np.testing.assert_allclose(squares, integrated_squared_error(x, truth, H), atol=0.004)
    likelihood = -cv_scores(x, H, criterion="likelihood") - truth.entropy
    np.testing.assert_allclose(likelihood, kl_loss(x, truth, H), atol=0.015)


@pytest.mark.parametrize(("name", "kernel"), list(zip(DENSITIES, KERNELS, strict=True)))
def test_bias_and_variance_match_a_plain_convolution(name, kernel):
    truth, shape, step = known_density(name), KERNELS[kernel], 0.005
    t, u = step * np.arange(-6000, 6001), step * (np.arange(-600, 600) + 0.5)
    mean = np.convolve(truth.pdf(t), shape.pdf(u / 0.4) * step / 0.4, mode="valid")
    centres = t[600:-599] - step / 2
    parts = bias_and_variance(truth, 50, [0.4], kernel)
    bias = step * np.sum((mean - truth.pdf(centres)) ** 2)
    assert parts.squared_bias[0] == pytest.approx(bias, rel=2e-3)
    variance = step * (np.sum((shape.pdf(u / 0.4) / 0.4) ** 2) - mean @ mean) / 50
    assert parts.variance[0] == pytest.approx(variance, rel=2e-3)


def test_both_selectors_converge_at_about_the_limit_on_light_tails():
    done = []
    rates = convergence(known_density("bimodal"), progress=done.append).rates
    assert done == sorted(done)
    assert done[-1] == 1
    for rate in rates.values():
        assert -0.9 < rate.slope < -0.7
    assert 1 <= rates["least-squares"].mise[-1] / rates["best possible"].mise[-1] < 1.4


def test_only_least_squares_keeps_up_on_heavy_tails():
    rates = convergence(known_density("heavy-tailed")).rates
    best = rates["best possible"].mise[-1]
    assert rates["least-squares"].mise[-1] < 1.6 * best
    assert rates["likelihood"].mise[-1] > 10 * best
