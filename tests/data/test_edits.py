import numpy as np
import pytest

from regviz import InputError
from regviz.data.edits import MAX_EDITS, apply_edits, as_edits


def test_edits_move_delete_and_add_on_a_copy():
    rows, x, y = np.array([1, 3, 4]), np.array([10.0, 30, 40]), np.array([1.0, 3, 4])
    edits = as_edits([[3, 0.5, -1], [1], [-1, 7, 8], [2, 9, 9], [99]])
    np.testing.assert_array_equal(
        apply_edits(edits, rows, x, y), [[3, 4, -1], [30.5, 40, 7], [2, 4, 8]]
    )
    np.testing.assert_array_equal([x, y], [[10, 30, 40], [1, 3, 4]])


def test_the_last_point_stays():
    with pytest.raises(InputError, match="last point"):
        apply_edits(((1.0,),), np.array([1]), np.ones(1), np.ones(1))


@pytest.mark.parametrize(
    "bad", [[[]], [[1, 2]], [[1.5]], [["x"]], [[1, "nan", 0]], [[1]] * (MAX_EDITS + 1)]
)
def test_malformed_edits_are_refused(bad):
    with pytest.raises(ValueError, match=r"point|convert"):
        as_edits(bad)
