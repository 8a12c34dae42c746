"""Whether the winner's lead is larger than the noise."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr

from regviz.methods.comparison.candidates import mid_sentence
from regviz.methods.comparison.scores import Score, mean_and_se

FALSE_ALARMS = 0.05


@dataclass(frozen=True)
class Lead:
    """The winner against one rival: a paired ``t`` over the folds, and its adjusted ``p``."""

    t: float
    p: float

    @property
    def clear(self) -> bool:
        return self.p < FALSE_ALARMS


@dataclass(frozen=True)
class Verdict:
    """The model with the least RMSE, and its lead over each other one, the closest first."""

    winner: str
    leads: Mapping[str, Lead]

    @property
    def beats_mean(self) -> bool:
        return self.winner != "mean" and self.leads["mean"].clear

    @property
    def sentence(self) -> str:
        if not self.leads:
            return "Only the mean could be fitted, so there is nothing to compare it with."
        if self.winner == "mean":
            return "No model predicts better than the mean, which ignores every predictor."
        best = f"The lowest error is {mid_sentence(self.winner)}’s".replace("s’s", "s’")
        if not self.beats_mean:
            return f"{best}, but its lead over the mean is within the noise: it may be luck."
        close = [mid_sentence(rival) for rival, lead in self.leads.items() if not lead.clear]
        if not close:
            return f"{best}, and its lead over every other model is larger than the noise."
        rivals = " and ".join(close if len(close) < 3 else [close[0], f"{len(close) - 1} others"])
        return f"{best}. It beats the mean, but its lead over {rivals} is within the noise."


def judge(scores: Mapping[str, Score], rounding: float) -> Verdict:
    """RMSEs that differ by no more than ``rounding`` tie, and a tie goes to the earlier model."""
    least = min(score.rmse for score in scores.values())
    winner = next(model for model, score in scores.items() if score.rmse <= least + rounding)
    rivals = sorted(scores.keys() - {winner}, key=lambda model: (scores[model].rmse, model))
    leads = {}
    for rival in rivals:
        tied = scores[rival].rmse <= scores[winner].rmse + rounding
        t = 0.0 if tied else _paired_t(scores[winner], scores[rival])
        # Any of the rival's competitors might have come out on top, so each counts as a try.
        tail = float(stdtr(len(scores[rival].fold_rmse) - 1, -t))
        leads[rival] = Lead(t, min(len(rivals) * tail, 1.0))
    return Verdict(winner, leads)


def _paired_t(winner: Score, rival: Score) -> float:
    """On relative gains: plain ones are so skewed that winning every fold could pass for luck."""
    total, folds = rival.fold_rmse + winner.fold_rmse, len(rival.fold_rmse)
    gains = (rival.fold_rmse - winner.fold_rmse) / np.where(total > 0, total, 1.0)
    gain, se = mean_and_se(gains, rival.fold_shares)
    # Folds share most of their training rows, so their plain SE is too small (Nadeau and Bengio).
    se *= math.sqrt(1 + folds / (folds - 1))
    return gain / se if se else math.inf
