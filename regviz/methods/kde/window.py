"""The stretch of the axis worth drawing an estimate on."""

from dataclasses import dataclass

from regviz.methods.kde.rules import silverman
from regviz.methods.kde.sample import Column, as_varied_sample

FENCE = 2.0


@dataclass(frozen=True)
class Window:
    """The range to draw, and how many rows lie ``below`` and ``above`` it."""

    low: float
    high: float
    below: int
    above: int


def drawing_window(x: Column) -> Window:
    """All the values and a margin, but for any so far out that they would squash the rest.

    Far out means beyond the middle 80% of the rows by more than twice its width.

    >>> drawing_window([*range(20), 1e6]).above
    1
    """
    sample = as_varied_sample(x)
    low, high = sample.quantile(0.1), sample.quantile(0.9)
    if sample.iqr:  # among a few rows, an outlier drags the outer quantiles with it
        low = max(low, sample.quantile(0.25) - 5 * sample.iqr)
        high = min(high, sample.quantile(0.75) + 5 * sample.iqr)
    reach = FENCE * (high - low or sample.sd)
    values, counts = sample.values, sample.counts
    kept = values[(values >= low - reach) & (values <= high + reach)]
    margin = 3 * silverman(sample)
    low, high = float(kept[0]) - margin, float(kept[-1]) + margin
    return Window(low, high, int(counts[values < low].sum()), int(counts[values > high].sum()))
