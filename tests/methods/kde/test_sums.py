"""The estimate and both criteria against plain sums over every pair."""

import numpy as np
import pytest
from scipy.special import logsumexp

from regviz.errors import InputError
from regviz.methods.kde import (
    KERNELS,
    cv_scores,
    equivalent_bandwidth,
    kde,
    least_squares_terms,
    leave_one_out,
    left_out_logs,
    log_pdfs,
    pdfs,
    silverman,
)

PLAIN = {
    "gaussian": lambda u: np.exp(-(u**2) / 2) / np.sqrt(2 * np.pi),
    "epanechnikov": lambda u: 0.75 * np.maximum(1 - u**2, 0),
    "triangular": lambda u: np.maximum(1 - np.abs(u), 0),
    "biweight": lambda u: 15 / 16 * np.maximum(1 - u**2, 0) ** 2,
    "uniform": lambda u: 0.5 * (np.abs(u) <= 1),
}
SHAPES = ("normal", "cauchy", "outlier", "rounded", "skewed", "many zeros")


def column(shape, n):
    rng = np.random.default_rng(n)
    z = rng.normal(size=n)
    return {
        "normal": z,
        "cauchy": rng.standard_cauchy(n),
        "outlier": np.append(z[1:], 1e6),
        "rounded": z.round(2),
        "finely rounded": (4 * z).round(2),
        "skewed": np.exp(1.5 * z),
        "many zeros": np.maximum(z + 1, 0),
    }[shape]


def plain_scores(x, bandwidths, kernel):
    n, shape = len(x), KERNELS[kernel]
    distance = np.abs(x[:, None] - x)
    np.fill_diagonal(distance, np.inf)
    nearest = distance.min(axis=1)
    for h in bandwidths:
        rows, columns = np.nonzero(distance < (2 * h if shape.compact else 12 * h))
        u = distance[rows, columns] / h
        sums = np.bincount(rows, PLAIN[kernel](u), n)
        integral = (shape.convolved(u).sum() + n * shape.roughness) / (n * n * h)
        with np.errstate(divide="ignore"):
            logs = np.log(sums)
        if not shape.compact:
            far = nearest > 4 * h
            logs[far] = logsumexp(-0.5 * (distance[far] / h) ** 2, axis=1) - np.log(2 * np.pi) / 2
        yield integral - 2 * sums.mean() / ((n - 1) * h), logs.mean() - np.log((n - 1) * h)


def check_scores(x, factors, kernel, tolerance):
    h = silverman(x, kernel) * np.array(factors)
    squares, likelihood = np.array(list(plain_scores(x, h, kernel))).T
    # Among many others, the bandwidths are binned as they would be on a whole curve.
    many = np.append(h, np.geomspace(h[0], h[-1], 60))
    ours = cv_scores(x, many, kernel)[: len(h)]
    np.testing.assert_allclose(ours, squares, rtol=tolerance)
    ours = cv_scores(x, many, kernel, "likelihood")[: len(h)]
    np.testing.assert_allclose(ours, likelihood, rtol=tolerance)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("shape", SHAPES)
def test_criteria_are_exact_on_small_data(shape, kernel):
    check_scores(column(shape, 300), [0.05, 0.17, 0.4, 1, 2.3, 8], kernel, 1e-6)


@pytest.mark.parametrize(
    ("shape", "kernel"),
    [(shape, "gaussian") for shape in SHAPES]
    + [("cauchy", "epanechnikov"), ("outlier", "biweight"), ("normal", "uniform")]
    + [("many zeros", "triangular"), ("finely rounded", "uniform")],
)
def test_binned_criteria_stay_close_to_exact_sums(shape, kernel):
    check_scores(column(shape, 2600), [0.05, 0.3, 1], kernel, 1e-3)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize(("shape", "n"), [("normal", 50), ("cauchy", 8_000), ("outlier", 8_000)])
def test_frames_match_plain_sums_in_any_order(shape, n, kernel):
    x, rng = column(shape, n), np.random.default_rng(0)
    points, h = rng.uniform(-6, 6, 100), rng.permutation(np.geomspace(0.1, 30, 40))
    for frame, width in list(zip(pdfs(x, h, points, kernel), h, strict=True))[::8]:
        plain = PLAIN[kernel]((points[:, None] - x) / width).mean(axis=1) / width
        tolerance = 1e-2 if kernel == "uniform" else 1e-3
        np.testing.assert_allclose(frame, plain, atol=tolerance * plain.max())


