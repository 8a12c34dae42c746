"""Comparing the methods on the same folds, and predicting new rows with one of them."""

from regviz.methods.comparison.candidates import NAMES, Fitted
from regviz.methods.comparison.nested import Comparison, compare
from regviz.methods.comparison.prediction import Predictor, refit
from regviz.methods.comparison.schemes import Scheme, Split
from regviz.methods.comparison.scores import Score
from regviz.methods.comparison.verdict import Lead, Verdict

__all__ = [
    "NAMES",
    "Comparison",
    "Fitted",
    "Lead",
    "Predictor",
    "Scheme",
    "Score",
    "Split",
    "Verdict",
    "compare",
    "refit",
]
