import numpy as np
import pytest
from numpy.testing import assert_allclose

from regviz import InputError
from regviz.experiments.sampling import Population, sample_fits
from regviz.methods.ols import ols

NOISES = ["normal", "skewed", "unequal"]


@pytest.mark.parametrize("noise", NOISES)
def test_each_line_is_the_least_squares_fit_of_its_sample(noise):
    for fits in sample_fits(Population(noise, 2.0), [3, 8, 200], 5, seed=4):
        fit = ols(fits.x, fits.first_y)
        row = fit.table(0.5).loc["x"]
        assert_allclose([fits.intercepts[0], fits.slopes[0]], fit.coef)
        assert_allclose([fits.sigma2[0], fits.slope_se[0]], [fit.sigma**2, row.se])
        assert fits.covers("t", 0.5)[0] == (row.lower <= 3 <= row.upper)


@pytest.mark.parametrize("noise", NOISES)
def test_estimates_are_unbiased_with_the_stated_spread(noise):
    for fits in sample_fits(Population(noise, 2.0), [8, 100]):
        assert abs(fits.slopes.mean() - 3) < 4 * fits.true_sd / 1000**0.5
        assert fits.slopes.std() == pytest.approx(fits.true_sd, rel=0.1)
        assert fits.sigma2.mean() == pytest.approx(fits.expected_sigma2, rel=0.1)
        if noise == "unequal":
            assert fits.true_sd > 1.15 * fits.formula_sd
        else:
            X = np.c_[np.ones(fits.n), fits.x]
            sd = 2 * np.linalg.inv(X.T @ X)[1, 1] ** 0.5
            assert_allclose([fits.true_sd, fits.formula_sd, fits.expected_sigma2], [sd, sd, 4])
            assert fits.slope_density(3) == pytest.approx(0.39894228 / sd)


def test_z_covers_only_nine_in_ten_at_eight_rows():
    [fits] = sample_fits(Population(), [8])
    for kind, share in ("z", 0.9023), ("t", 0.95):
        assert fits.normal_theory_coverage(kind) == pytest.approx(share, abs=1e-4)
        assert fits.coverage(kind) == pytest.approx(share, abs=0.025)


@pytest.mark.parametrize("noise", NOISES)
def test_the_conditional_density_describes_the_draws(noise):
    population, y = Population(noise, 1.5), np.linspace(-40, 60, 100_001)
    mass, sd = population.density(y, 0.7) * 1e-3, population.sd(0.7)
    moments = [mass @ ((y - 4.1) / sd) ** k for k in range(4)]
    assert_allclose(moments[:3], [1, 0, 1], atol=1e-5)
    assert np.mean(population.standard_noise(500, 500, 0) ** 3) == pytest.approx(
        moments[3], abs=0.1
    )
    assert np.mean(population.sd(np.linspace(0, 1, 9_999)) ** 2) == pytest.approx(2.25, rel=1e-3)


def test_more_samples_keep_the_earlier_ones():
    [few], [many] = (sample_fits(Population(), [10], samples, 3) for samples in (5, 50))
    assert_allclose(few.slopes, many.slopes[:5])


def test_a_size_does_not_depend_on_the_others():
    [alone], (beside, _) = (sample_fits(Population(), sizes, 20) for sizes in ([10], [10, 40]))
    assert_allclose(alone.slopes, beside.slopes)


def test_bad_input():
    for sizes, samples in ([2], 10), ([], 10), ([10], 0), ([10], 1_001):
        with pytest.raises(InputError):
            sample_fits(Population(), sizes, samples)
    for settings in ("cauchy", 1), ("normal", 0):
        with pytest.raises(InputError):
            Population(*settings)
