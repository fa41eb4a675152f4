"""Firth's estimate, which is finite even when the classes are separated.

It maximises the log-likelihood plus half the log of the Hessian's determinant (Firth,
1993, Biometrika 80). That term falls without limit as the weights run away.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from lrlib.analysis.solver.fast_newton import (
    Curvature,
    History,
    corrected,
    fast_newton,
    remember,
)
from lrlib.analysis.solver.problem import Problem, probabilities, slices
from lrlib.core.arrays import Array

STEPS = 300
SMALL = 50_000  # numbers in X
SEARCHES = 24


@dataclass(frozen=True)
class Point:
    """The summed loss at theta, its gradient, and a square root of the covariance."""

    theta: Array
    loss: float
    slope: Array
    root: Array


def penalty_slope(problem: Problem, theta: Array, covariance: Array) -> Array:
    """The gradient of half the log-determinant."""
    K, p = problem.shape
    wide = covariance.reshape(K, p, K, p).transpose(1, 0, 2, 3).reshape(p, -1)
    slope = np.zeros((K, p))
    for rows in slices(len(problem.y), 4 * K * K * p, least=64):
        x = problem.design(rows)
        h = probabilities(theta.reshape(K, p) @ x.T)
        # V holds the variances and covariances of each row's scores.
        V = np.einsum("ijkp,ip->jki", (x @ wide).reshape(-1, K, K, p), x)
        own, mixed = np.einsum("kki->ki", V), np.einsum("jki,ki->ji", V, h)
        lever = h * (own - 2 * mixed)
        lever *= 1 if problem.weights is None else problem.weights[rows]
        slope += (lever - h * lever.sum(axis=0)) @ x / 2
    return slope.ravel()


@np.errstate(over="ignore", invalid="ignore")  # a wild step is seen by its loss
def measure(problem: Problem, theta: Array, firth: bool) -> Point:
    factor = Curvature(problem.hessian(theta) * problem.total).factor
    root = np.asarray(np.linalg.inv(factor))
    scores = np.empty((problem.shape[0], len(problem.y)))
    slope = problem.total * problem.gradient(theta, scores)
    loss = problem.total * problem.loss(theta, scores)
    if firth:
        loss += np.log(np.diag(root)).sum()
        slope -= penalty_slope(problem, theta, root @ root.T)
    return Point(theta, loss, slope, root)


def settle(
    problem: Problem, theta: Array, firth: bool, tol: float, held: Array | None = None
) -> Point | None:
    """A minimum within tol standard errors, or None if the search gets lost.

    `held @ theta` is kept as it is. The steps are Newton's for the plain loss,
    corrected for the penalty by what the last few have shown.
    """
    point = measure(problem, theta, firth)
    history: History = []
    for _ in range(STEPS):
        ways = point.root
        if held is not None:
            across = held @ ways / np.linalg.norm(held @ ways)
            ways = ways - np.outer(ways @ across, across)
        if not (distance := np.linalg.norm(point.slope @ ways)) > tol:
            return point if np.isfinite(distance) else None
        jump = corrected(partial(np.dot, ways @ ways.T), point.slope, history[-6:])
        rounding = 1e-13 * (abs(point.loss) + 1)
        for _ in range(30):
            ahead = measure(problem, point.theta - jump, firth)
            if ahead.loss <= point.loss - 0.1 * (point.slope @ jump) + rounding:
                break
            jump, history = jump / 2, history[-1:]
        else:
            return point if distance < 1e-3 else None
        remember(history, -jump, ahead.slope - point.slope)
        point = ahead
    return point if distance < 1e-3 else None


def rough(problem: Problem) -> Array:
    """A start. Where the classes are separated, it stops well short of infinity."""
    return fast_newton(problem, 1e-3 / problem.total, 100, 1 / problem.total).theta


def other_starts(problem: Problem, peak: Point) -> Iterator[Array]:
    """Places from which a search may climb a different peak.

    Peaks differ in which few rows the fit stays unsure of. Firth's penalty can only
    outvote the data like that if some row has a great say, or leverage.
    """
    if problem.X.size >= SMALL:
        return
    yield problem.start()
    K, p = problem.shape
    x, h = problem.design(slice(None)), probabilities(problem.scores(peak.theta))
    spread = np.sum((x @ peak.root.reshape(K, p, -1)) ** 2, axis=2)
    if (h * (1 - h) * spread).max() > 0.25 and K * p <= 30:
        yield from (peak.theta * factor for factor in (0.4, 2, 4, 10))
        for draw in np.random.default_rng(0).normal(size=(SEARCHES, K * p)):
            yield (peak.theta + peak.root @ draw) * np.exp(abs(draw[0]))


def firth_peaks(
    problem: Problem, tol: float, start: Array | None = None
) -> list[Point]:
    """The peaks found, highest first. That one is within about tol standard errors."""
    begin = rough(problem) if start is None or problem.X.size < SMALL else start
    peak = settle(problem, begin, True, tol) or settle(
        problem, problem.start(), True, tol
    )
    if peak is None:
        raise ValueError(
            "Firth's estimate did not settle. Look for extreme values in X."
        )
    peaks = [peak]
    for theta in other_starts(problem, peak):
        other = settle(problem, theta, True, 1e-3)
        if other and all(abs(other.loss - known.loss) > 1e-4 for known in peaks):
            peaks.append(settle(problem, other.theta, True, tol) or other)
    return sorted(peaks, key=lambda point: point.loss)
