"""Random sample consensus, as Hartley and Zisserman give it."""

from dataclasses import dataclass
from numbers import Real
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from regviz.arrays import Floats, Ints, Mask
from regviz.data.design import Predictors, as_inputs
from regviz.errors import InputError, counted
from regviz.methods.ransac.formula import success_chance, trials_needed
from regviz.methods.ransac.pilot import DEGENERATE, pilot_threshold
from regviz.methods.ransac.sampling import POOL_ROWS, LinearFit, Pool, pool_of

TRIAL_CAP = 2_000
MOST_TRIALS = 1_000_000
FIRST_BATCH, LATER_BATCH = 64, 256

Stop = Literal["consensus", "confidence", "limit"]
"""The set reached ``stop_at``; the formula was satisfied; or the trials ran out."""


@dataclass(frozen=True, eq=False)
class Trials:
    """The run itself, a row for each trial.

    ``sample`` holds row positions and ``coef`` the plane through them, ordered as the fit's own.
    ``best`` is the trial with the largest ``count`` so far, and ``needed`` the formula's N for that
    count. ``redrawn`` marks a sample that replaced a degenerate one. On large data a hopeless
    trial's count is ``estimated`` from a sample of rows.
    """

    sample: Ints
    coef: Floats
    count: Ints
    estimated: Mask
    redrawn: Mask
    best: Ints
    needed: Floats

    def __len__(self) -> int:
        return len(self.count)

    def __repr__(self) -> str:
        return f"Trials({len(self):,}; the best has {counted(int(self.count.max()), 'row')})"


@dataclass(frozen=True, eq=False, repr=False)
class RansacFit(LinearFit):
    """Least squares on ``inliers``: the rows within ``threshold`` of the best trial's plane.

    In a refined fit they may instead be a larger set, around a refit of that plane.
    ``found`` is false if that set falls short of ``stop_at`` or hardly outnumbers its own sample.
    """

    inliers: Mask
    threshold: float
    found: bool
    stopped: Stop
    trials: Trials
    _pool: Pool
    _planes: Floats

    @property
    def why_stopped(self) -> str:
        reason = {
            "consensus": "the consensus set was large enough",
            "confidence": "a sample free of outliers had almost surely been drawn",
            "limit": "that is the limit",
        }[self.stopped]
        return f"Stopped after {counted(len(self.trials), 'trial')}: {reason}."

    def consensus(self, trial: int) -> Mask:
        """The consensus set of any trial, numbered from 0."""
        return self._pool.within(self._planes[trial], self.threshold + self._pool.rounding)

    def __repr__(self) -> str:
        head = (
            f"RansacFit({int(self.inliers.sum()):,} of {counted(len(self.inliers), 'row')} "
            f"within {self.threshold:.4g})"
        )
        return "\n".join([head, self.why_stopped, super().__repr__()])


