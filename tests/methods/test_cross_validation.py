import numpy as np
import pytest
from numpy.testing import assert_allclose

from regviz import InputError
from regviz.methods.cross_validation import curve_from_folds, curve_from_scores, fold_labels


def test_folds_are_balanced_and_seeded():
    labels = fold_labels(23, 5, 0)
    assert list(np.bincount(labels)) == [5, 5, 5, 4, 4]
    assert (labels == fold_labels(23, 5, 0)).all() and (labels != fold_labels(23, 5, 1)).any()


@pytest.mark.parametrize("folds", ["loo", 4, 10])
def test_leave_one_out(folds):
    assert sorted(fold_labels(4, folds, 0)) == [0, 1, 2, 3]


def test_own_labels_are_renumbered():
    assert list(fold_labels(4, ["b", "a", "c", "a"], 0)) == [1, 0, 2, 0]


@pytest.mark.parametrize("folds", [1, 0, True, 2.5, "ten", None, [0, 1], [7] * 3, [0, 1, np.nan]])
def test_bad_folds(folds):
    with pytest.raises(InputError):
        fold_labels(3, folds, 0)


def test_one_row_is_too_few():
    with pytest.raises(InputError, match="2 rows"):
        fold_labels(1, 10, 0)


@pytest.mark.parametrize("unit", [1e-300, 1.0, 1e300])
def test_the_score_weights_folds_by_size(unit):
    curve = curve_from_folds(np.array([1, 2]), unit * np.array([[1.0, 4.0], [5.0, 4.0]]), [3, 1])
    assert_allclose(curve.score / unit, [2, 4])
    assert_allclose(curve.se / unit, [2, 0])


def test_a_wild_model_leaves_the_others_standard_errors_alone():
    curve = curve_from_folds(np.arange(2), np.array([[1.0, 1e300], [5.0, 1.0]]), [1, 1])
    assert curve.se[0] == pytest.approx(2)


def test_choices_favour_the_simpler_model():
    score = np.array([9.0, 2.4, 2.0, 2.0, 3.0])
    curve = curve_from_scores(np.array([50, 40, 30, 20, 10]), score, np.full(5, 0.5))
    assert (curve.best, curve.one_se) == (30, 40)
    assert "best=30, one_se=40" in repr(curve)
