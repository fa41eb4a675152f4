"""Newton's method, arranged to compute few Hessians and to compute them on few rows.

1. Start from a fit to a sample of the rows, and use the sample's Hessian.
2. Keep a Hessian for several steps, correcting it from the gradients seen (BFGS).
3. Stop only when a fresh Hessian shows that the optimum is close.

A misleading sample costs time but not accuracy: every gradient uses all the rows, and
since each row adds curvature, the sample's curvature is a floor under the true one.
"""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
from scipy.linalg.blas import dtrsv
from scipy.linalg.lapack import dlange, dpocon, dpotrf

from lrlib.analysis.solver.problem import Problem
from lrlib.core.arrays import Array, Derivative

type History = list[tuple[Array, Array]]
FLAT = 1e-11  # Curvature below this, in standardized units, may be only rounding.
FIRM = 1e-7  # Above this, not even float32's rounding could be behind it.
RIDGES = (0, *np.geomspace(1e-14, 1, 8))
MANY = 100  # columns
SETTLED = 0.1  # Newton steps on separable classes always move some score by about 1.


def cholesky(H: Array) -> Array | None:
    """SciPy's is quicker to call, but a large H wakes threads that stall NumPy's."""
    if len(H) <= 32:
        factor, failed = dpotrf(H)
        return None if failed else factor
    with suppress(np.linalg.LinAlgError):
        return np.asarray(np.linalg.cholesky(H).T)
    return None


class Curvature:
    """A Hessian, factored so that it can turn a gradient into a step."""

    def __init__(self, H: Array) -> None:
        for ridge in RIDGES:  # a ridge only if H is singular
            lifted = H + np.diag(ridge * (np.diag(H) + 1e-30)) if ridge else H
            if (factor := cholesky(lifted)) is not None:
                self.factor = factor
                break
        self.H, self.ridge = H, ridge

    @property
    def firmness(self) -> float:
        """About the gentlest curvature, over the sharpest if that is above 1."""
        size = max(dlange("1", self.H), 1)
        return 0.0 if self.ridge else float(dpocon(self.factor, size)[0])

    def solve(self, slope: Array, history: History) -> Array:
        """H⁻¹ slope, with H corrected by the history."""

        def plain(slope: Array) -> Array:
            jump: Array = dtrsv(self.factor, dtrsv(self.factor, slope, trans=1))
            if history:  # match H's overall size to the curvature last seen
                half = dtrsv(self.factor, history[-1][1], trans=1)
                jump /= half.dot(half)
            return jump

        return corrected(plain, slope, history)


def corrected(solve: Derivative, slope: Array, history: History) -> Array:
    """What `solve` would give, if its Hessian agreed with the history: L-BFGS."""
    shares = []
    for move, change in reversed(history):
        shares.append(move.dot(slope))
        slope = slope - shares[-1] * change
    jump = solve(slope)
    for (move, change), share in zip(history, reversed(shares), strict=True):
        jump += (share - change.dot(jump)) * move
    return jump


def remember(history: History, move: Array, change: Array) -> None:
    """Add a move and the change of gradient that it made, if the loss curved upward."""
    if (bend := move.dot(change)) > 1e-100:
        history.append((move / bend**0.5, change / bend**0.5))


@dataclass(frozen=True)
class Solution:
    """`converged`: the optimum is near. A `firmness` over FLAT: it is the only one."""

    theta: Array
    steps: int
    converged: bool
    firmness: float


class Walker:
    """A point, with its gradient and scores, that only moves downhill."""

    def __init__(self, problem: Problem, theta: Array) -> None:
        self.problem, self.theta, self.steps = problem, theta, 0
        self.z, self.next_z = np.empty((2, problem.shape[0], len(problem.y)))
        self.slope = problem.gradient(theta, self.z)

    def step(self, jump: Array) -> tuple[Array, Array]:
        """Take the jump, halved until it is sure to help. Return what changed."""
        for _ in range(200):
            slope = self.problem.gradient(self.theta - jump, self.next_z)
            # Still downhill on landing means lower, as the loss is convex.
            if (overshoot := -float(slope.dot(jump))) <= 0 or self.lower(
                jump, overshoot
            ):
                break
            jump = jump / 2
        change = slope - self.slope
        self.theta, self.slope, self.steps = self.theta - jump, slope, self.steps + 1
        self.z, self.next_z = self.next_z, self.z
        return -jump, change

    def lower(self, jump: Array, overshoot: float) -> bool:
        """Whether a jump that landed on an upward slope still gained enough."""
        gain, moved = self.slope.dot(jump), self.next_z - self.z
        if overshoot < 0.4 * gain and max(moved.max(), -moved.min()) < 1:
            return True  # no score moved far enough to change the curvature much
        if overshoot > 0.8 * gain:
            return False
        after = self.problem.loss(self.theta - jump, self.next_z)
        return bool(after < self.problem.loss(self.theta, self.z) - 0.05 * gain)

    def coast(
        self, curvature: Curvature, jump: Array, goal: float, steps: int, pace: int = 0
    ) -> None:
        """Step on one Hessian while the gain left is over goal and falls by `pace`."""
        history: History = []
        for taken in range(steps):
            before = self.slope.dot(jump)
            remember(history, *self.step(jump))
            if taken == steps - 1:
                break
            jump = curvature.solve(self.slope, history)
            left = self.slope.dot(jump)
            if left <= goal or (taken > 3 and pace * left > before):
                break


