"""Try this: guided experiments on k-nearest neighbours."""

from regviz.scenes.common.page import Experiment

_CURVE = "truth=wavy&rows=80&noise=0.4&seed=0"
_FIT = f"view=fit&data=generated&{_CURVE}&weights=uniform&folds=10"

EXPERIMENTS = (
    Experiment(
        "At k = 1 the training error is zero. Is that the best model?",
        f"{_FIT}&k=1",
        "No. Each point is its own nearest neighbour, so the fit repeats the noise. On points it "
        "has not seen, its error is over 50% above that of the best k.",
    ),
    Experiment(
        "What does the fit look like when k is the number of rows?",
        f"{_FIT}&k=80",
        "A flat line at the mean of y. Every query has the same 80 neighbours, so moving it "
        "changes nothing. Even the least-squares line is more flexible than this.",
    ),
    Experiment(
        "x1 runs from 0 to 1 and x2 from 0 to 100. What does the map look like in raw units?",
        "view=surface&data=generated&rows=150&noise=0.3&seed=0&x1=x1&x2=x2&standardise=0"
        "&weights=uniform&folds=10&k=5",
        "Stripes. x2 makes up over 99.9% of the distance, so the neighbours are picked almost "
        "without regard to x1. Turn Standardise on and the CV error falls by more than half.",
    ),
    Experiment(
        "With k = 40 of 80 rows, fits to different samples nearly agree. Are they right?",
        f"view=bias-variance&{_CURVE}&k=40",
        "No: they agree on a curve with its peaks cut off. Squared bias is over ten times the "
        "variance here, and at k = 1 it is the other way round.",
    ),
    Experiment(
        "On a strongly curved truth kNN beats a line. How many useless predictors undo that?",
        "view=against-linear&rows=100&noise=0.2&seed=0&dimensions=1",
        "Press play. kNN starts with a tenth of the line's error, and six useless predictors put "
        "it behind, though the line cannot follow the curve at all. On the mildly curved truth, "
        "three are enough.",
    ),
)
