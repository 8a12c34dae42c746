"""The lasso, RSS + λ·Σ|β|, solved exactly at every λ by following its piecewise linear path."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from regviz.arrays import Floats, Ints
from regviz.errors import InputError
from regviz.methods.gram import EPSILON, Gram, times

# Correlations and coefficients below this share of the largest are rounding error.
NOISE = 1e-13
MOST_KNOTS_PER_TERM = 100


@dataclass(frozen=True, eq=False)
class LassoSolution:
    """The (batch, knots, terms) ``corners`` of the paths, at ``knots`` that fall to zero.

    Methods that return no batch axis describe the first problem.
    """

    knots: Floats
    corners: Floats

    @classmethod
    def of(cls, gram: Gram) -> LassoSolution:
        return cls(*_follow_path(gram))

    def coef(self, lambdas: Floats) -> Floats:
        """(batch, λs, terms)."""
        lambdas = np.minimum(lambdas, self.knots[:, :1])
        below = np.maximum((self.knots[:, :, None] > lambdas[:, None, :]).sum(axis=1), 1)
        below += self.knots.shape[1] * np.arange(len(below))[:, None]
        high, low = self.knots.take(below - 1), self.knots.take(below)
        share = ((high - lambdas) / np.where(high > low, high - low, 1.0))[:, :, None]
        corners = self.corners.reshape(self.knots.size, -1)
        coef = corners.take(below - 1, axis=0)
        coef += share * (corners.take(below, axis=0) - coef)
        return coef

    def projected(self, z: Floats) -> LassoSolution:
        """The solution whose ``coef`` gives z·β, for z of shape (batch, rows, terms)."""
        return replace(self, corners=self.corners @ z.mT)

    def df(self, lambdas: Floats) -> Floats:
        """The rank of the active columns, which is their count: they are kept independent."""
        return (self.coef(lambdas)[0] != 0).sum(axis=1, dtype=float)

    @staticmethod
    def norm(coef: Floats) -> Floats:
        return np.abs(coef).sum(axis=-1)

    def budget(self, coef: Floats) -> Floats:
        return self.norm(coef)

    def events(self) -> list[tuple[float, int, bool]]:
        """(λ, term, whether it enters) for each change to the active set, as λ falls."""
        knots, corners = self.knots[0], self.corners[0]
        pieces = np.flatnonzero(knots[:-1] > knots[1:])
        active = (corners[pieces] != 0) | (corners[pieces + 1] != 0)
        changes = np.argwhere(np.diff(active, axis=0, prepend=False)).tolist()
        return [(knots[pieces[i]], term, active[i, term]) for i, term in changes]

    def lambda_at(self, shrinkage: Floats) -> Floats:
        budgets = np.maximum.accumulate(self.norm(self.corners[0]))
        return np.interp(shrinkage * budgets[-1], budgets, self.knots[0])


def lasso_grid(gram: Gram, count: int) -> Floats:
    """Up to the least λ that makes every coefficient of every problem zero."""
    xty = gram.xty
    top = 2 * np.abs(xty).max() or 1.0
    return top * np.logspace(-4 if gram.rows[0] > xty.shape[1] else -3, 0, count)


class _ActiveSet:
    """The terms in each problem's model, held in slots, with their signs and coefficients.

    ``root`` is a W with WᵀW = the inverse of their Gram matrix. An empty slot is all zeros.
    """

    def __init__(self, gram: Gram, terms: int) -> None:
        self.gram = gram
        self.room = np.minimum(gram.rows - 1, terms)
        shape = (len(gram.rows), max(int(self.room.max()), 1))
        self.problem = np.arange(shape[0])[:, None]
        self.term = np.zeros(shape, dtype=np.intp)
        self.sign, self.coef = np.zeros(shape), np.zeros(shape)
        self.root = np.zeros((*shape, shape[1]))
        self.count = np.zeros(shape[0], dtype=np.intp)
        self.used = 1
        self.terms = terms

    def solve(self, by_term: Floats) -> tuple[Floats, Floats]:
        """Wb and WᵀWb, by slot, where b is the active part of a (batch, terms) array."""
        root = self.root[:, : self.used, : self.used]
        half = times(root, by_term[self.problem, self.term[:, : self.used]])
        return half, times(root.mT, half)

    def by_term(self, by_slot: Floats) -> Floats:
        places = self.term[:, : self.used] + self.terms * self.problem
        size = len(places) * self.terms
        return np.bincount(places.ravel(), by_slot.ravel(), size).reshape(len(places), -1)

    def add(self, problems: Ints, term: Ints, sign: Floats) -> None:
        """Add a term to each of ``problems``, unless the active terms already span it."""
        column = self.gram.column(term)
        half, combination = self.solve(column)
        length = column[self.problem[:, 0], term]
        pivot = length - np.vecdot(half, half)
        rounding = 8 * EPSILON * length * (1 + np.vecdot(combination, combination))
        problems = problems[(pivot > rounding)[problems]]
        slot = (self.sign[problems] == 0).argmax(axis=1)
        size = 1 / np.sqrt(pivot[problems])
        self.root[problems, slot, : self.used] = combination[problems] * -size[:, None]
        self.root[problems, slot, slot] = size
        self.term[problems, slot], self.sign[problems, slot] = term[problems], sign[problems]
        self.count[problems] += 1
        self.used = max(self.used, self.count.max())

    def remove(self, problems: Ints, slot: Ints) -> None:
        """A reflection gathers the slot's column of W into one row, which is then dropped."""
        root, each = self.root[problems, : self.used, : self.used], np.arange(len(problems))
        normal = root[each, :, slot]
        normal[each, slot] += np.copysign(np.sqrt(np.vecdot(normal, normal)), normal[each, slot])
        image = times(root.mT, normal) * (2 / np.vecdot(normal, normal))[:, None]
        root -= normal[:, :, None] * image[:, None, :]
        root[each, slot] = root[each, :, slot] = 0.0
        self.root[problems, : self.used, : self.used] = root
        self.sign[problems, slot] = self.coef[problems, slot] = 0.0
        self.count[problems] -= 1


