import gc

import numpy as np

from regviz.data.reading import ReadOptions
from regviz.scenes.ridge_lasso import PAGE
from regviz.scenes.state.loaded import load_file
from regviz.scenes.state.workspace import Workspace
from regviz.ui.cache import ByteCache, weigh
from regviz.ui.mount import MOUNTS, SHARED, Mount


def test_arrays_are_weighed_through_closures_and_views():
    big = np.zeros(1_000_000)
    corner = big[:3]
    assert 8_000_000 < weigh({"frames": lambda: corner}) < 8_010_000


def test_the_cache_forgets_the_least_recently_used_and_never_passes_its_limit():
    cache, made = ByteCache(2_500), []

    def get(key, size=1_000):
        cache.get(key, lambda: made.append(key) or bytes(size))
        assert cache.size <= cache.limit

    for key in "abacab":
        get(key)
    get("too big", 9_000)
    get("a")
    assert made == ["a", "b", "c", "b", "too big"]


def test_an_upload_stays_out_of_the_shared_cache_and_goes_with_its_tab():
    workspace = Workspace()
    workspace.take_upload(load_file("a.csv", b"x,y\n1,3\n2,5\n3,8\n", ReadOptions()))
    mount = Mount(workspace, PAGE, workspace.inputs(PAGE.views[0]), None)
    token, before = mount.token, SHARED.size
    assert mount.opening()
    assert mount.answer("frames", {"values": {}, "points": [], "sweep": "lambda"})
    assert SHARED.size == before
    del mount, workspace
    gc.collect()
    assert token not in MOUNTS