def ransac(
    X: Predictors,
    y: ArrayLike,
    threshold: float | None = None,
    seed: int = 0,
    sample_size: int | None = None,
    stop_at: int | None = None,
    max_trials: int | None = None,
    *,
    refine: bool = False,
) -> RansacFit:
    """Fit a plane to the (rows, predictors) in ``X`` that agree on one, and ignore the rest.

    Each trial fits ``sample_size`` rows (s; by default one for each coefficient) and counts the
    rows within ``threshold`` of it vertically (t; see ``default_threshold``). The run ends when a
    count reaches ``stop_at`` (T; off by default) or after ``max_trials`` (N). By default N follows
    ``trials_needed`` for the inlier share so far, up to 2,000. The largest set is then refitted.
    With ``refine``, the winning plane is first refitted to its set for as long as that gains rows,
    which makes the result depend far less on the luck of the draw.

    Above 2,000 rows, samples come from a seeded pool of that many, so there the order of the rows
    acts as another seed. The consensus set and the refit use every row.

    >>> ransac([0, 1, 2, 3, 4], [1, 3, 5, 7, 90]).inliers
    array([ True,  True,  True,  True, False])
    """
    design, target = as_inputs(X, y)
    rows = len(target)
    _check_count("sample_size", sample_size, 1, rows)
    _check_count("stop_at", stop_at, 1, rows)
    _check_count("max_trials", max_trials, 1, MOST_TRIALS)
    pool = pool_of(design, target, seed, max(POOL_ROWS, 2 * int(sample_size or 0)))
    _check_count("sample_size", sample_size, pool.terms, rows)
    size = int(sample_size or pool.terms)
    if threshold is None:
        threshold = pilot_threshold(pool, seed)
    elif not (isinstance(threshold, Real) and 0 < threshold < np.inf):
        raise InputError(f"threshold={threshold!r}: give a distance above 0, in units of y.")
    reach = float(threshold) + pool.rounding
    trials, planes, stopped = _run(pool, reach, size, stop_at, max_trials, seed)
    winner = planes[trials.best[-1]]
    inliers = pool.within(winner, reach)
    if refine:
        inliers = max(
            inliers, pool.within(_refined(pool, winner, reach), reach), key=np.count_nonzero
        )
    count = int(np.count_nonzero(inliers))
    enough = stop_at or size + max(1, min(size, (rows - size) // 2))
    coef, aliased, encoder = pool.named(pool.refit(np.flatnonzero(inliers), winner))
    notes = []
    if count < enough:
        notes.append(
            f"No consensus: the largest set has {counted(count, 'row')} and needs {enough:,}. "
            "Try a wider threshold, more trials or more rows."
        )
    chance = success_chance(1 - count / rows, size, len(trials))
    if stopped == "limit" and chance < 0.99:
        notes.append(
            f"With this share of inliers, the chance that any sample was clean is {chance:.0%}. "
            "Allow more trials, or use fewer predictors."
        )
    if trials.estimated.any():
        notes.append(f"Hopeless trials were counted on a sample of {len(pool.rows):,} rows only.")
    return RansacFit(
        coef=coef,
        aliased=aliased,
        encoder=encoder,
        notes=tuple(notes),
        inliers=inliers,
        threshold=float(threshold),
        found=count >= enough,
        stopped=stopped,
        trials=trials,
        _pool=pool,
        _planes=planes,
    )


def _run(
    pool: Pool, reach: float, size: int, stop_at: int | None, max_trials: int | None, seed: int
) -> tuple[Trials, Floats, Stop]:
    """Draw in fixed batches and cut at the first trial that ends the run, as one by one would."""
    rng = np.random.default_rng([seed, 0])
    limit = int(max_trials or TRIAL_CAP)
    batches, done, record = [], 0, 0
    stopped: Stop | None = None
    while stopped is None:
        samples, planes, redrawn = pool.draw(LATER_BATCH if done else FIRST_BATCH, size, rng)
        if not len(planes):
            raise InputError(DEGENERATE)
        counts, estimated = _count(pool, planes, reach, record)
        records = np.maximum.accumulate(np.maximum(counts, record))
        needed = trials_needed(1 - records / len(pool.y), size)
        numbers = done + 1 + np.arange(len(planes))
        reasons: dict[Stop, Mask] = {
            "consensus": records >= (stop_at or np.inf),
            "confidence": (numbers >= needed) & (max_trials is None),
            "limit": numbers >= limit,
        }
        ends = np.flatnonzero(np.any(list(reasons.values()), axis=0))
        end = ends[0] + 1 if ends.size else len(planes)
        stopped = next((reason for reason, holds in reasons.items() if holds[end - 1]), None)
        batches.append([a[:end] for a in (samples, planes, counts, estimated, redrawn, needed)])
        done, record = done + end, records[-1]
    samples, planes, counts, estimated, redrawn, needed = map(
        np.concatenate, zip(*batches, strict=True)
    )
    records = np.maximum.accumulate(counts)
    best = records.searchsorted(records)
    coef = pool.coefficients(planes)
    return (
        Trials(pool.rows[samples], coef, counts, estimated, redrawn, best, needed),
        planes,
        stopped,
    )


def _refined(pool: Pool, plane: Floats, reach: float) -> Floats:
    """Refit a plane to its consensus set within the pool until that set stops growing."""
    record = 0
    while True:
        near = pool.rows[pool.distances(plane[None])[0] <= reach / pool.scale[-1]]
        if len(near) <= record:
            return plane
        record, plane = len(near), pool.refit(near, plane)


def _count(pool: Pool, planes: Floats, reach: float, record: int) -> tuple[Ints, Mask]:
    """Each plane's consensus count, and whether it is only an estimate from the pool."""
    counts = np.count_nonzero(pool.distances(planes) <= reach / float(pool.scale[-1]), axis=1)
    rows, pooled = len(pool.y), len(pool.rows)
    estimated = np.full(len(planes), pooled < rows)
    if pooled == rows:
        return counts, estimated
    share = counts / pooled
    # Four standard errors above its share of the pool, a trial could still not set a record.
    hopes = rows * (share + 4 * np.sqrt((share * (1 - share) + 1 / pooled) / pooled))
    counts = (rows * share).astype(np.intp)
    for trial in np.flatnonzero(hopes > record):
        if hopes[trial] > record:
            counts[trial] = np.count_nonzero(pool.within(planes[trial], reach))
            estimated[trial], record = False, max(record, counts[trial])
    return counts, estimated


def _check_count(name: str, value: int | None, low: int, high: int) -> None:
    if value is not None and not (isinstance(value, int | np.integer) and low <= value <= high):
        raise InputError(f"{name}={value!r}: give a whole number from {low:,} to {high:,}.")
