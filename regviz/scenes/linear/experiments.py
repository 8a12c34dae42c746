"""Guided experiments for the Linear / OLS page."""

from regviz.scenes.common.page import Experiment

EXPERIMENTS = (
    Experiment(
        "Anscombe's second data set has a slope of 0.5 and an R² of 0.67. Does a straight line "
        "suit it?",
        "view=fit&data=anscombe2&y=y&x1=x&reveal=1&residuals=sticks&rss=contours"
        "&slope=0.5&intercept=3",
        "No: the points lie on a smooth arch, with the residuals negative at both ends and "
        "positive in the middle. All four of Anscombe's sets share this line and this R², so "
        "only a picture tells them apart. Choose the others under Data.",
    ),
    Experiment(
        "Ten points stand in one stack and one lies far away. If that one drops by 8, what does "
        "the line do?",
        "view=move&data=anscombe4&y=y&x1=x&point=8,0,-8",
        "It follows all the way, and the slope turns from 0.50 to −0.23. That point has leverage "
        "1, so its residual is 0 wherever you drag it. The most influential point can be the "
        "one that looks best fitted.",
    ),
    Experiment(
        "With 8 points, how often does “estimate ± 1.96 standard errors” hold the true slope?",
        "view=sampling&show=intervals&shape=normal&sigma=1&samples=1000&seed=0&n=8",
        "About 90% of the time, not 95%, because the standard error is itself a noisy estimate. "
        "The t interval allows for that by reaching 2.45 standard errors. Raise N to 100 and the "
        "two differ by under one point.",
    ),
    Experiment(
        "A polynomial of degree 12 fits these 40 points better than one of degree 5. Does it "
        "predict better?",
        "view=features&data=generated&truth=wavy&rows=40&noise=0.35&seed=0&x1=x&folds=10&degree=12",
        "No: its training error is lower, but its cross-validated error is several times as "
        "large. The extra terms follow the noise. Cross-validation, AIC and BIC all choose "
        "degree 5.",
    ),
    Experiment(
        "Gradient descent converges with a step of 0.5. Will a step of 0.6 get there sooner?",
        "view=optimisers&penalty=none&correlation=0.8&iteration=10&step=0.6&start1=-2&start2=2",
        "It never gets there. Above 1 ÷ (1 + 0.8) = 0.556, each leap across the valley lands "
        "higher than the last. Coordinate descent has no step to choose, and converges "
        "regardless.",
    ),
)
