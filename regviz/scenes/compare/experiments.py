"""Try this: guided experiments on comparing models."""

from regviz.scenes.common.page import Experiment

_RANDOM = "view=models&model=best&scheme=random&folds=10"

EXPERIMENTS = (Experiment("q", f"{_RANDOM}&data=auto&seed=0", "a"),)
