"""The page's guided experiments."""

from regviz.scenes.common.page import Experiment

BIMODAL = "data=generated&density=bimodal&seed=0"

EXPERIMENTS = (
    Experiment(
        "Silverman's rule is R's default. On a claw with five narrow peaks, how many will it show?",
        "view=bandwidth&data=generated&density=claw&rows=200&seed=0&round=0&outlier=0"
        "&kernel=gaussian&h=0.275",
        "One. The rule assumes a single smooth hump, so it picks over three times the h that CV "
        "does. Jump to least-squares CV, which assumes nothing of the kind, and all five appear.",
    ),
    Experiment(
        "Which costs more: the worst of the five kernels, or the best kernel with h twice too "
        "wide?",
        f"view=kernels&{BIMODAL}&rows=200&round=0&outlier=0&h=0.456",
        "In large samples, doubling h more than triples the error, while the uniform kernel, "
        "the worst, adds 6%. All five estimates have flattened the two peaks. "
        "Spend your care on h.",
    ),
    Experiment(
        "One value in 101 is moved far away. Which kind of CV changes its mind about the other "
        "100?",
        f"view=failures&{BIMODAL}&rows=100&failure=outlier&far=12.5",
        "Likelihood CV widens h about sixfold and merges the two peaks, because the log of the "
        "outlier's tiny density outweighs everything else. Least-squares CV moves by under 2%: "
        "there, no value can score less than zero.",
    ),
    Experiment(
        "Horsepower is recorded in round numbers. Which h gives the lowest least-squares CV score?",
        "view=bandwidth&data=auto&column=horsepower&kernel=gaussian",
        "The smallest on the slider: many cars share a value, so one left out is still predicted "
        "by its twins, and the score dives as h → 0. The curve has no optimum, so the page uses "
        "Silverman's rule, h = 10.4, and says so.",
    ),
    Experiment(
        "On heavy tails, does a hundred times the data rescue likelihood CV?",
        "view=convergence&density=heavy-tailed&tails=0.4&seed=0&n=5000",
        "No. More rows bring values that are farther out, so at N = 5,000 its error is over ten "
        "times the best possible. Least-squares CV's error keeps falling with a slope near −0.8.",
    ),
)
