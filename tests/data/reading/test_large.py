import numpy as np
import pandas as pd
import pytest

from regviz.data.reading import read_table, splitting


@pytest.mark.parametrize("line", ["7.5", "7.5,oops", "7.5,8.5"])
def test_a_file_read_on_several_threads_gives_the_same_table(monkeypatch, line):
    lines = [f"{a:.3f},{b:.3f}" for a, b in np.random.default_rng(0).normal(size=(20_000, 2))]
    lines[15_000] = line
    content = "\n".join(["x,y", *lines]).encode()
    alone = read_table(content)
    monkeypatch.setattr(splitting, "BLOCK_BYTES", 2**14)
    threaded = read_table(content)
    pd.testing.assert_frame_equal(threaded.frame, alone.frame)
    assert (threaded.notes, threaded.frame["x"][15_000]) == (alone.notes, 7.5)
