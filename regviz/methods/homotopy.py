"""Following the lasso's piecewise linear path from knot to knot, for a batch of problems."""

import numpy as np

from regviz.arrays import Floats, Ints, Mask
from regviz.errors import InputError
from regviz.methods.gram import EPSILON, Gram, times

# Correlations and coefficients below this share of the largest are rounding error.
NOISE = 1e-13
TIE = 1e-11
# With less of a new term's sum of squares unexplained than this, the updates need more care.
DELICATE = 1e-5
# The least unexplained share that lets a term in. Early on, a near twin merely displaces the other
# one. Below LATE × the first knot the two would stay together, which takes more digits.
LEAST_TO_SWAP, LEAST_TO_STAY, LATE = 16 * EPSILON, 10_000 * EPSILON, 5e-7
MOST_KNOTS_PER_TERM = 100
TINY = float(np.finfo(float).tiny)


class _ActiveSet:
    """The terms in each problem's model, held in slots, with their signs and coefficients.

    ``root`` is a W with WᵀW = the inverse of their Gram matrix. An empty slot is all zeros.
    """

    def __init__(self, gram: Gram, terms: int) -> None:
        self.gram = gram
        self.room = np.minimum(gram.rows - 1, terms)
        shape = (len(gram.rows), max(int(self.room.max()), 1))
        # Where each slot's term lies in a flattened (batch, terms) array.
        self.start = terms * np.arange(shape[0])
        self.place = self.start[:, None].repeat(shape[1], axis=1)
        self.sign, self.coef = np.zeros(shape), np.zeros(shape)
        self.root = np.zeros((*shape, shape[1]))
        self.images = np.zeros((*shape, gram.image_size))
        self.count = np.zeros(shape[0], dtype=np.intp)
        self.used, self.delicate = 1, False

    def solve(self, by_slot: Floats) -> Floats:
        root = self.root[:, : self.used, : self.used]
        return times(root.mT, times(root, by_slot))

    def correlate(self, by_slot: Floats) -> Floats:
        """ZᵀZβ by term, for β by slot."""
        return self.gram.correlate(times(self.images[:, : self.used].mT, by_slot))

    def times(self, by_slot: Floats) -> Floats:
        """ZᵀZβ by slot."""
        return self.correlate(by_slot).take(self.place[:, : self.used])

    def add(self, wanted: Mask, term: Ints, sign: Floats, least: Floats) -> None:
        """Add a term to each ``wanted`` problem, unless its active terms already span it."""
        image = self.gram.image(term)
        products = self.gram.inner(self.images[:, : self.used], term, image)
        length = self.gram.inner(image[:, None], term, image)[:, 0]
        combination = self.solve(products)
        pivot = length - np.vecdot(products, combination)
        self.delicate = self.delicate or bool((wanted & (pivot < DELICATE * length)).any())
        if self.delicate:
            # Orthogonalising twice keeps the errors in W from feeding on each other.
            combination += self.solve(products - self.times(combination))
            pivot = length - np.vecdot(2 * products - self.times(combination), combination)
        rounding = least * length * (1 + np.vecdot(combination, combination))
        (problems,) = (wanted & (pivot > rounding)).nonzero()
        size = pivot[problems] ** -0.5
        slot = (self.sign == 0).argmax(axis=1)[problems]
        self.root[problems, slot, : self.used] = combination[problems] * -size[:, None]
        self.root[problems, slot, slot] = size
        self.images[problems, slot] = image[problems]
        self.place[problems, slot] = (self.start + term)[problems]
        self.sign[problems, slot] = sign[problems]
        self.count[problems] += 1
        self.used = max(self.used, int(self.count.max()))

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


def follow_path(gram: Gram) -> tuple[Floats, Floats]:
    """The knots and corners of every problem in the batch.

    Each round aims at least squares on the active terms, which is where the present piece would
    end at λ = 0, and stops short where a term's correlation with the residual reaches λ/2 or a
    coefficient reaches zero. The aim comes from the actual correlations, so errors die away.
    """
    correlation = gram.xty.copy()
    batch, terms = correlation.shape
    each, active = np.arange(batch), _ActiveSet(gram, terms)
    level = np.abs(correlation).max(axis=1)
    noise, late = NOISE * level + TINY, LATE * level
    # Waiting terms may enter: they are neither active nor known to be spanned by the active ones.
    waiting = np.ones((batch, terms), dtype=bool)
    newest = np.full(batch, -1)
    knots, places, values = [], [], []
    for _ in range(MOST_KNOTS_PER_TERM * active.place.shape[1]):
        place = active.place[:, : active.used]
        coef, sign = active.coef[:, : active.used], active.sign[:, : active.used]
        move = active.solve(correlation.take(place))
        fall = active.correlate(move)
        end = correlation - fall

        # Each event's place on the piece, as the share of the present λ that is left by then.
        side, overshoot = np.sign(end), np.abs(end)
        entries = overshoot / (np.maximum(level[:, None] - side * correlation, TINY) + overshoot)
        entries *= waiting & (overshoot > noise[:, None])
        wrong_side = np.maximum(-sign * (coef + move), 0)
        exits = wrong_side / np.maximum(wrong_side + np.abs(coef), TINY)
        # Of terms tied but for rounding the first enters, whatever the units or the row order.
        term = (entries >= (1 - TIE) * entries.max(axis=1, keepdims=True)).argmax(axis=1)
        slot = exits.argmax(axis=1)
        chosen = active.start + term
        entry, leave = entries.take(chosen) * (active.count < active.room), exits[each, slot]
        left = np.maximum(entry, leave) * (level > noise)

        step = (1 - left)[:, None]
        coef += step * move
        correlation -= step * fall
        level = level * left
        size = sign * coef
        coef[size <= NOISE * size.max(axis=1, keepdims=True)] = 0.0

        moving = left > 0
        entering = moving & (leave < entry)
        (leaving,) = (moving ^ entering).nonzero()
        if len(leaving):
            active.remove(leaving, slot[leaving])
            # Only rounding makes a term leave as it enters; freeing it could go round for ever.
            waiting[leaving[((place[each, slot] != newest) | (left < 1))[leaving]]] = True
            waiting.put(place[sign != 0], False)
        knots.append(2 * level)
        places.append(place.copy())
        values.append(coef.copy())
        if len(knots) > 1 and not moving.any():
            return np.array(knots).T.copy(), _spread_out(places, values, terms)
        least = np.where(level > late, LEAST_TO_SWAP, LEAST_TO_STAY)
        active.add(entering, term, side.take(chosen), least)
        newest = np.where(entering, chosen, -1)
        waiting.put(chosen[entering], False)
    raise InputError("The lasso path does not settle. Drop predictors that nearly repeat others.")


def _spread_out(places: list[Ints], values: list[Floats], terms: int) -> Floats:
    """The (batch, knots, terms) corners, from each knot's places and values by slot."""
    knot = np.repeat(np.arange(len(places)), [place.shape[1] for place in places])
    place, value = np.hstack(places), np.hstack(values)
    problem, column = value.nonzero()
    corners = np.zeros((len(value), len(places), terms))
    corners[problem, knot[column], place[problem, column] % terms] = value[problem, column]
    return corners
