"""RANSAC, and the robust fits that it is compared with."""

from regviz.methods.ransac.consensus import RansacFit, Trials, ransac
from regviz.methods.ransac.formula import success_chance, trials_needed
from regviz.methods.ransac.pilot import default_threshold
from regviz.methods.ransac.rivals import RivalFit, huber, least_squares, theil_sen
from regviz.methods.ransac.sampling import LinearFit

__all__ = [
    "LinearFit",
    "RansacFit",
    "RivalFit",
    "Trials",
    "default_threshold",
    "huber",
    "least_squares",
    "ransac",
    "success_chance",
    "theil_sen",
    "trials_needed",
]
