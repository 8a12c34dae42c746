"""Compare the methods, then predict."""

from regviz.scenes.common.page import Page
from regviz.scenes.compare import models, predict
from regviz.scenes.compare.experiments import EXPERIMENTS

PAGE = Page("compare", "Compare", (models.VIEW, predict.VIEW), EXPERIMENTS)