def _follow_path(gram: Gram) -> tuple[Floats, Floats]:
    """The knots and corners of every problem in the batch.

    Each round aims at least squares on the active terms, which is where the present piece would
    end at λ = 0, and stops short where a term's correlation with the residual reaches λ/2 or a
    coefficient reaches zero. The aim comes from the actual correlations, so errors die away.
    """
    correlation = gram.xty.copy()
    batch, terms = correlation.shape
    each, active = np.arange(batch), _ActiveSet(gram, terms)
    level = np.abs(correlation).max(axis=1)
    noise = NOISE * level[:, None] + np.finfo(float).tiny
    # Waiting terms may enter: they are neither active nor known to be spanned by the active ones.
    waiting = np.ones((batch, terms), dtype=bool)
    newest = np.full(batch, -1)
    knots, corners = [], []
    for _ in range(MOST_KNOTS_PER_TERM * active.term.shape[1]):
        coef, sign = active.coef[:, : active.used], active.sign[:, : active.used]
        move = active.solve(correlation)[1]
        fall = gram.times(active.by_term(move))
        end = correlation - fall

        # Each event's place on the piece, as the share of the present λ that is left by then.
        overshoot = np.abs(end)
        gap = np.maximum(level[:, None] - np.sign(end) * correlation, 0)
        entries = (waiting & (overshoot > noise)) * overshoot / np.maximum(gap + overshoot, noise)
        wrong_side = np.maximum(-sign * (coef + move), 0)
        exits = wrong_side / np.where(wrong_side > 0, wrong_side + np.abs(coef), 1.0)
        term, slot = entries.argmax(axis=1), exits.argmax(axis=1)
        entry, leave = entries[each, term] * (active.count < active.room), exits[each, slot]
        left = np.maximum(entry, leave) * (level > noise[:, 0])

        step = (1 - left)[:, None]
        coef += step * move
        correlation -= step * fall
        level = level * left
        size = sign * coef
        coef[size <= NOISE * size.max(axis=1, keepdims=True)] = 0.0

        leaving = np.flatnonzero((left > 0) & (leave >= entry))
        if len(leaving):
            leaver = active.term[leaving, slot[leaving]]
            active.remove(leaving, slot[leaving])
            # Only rounding makes a term leave as it enters; freeing it could go round for ever.
            freed = leaving[(leaver != newest[leaving]) | (left[leaving] < 1)]
            waiting[freed] = active.by_term(np.abs(sign))[freed] == 0
        knots.append(2 * level)
        corners.append(active.by_term(coef))
        if len(knots) > 1 and not left.any():
            return np.stack(knots, axis=1), np.stack(corners, axis=1)
        entering = np.flatnonzero((left > 0) & (leave < entry))
        newest[:] = -1
        if len(entering):
            active.add(entering, term, np.sign(end[each, term]))
            newest[entering] = term[entering]
            waiting[entering, term[entering]] = False
    raise InputError("The lasso path does not settle. Drop predictors that nearly repeat others.")
