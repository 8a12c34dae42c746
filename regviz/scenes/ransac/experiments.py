"""Try this: guided experiments on RANSAC."""

from regviz.scenes.common.page import Experiment

_LINE = "data=generated&rows=100&slope=1&noise=0.5&seed=0"
_FIT = "view=fit&sample=auto&consensus=0&trials=auto"

EXPERIMENTS = (
    Experiment(
        "Seven points in ten are scattered at random. Can any method still find the line?",
        f"{_FIT}&{_LINE}&kind=scattered&rivals=0&outliers=70",
        "RANSAC can: its slope stays within 10% of the true 1, while least squares loses more than "
        "half of it. The inliers need not be a majority, only the largest group that agrees.",
    ),
    Experiment(
        "Huber regression is robust too. Does it survive a cluster of outliers far out in x?",
        f"{_FIT}&{_LINE}&kind=leverage&rivals=1&outliers=20",
        "No. With 20% of the points in the cluster, Huber's slope turns negative, like that of "
        "least squares. It limits the pull of large residuals, but far points turn the line until "
        "theirs are small. RANSAC keeps a slope near 1.",
    ),
    Experiment(
        "What does RANSAC report when 60% of the points lie on a second line?",
        f"{_FIT}&{_LINE}&kind=line&rivals=0&outliers=60",
        "The second line, and rightly: it has the larger consensus, and nothing in the data says "
        "which line is the real one. Drag the fraction down to 40% and the first line wins again.",
    ),
    Experiment(
        "Half the points are outliers. How many pairs must you draw to be 99% sure of a clean one?",
        f"view=trials&{_LINE}&kind=scattered&rivals=0&p=0.99&sample=auto&outliers=50",
        "Only 17, however many points there are, and the simulation agrees. Set the sample size s "
        "to 8 and it takes 1,177: that is why RANSAC draws as few points as it can.",
    ),
    Experiment(
        "Stack loss records 21 days at a chemical plant. Which days do not fit with the rest?",
        f"{_FIT}&data=stackloss&x1=&seed=0&kind=scattered&rivals=0&outliers=0",
        "Days 1, 3, 4 and 21 lie furthest outside the band. Least squares bends towards them, "
        "which more than doubles its coefficient for water temperature.",
    ),
)
