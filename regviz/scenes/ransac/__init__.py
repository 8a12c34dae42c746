"""RANSAC."""

from regviz.scenes.common.page import Page
from regviz.scenes.ransac import fit, step_through, trials
from regviz.scenes.ransac.experiments import EXPERIMENTS

PAGE = Page("ransac", "RANSAC", (fit.VIEW, step_through.VIEW, trials.VIEW), EXPERIMENTS)