def sample_of(problem: Problem) -> tuple[Problem, float] | None:
    """A sample that keeps rare classes whole, and the most rows that one stands for."""
    m, size = len(problem.y), max(15 * problem.shape[1], 400 * problem.classes)
    size = max(size, m // 20)
    if m < 4 * size:
        return None
    rng = np.random.default_rng(0)
    rows, stretch = [], np.ones(problem.classes)
    for k in range(problem.classes):
        members = np.flatnonzero(problem.y == k)
        stretch[k] = gap = max(1, len(members) * problem.classes // size)
        starts = np.arange(0, len(members) - gap + 1, gap)  # one row from each stretch
        rows.append(members[starts + rng.integers(gap, size=len(starts))])
    chosen = np.concatenate(rows)
    return problem.subset(chosen, stretch[problem.y[chosen]]), float(stretch.max())


def rough_fit(sample: Problem, steps: int) -> Array:
    """Near a sample's optimum. A little penalty is added, in case it is separable."""
    each, rough = sample.total / len(sample.y), 1 / len(sample.y)
    tamed = replace(sample, l2=sample.l2 + 0.1 * each * sample.scale**2)
    return fast_newton(tamed, rough, steps, give_up=rough).theta


def sketch(problem: Problem, sample: Problem, steps: int) -> tuple[Array, Array]:
    """A start and a Hessian that are nearly right if the columns are uncorrelated.

    The best weights then point along the first gradient. So fit only that direction
    and the intercept, and give every other direction the intercept's curvature.
    """
    K, p = problem.shape
    slopes = problem.gradient(problem.start()).reshape(K, p)
    basis = np.linalg.qr(np.vstack([np.eye(1, p), slopes]).T)[0]
    basis[0, 0] = 1
    turn = basis[1:, 1:] / sample.scale[:, None]
    features, l2 = sample.X @ turn - sample.centre @ turn, sample.l2 @ turn**2
    small = replace(sample, X=features, l2=l2, centre=np.zeros(K), scale=np.ones(K))
    theta = rough_fit(small, steps)
    known, lift = replace(small, l2=0 * l2).hessian(theta), np.kron(np.eye(K), basis)
    elsewhere = np.kron(known[:: K + 1, :: K + 1], np.eye(p) - basis @ basis.T)
    return lift @ theta, lift @ known @ lift.T + elsewhere + np.diag(problem.pull)


def first_guess(problem: Problem, source: Problem, goal: float, steps: int) -> Walker:
    """Get near the optimum cheaply."""
    if source is problem:
        return Walker(problem, problem.start())
    if problem.shape[1] <= max(MANY, 4 * problem.classes) or not problem.intercept:
        return Walker(problem, rough_fit(source, steps))
    theta, H = sketch(problem, source, steps)  # a true Hessian would cost many steps
    walker, curvature = Walker(problem, theta), Curvature(H)
    jump = curvature.solve(walker.slope, [])
    walker.coast(curvature, jump, goal / 4, min(steps, 20), pace=3)
    return walker


def fast_newton(problem: Problem, goal: float, steps: int, give_up: float) -> Solution:
    """Go on until gradient @ H⁻¹ @ gradient, twice the gain left, is below goal.

    The scores must settle too, unless that gain falls below `give_up` first, or
    the loss turns out to be flat. A `give_up` of 0 presses on in both cases.
    """
    source, stretch = sample_of(problem) or (problem, 1.0)
    walker, rounds = first_guess(problem, source, goal / stretch, steps), 0
    while True:
        curvature = Curvature(source.hessian(walker.theta))
        jump = curvature.solve(walker.slope, [])
        gain = float(stretch * walker.slope @ jump)
        close = gain <= goal
        settled = close and bool(stretch * np.abs(source.scores(jump)).max() < SETTLED)
        sampled = source is not problem
        flat = (firmness := curvature.firmness) <= FLAT
        if sampled and (flat or (rounds > 2 and not settled)):
            source, stretch = problem, 1.0
            continue
        hopeless = give_up > 0 and not sampled and (flat or gain < give_up)
        if settled or hopeless or walker.steps >= steps:
            theta = walker.theta - jump * close
            return Solution(theta, walker.steps, settled, firmness * settled)
        worth = 4 + len(jump) // 20 + 5 * sampled  # steps per Hessian
        allowed = min(worth, steps - walker.steps)
        walker.coast(curvature, jump, goal / stretch / 2, allowed)
        rounds += 1