def test_log_density_holds_far_from_the_data():
    x, points = column("normal", 500), np.array([-300.0, -6, 0, 5, 40])
    plain = logsumexp(-0.5 * ((points[:, None] - x) / 0.1) ** 2, axis=1)
    expected = plain - np.log(500 * 0.1 * np.sqrt(2 * np.pi))
    np.testing.assert_allclose(log_pdfs(x, [0.1], points)[0], expected, rtol=1e-6)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("n", [1, 2, 40, 20_000])
def test_estimates_integrate_to_one(kernel, n):
    points = np.linspace(-9, 9, 30_001)
    area = np.trapezoid(kde(column("normal", n), 0.6, kernel).pdf(points), points)
    assert area == pytest.approx(1, abs=1e-3 if kernel == "uniform" else 1e-5)


@pytest.mark.parametrize("kernel", KERNELS)
def test_terms_and_bumps_agree_with_the_estimate(kernel):
    x, points = column("normal", 30).round(1), np.linspace(-9, 9, 40_000)
    fit, terms = kde(x, 0.73, kernel), least_squares_terms(x, [0.73], kernel)
    left_out = [kde(np.delete(x, i), 0.73, kernel).pdf(x[i])[0] for i in range(len(x))]
    np.testing.assert_allclose(leave_one_out(x, 0.73, kernel), left_out, atol=1e-9)
    bumps = [np.interp(points, *outline) for outline in zip(*fit.bumps(), strict=True)]
    np.testing.assert_allclose(np.sum(bumps, axis=0), fit.pdf(points), atol=0.005)
    assert terms.left_out[0] == pytest.approx(np.mean(left_out))
    assert terms.integral[0] == pytest.approx(np.trapezoid(fit.pdf(points) ** 2, points), rel=1e-3)


def test_what_h_means():
    assert kde([0, 10], 1).pdf([0]) == pytest.approx([0.199471], abs=1e-6)
    assert kde([0], 1, "epanechnikov").pdf([0]) == pytest.approx([0.75])


@pytest.mark.parametrize(
    ("name", "efficiency", "ratio"),
    [
        ("gaussian", 0.9512, 1),
        ("epanechnikov", 1, 2.214),
        ("triangular", 0.9859, 2.432),
        ("biweight", 0.9939, 2.623),
        ("uniform", 0.9295, 1.740),
    ],
)
def test_kernel_constants(name, efficiency, ratio):
    kernel, u = KERNELS[name], np.arange(-8, 8, 1e-3) + 5e-4
    mass = PLAIN[name](u) * 1e-3
    assert kernel.sd**2 == pytest.approx(mass @ u**2, rel=1e-5)
    assert kernel.efficiency == pytest.approx(efficiency, abs=1e-4)
    assert equivalent_bandwidth(1, "gaussian", name) == pytest.approx(ratio, abs=1e-3)
    for s in np.array([[0.0], [0.6], [1.3], [2.5]]):
        assert kernel.convolved(s) == pytest.approx(mass @ PLAIN[name](u - s), abs=1e-5)
        assert kernel.transform(s) == pytest.approx(mass @ np.cos(s * u), abs=1e-5)


def test_conversions_give_the_same_estimate_elsewhere():
    from scipy.stats import gaussian_kde
    from sklearn.neighbors import KernelDensity

    x, points = 3 * column("normal", 40), np.linspace(-2, 2, 9)
    fit = kde(x, 0.8)
    assert gaussian_kde(x, fit.conversions.scipy_bw_method)(points) == pytest.approx(
        fit.pdf(points)
    )
    for kernel in set(KERNELS) - {"biweight"}:
        fit = kde(x, 1.8, kernel)
        to = fit.conversions
        peer = KernelDensity(bandwidth=to.sklearn_bandwidth, kernel=to.sklearn_kernel)
        theirs = np.exp(peer.fit(x[:, None]).score_samples(points[:, None]))
        assert theirs == pytest.approx(fit.pdf(points))
    assert kde(x, 5**0.5, "epanechnikov").conversions.r_bw == pytest.approx(1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([], 1), "no values|columns"),
        (([1, np.nan], 1), "missing"),
        (([1, 2], 0), "above zero"),
        (([1, 2], [1, 2]), "single"),
        (([1, 2], 1, "cosine"), "no kernel"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(InputError, match=message):
        kde(*arguments)


@pytest.mark.parametrize("kernel", KERNELS)
def test_a_left_out_value_is_scored_as_if_deleted_however_far_out(kernel):
    x, h = np.sort(np.append(column("normal", 300), 500)), [0.003, 0.2, 900]
    positions = np.array([0, 150, 300])
    deleted = [log_pdfs(np.delete(x, i), h, x[i : i + 1], kernel)[:, 0] for i in positions]
    logs = left_out_logs(x, positions, h, kernel)
    np.testing.assert_allclose(logs.T, deleted, rtol=1e-6, atol=1e-4)
