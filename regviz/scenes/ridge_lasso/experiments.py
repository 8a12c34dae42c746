"""Try this: guided experiments on ridge and the lasso."""

from regviz.scenes.common.page import Experiment

_CREDIT_PATHS = "view=paths&data=credit&units=standardised&folds=10&seed=0"
_SIMULATION = "view=bias-variance&rows=50&predictors=20&noise=2&correlation=0.2&seed=0"

EXPERIMENTS = (
    Experiment(
        "With a heavy penalty on Credit's 11 predictors, how many does each method still use?",
        f"{_CREDIT_PATHS}&axis=lambda&lambda=50000",
        "Ridge still uses all 11, each with a tiny coefficient. The lasso uses 3: Rating, Limit "
        "and Student. Only the lasso selects variables.",
    ),
    Experiment(
        "Limit and Rating are almost the same column. How does each method share the effect "
        "between them?",
        f"{_CREDIT_PATHS}&axis=shrinkage&shrinkage=0.25",
        "Ridge gives the two almost equal coefficients, since squares are smallest when the load "
        "is shared. The lasso gains nothing by sharing: it gives it all to Rating and leaves "
        "Limit at 0.",
    ),
    Experiment(
        "Why can the lasso set a coefficient to exactly zero, when ridge cannot?",
        "view=geometry&data=credit&x1=Income&x2=Rating&shrinkage=0.35",
        "The ellipse meets the diamond at a corner, where Income's coefficient is 0, and it stays "
        "on that corner as the budget shrinks. The disc has no corners, so ridge keeps both.",
    ),
    Experiment(
        "A polynomial of degree 12 through 16 points: does the λ that fits them best predict best?",
        "view=fit&data=generated&truth=wavy&rows=16&noise=0.35&seed=0&method=ridge&degree=12&folds=10",
        "No. Training error is lowest at the smallest λ, where the curve chases the noise and the "
        "CV error is many times its minimum. Drag λ to the left to see it.",
    ),
    Experiment(
        "The lasso wins when 2 of 20 predictors matter. Does it still win when all 20 do?",
        f"{_SIMULATION}&coefficients=dense",
        "No: ridge now reaches the lower test error. Setting coefficients to zero helps only when "
        "many truly are. Switch the true coefficients to sparse and the lasso wins again.",
    ),
)
