import numpy as np
import pytest
from scipy import integrate, stats

from regviz.data.densities import DENSITIES, known_density
from regviz.errors import InputError


@pytest.mark.parametrize("name", DENSITIES)
def test_samples_and_constants_follow_the_pdf(name):
    truth, t = known_density(name), np.linspace(-300, 300, 120_001)
    f = truth.pdf(t)
    cdf = integrate.cumulative_trapezoid(f, t, initial=0)
    assert cdf[-1] == pytest.approx(1, abs=1e-5)
    assert truth.roughness == pytest.approx(np.trapezoid(f**2, t))
    assert stats.kstest(truth.sample(20_000, 1), lambda x: np.interp(x, t, cdf)).pvalue > 0.001


@pytest.mark.parametrize("weight", [0.02, 0.4, 1])
def test_heavy_tails_are_students(weight):
    truth, peer = known_density("heavy-tailed", weight), stats.t(1 / weight)
    assert truth.pdf([0, 3, 50]) == pytest.approx(peer.pdf([0, 3, 50]))
    assert truth.entropy == pytest.approx(peer.entropy(), rel=1e-5)


def test_options_change_the_same_seeded_sample():
    truth = known_density("bimodal")
    plain, changed = truth.sample(50, 3), truth.sample(50, 3, rounding=0.1, outlier=40)
    assert changed == pytest.approx([*plain[:-1].round(1), 40])
    assert truth.sample(80, 3)[:50].tolist() == plain.tolist() != truth.sample(50, 4).tolist()


def test_bad_settings_are_named():
    with pytest.raises(InputError, match="no density"):
        known_density("flat")
    with pytest.raises(InputError, match="tail weight"):
        known_density("heavy-tailed", 0)
    with pytest.raises(InputError, match="round"):
        known_density("normal").sample(5, rounding=-1)
