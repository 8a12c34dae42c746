"""Try this: guided experiments on comparing models."""

from regviz.scenes.common.page import Experiment

_MODELS = "view=models&model=best&folds=10&seed=0"
_GENERATED = f"{_MODELS}&scheme=random&data=generated&rows=100&noise=2"

EXPERIMENTS = (
    Experiment(
        "The target is pure noise, with 200 predictors. Can any model come out ahead of the mean?",
        f"{_GENERATED}&truth=noise&predictors=200",
        "Yes: here kNN has the lowest error, by luck. With several models in the race that often "
        "happens, which is why the verdict calls its lead noise. Change the seed to see others.",
    ),
    Experiment(
        "Only 4 of 60 predictors matter, and there are 100 rows. Which method predicts best?",
        f"{_GENERATED}&truth=sparse&predictors=60",
        "The lasso, and clearly. It can drop the 56 useless predictors, while ridge only shrinks "
        "them and least squares fits them all.",
    ),
    Experiment(
        "On Auto, is a model as good at forecasting later years as random folds suggest?",
        f"{_MODELS}&data=auto&scheme=time&time=year",
        "No. The best RMSE rises from under 3 mpg with random folds to about 4. Random folds let "
        "a model learn from cars of the same year and later ones, which a forecast never can.",
    ),
    Experiment(
        "Penguins' mass is predicted with R² near 0.87. Does that hold for a species never seen?",
        f"{_MODELS}&data=penguins&scheme=grouped&group=species",
        "Not at all: with each species held out whole, every model's R² is below 0. Folds should "
        "differ from each other in the way that new rows will differ from the data.",
    ),
)
