import numpy as np

from regviz.data.reading import ReadOptions
from regviz.export.handout import MOST_JOINT_FRAMES, PRIVATE, handout, joint_sliders
from regviz.panel.scene import Slider
from regviz.scenes.ridge_lasso import PAGE
from regviz.scenes.state.loaded import load_file
from regviz.scenes.state.workspace import Workspace


def text_of(workspace):
    view = PAGE.views[0]
    inputs = workspace.inputs(view)
    return handout(PAGE, view, inputs, view.build(inputs), {}).decode()


def test_one_slider_keeps_every_stop_and_two_share_a_grid_that_holds_the_current_view():
    a, b = (Slider(key, key, np.arange(200), 0) for key in "ab")
    assert len(joint_sliders([a], {"a": 7})[0].positions) == 200
    a, b = joint_sliders([a, b], {"a": 7.5, "b": 101})
    assert len(a.stops) * len(b.stops) <= MOST_JOINT_FRAMES
    assert {0, 7.5, 199} <= set(a.positions)
    assert b.default == 101
    third = joint_sliders([a, b, Slider("c", "c", [0, 9], 0)], {"a": 0, "b": 0, "c": 4})[2]
    assert third.positions.tolist() == [4]


def test_a_handout_says_when_it_embeds_an_upload_and_keeps_its_text_as_text():
    workspace = Workspace()
    assert PRIVATE not in text_of(workspace)
    workspace.take_upload(load_file("<i>.csv", b"</script><i>,y\n1,3\n2,5\n3,8\n", ReadOptions()))
    text = text_of(workspace)
    assert PRIVATE in text
    assert "<i>" not in text
