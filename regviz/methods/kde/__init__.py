"""Kernel density estimation, and the choice of its bandwidth."""

from regviz.methods.kde.criteria import CRITERIA, LeastSquaresTerms, cv_scores, least_squares_terms
from regviz.methods.kde.estimate import (
    KernelDensity,
    kde,
    leave_one_out,
    left_out_logs,
    log_pdfs,
    pdfs,
)
from regviz.methods.kde.kernels import KERNELS, Conversions, Kernel, equivalent_bandwidth
from regviz.methods.kde.rules import RULES, scott, sheather_jones, silverman
from regviz.methods.kde.sample import Sample, as_sample
from regviz.methods.kde.selection import BandwidthCurve, bandwidth_grid, kde_cv
from regviz.methods.kde.window import Window, drawing_window

__all__ = [
    "CRITERIA",
    "KERNELS",
    "RULES",
    "BandwidthCurve",
    "Conversions",
    "Kernel",
    "KernelDensity",
    "LeastSquaresTerms",
    "Sample",
    "Window",
    "as_sample",
    "bandwidth_grid",
    "cv_scores",
    "drawing_window",
    "equivalent_bandwidth",
    "kde",
    "kde_cv",
    "least_squares_terms",
    "leave_one_out",
    "left_out_logs",
    "log_pdfs",
    "pdfs",
    "scott",
    "sheather_jones",
    "silverman",
]
