"""Exercises of lesson 10."""

from typing import Any

import numpy as np
from numpy.random import Generator

from lrlib.classroom.checker.exercise import Exercise, Function
from lrlib.classroom.exercises.lesson05_descent import DESCENT, bowl, walk
from lrlib.classroom.exercises.shared import (
    FITTERS,
    OUTLIER,
    PROBLEM,
    fitted,
    overlapping,
    problem,
)
from lrlib.core.arrays import Array
from lrlib.core.binary import gradient, hessian
from lrlib.core.features import add_intercept
from lrlib.core.steps import batches, minibatch_steps


def roll(slope: Function, start: Array, alpha: float, steps: int, beta: float) -> Array:
    points = minibatch_steps(
        lambda t, _: slope(t), start, alpha, batches(1, 1, steps), beta
    )
    return [start, *points][-1]


def jump(theta: Array, X: Array, y: Array) -> Any:
    return np.linalg.solve(hessian(theta, X), gradient(theta, X, y))


def unscaled(rng: Generator) -> tuple[Array, Array, Array]:
    rows, y = overlapping(rng)
    X = add_intercept(rows * rng.uniform(1, 20, rows.shape[1]) + 50)
    return X, y, np.zeros(X.shape[1])


TWO_GROUPS = {"X": [[1.0, 0.0]] * 4 + [[1.0, 1.0]] * 4, "y": [0, 0, 0, 1, 0, 1, 1, 1]}
STEEP = add_intercept(np.linspace(-1, 1, 400))  # nearly separated: it takes many steps

EXERCISES = [
    Exercise(
        "momentum",
        roll,
        {**DESCENT.example, "beta": 0.75},
        lambda rng: [*bowl(rng), round(rng.uniform(0.3, 0.9), 2)],
        {
            "rolls_up": lambda g, t, a, n, b: roll(lambda u: -g(u), t, a, n, b),
            "old_velocity": lambda g, t, a, n, b: roll(g, t, a, n - 1, b),
            "no_memory": lambda g, t, a, n, b: walk(g, t, a, n),
            "damped": lambda g, t, a, n, b: roll(g, t, a * (1 - b), n, b),
        },
        barred=FITTERS,
    ),
    Exercise(
        "newton_step",
        lambda t, X, y: t - jump(t, X, y),
        PROBLEM,
        problem,
        {
            "uphill": lambda t, X, y: t + jump(t, X, y),
            "times_hessian": lambda t, X, y: t - hessian(t, X) @ gradient(t, X, y),
            "over_hessian": lambda t, X, y: t - gradient(t, X, y) / hessian(t, X),
            "reciprocal": lambda t, X, y: t - (1 / hessian(t, X)) @ gradient(t, X, y),
            "move_alone": lambda t, X, y: -jump(t, X, y),
        },
        barred=FITTERS,
    ),
    Exercise(
        "newton_fit",
        lambda X, y, start: fitted(X, y),
        TWO_GROUPS | {"start": [0.0, 0.0]},
        unscaled,
        {"one_step": lambda X, y, start: start - jump(start, X, y)},
        edges=[
            *(TWO_GROUPS | {"start": start} for start in ([3.0, 3.0], [-5.0, 1.0])),
            {"X": STEEP, "y": [0] * 199 + [1, 0] + [1] * 199, "start": [0.0, 0.0]},
            {"X": add_intercept(OUTLIER[0]), "y": OUTLIER[1], "start": [0.0, 0.0]},
        ],
        symptoms={
            "ran_away": lambda theta, *_: np.abs(theta).max() > 1e3,
            "not_level": lambda *_: True,
        },
        slack=1e-4,
        barred=FITTERS,
        rounds=6,
    ),
]

WORDS = {
    "rolls_up": "This climbs, so one sign is flipped. The gradient is subtracted from "
    "the velocity, and the velocity is then added to theta.",
    "old_velocity": "This is where theta is one step before the end. Either the loop "
    "is one pass short, or theta moves before the velocity is updated.",
    "one_step": "This is where theta is after one step. Keep going.",
    "ran_away": "theta has run far away. Halve a step until it lowers the loss.",
    "not_level": "The gradient is not yet zero at this theta.",
    "no_memory": "This is plain descent. Is the velocity reset inside the loop?",
    "damped": "The gradient is scaled by 1 - beta. Some books do that; we do not.",
    "times_hessian": "This multiplies by the Hessian. Solve with it instead.",
    "over_hessian": "A matrix cannot be divided by with /. Use np.linalg.solve.",
    "reciprocal": "1 / H inverts each entry, not the matrix. Use np.linalg.solve.",
}
