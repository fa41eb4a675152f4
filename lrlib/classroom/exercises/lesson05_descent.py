"""Exercises of lesson 05."""

import math

import numpy as np
from numpy.random import Generator

from lrlib.classroom.checker.exercise import Exercise, Function, Given
from lrlib.classroom.exercises.shared import (
    BALANCED,
    FITTERS,
    PROBLEM,
    at_zero,
    fitted,
    overlapping,
    problem,
    table,
)
from lrlib.core.arrays import Array
from lrlib.core.binary import gradient, mean_loss
from lrlib.core.features import add_intercept, standardize
from lrlib.core.runs import gradient_descent


def walk(slope: Function, start: Array, alpha: float, steps: int) -> Array:
    return gradient_descent(lambda _: 0.0, slope, start, alpha, steps, tol=0).theta


def bowl(rng: Generator) -> tuple[Given, Array, float, int]:
    start, low = rng.uniform(-3, 3, (2, rng.integers(2, 5))).round(1)
    slope = Given(f"np.tanh(t - {low.tolist()})", lambda t: np.tanh(t - low))
    return slope, start, round(rng.uniform(0.05, 0.6), 2), int(rng.integers(2, 9))


def two_tables(rng: Generator) -> tuple[Array, Array]:
    rows = table(rng)
    rows = rows * rng.uniform(1, 9, rows.shape[1]) + rng.uniform(-9, 9, rows.shape[1])
    return rows[3:], rows[:3]


def fit(features: Array, y: Array) -> Array:
    return fitted(add_intercept(features), y)


def worse_than_zero(theta: Array, features: Array, y: Array) -> bool:
    finite = np.isfinite(theta).all()
    return not finite or mean_loss(theta, add_intercept(features), y) > math.log(2)


steep = overlapping(np.random.default_rng(4), n=2, signal=4)  # as the tumours are
FIT = Exercise(
    "fit",
    fit,
    {"features": [[-1.0]] * 5 + [[1.0]] * 5, "y": [0, 0, 0, 0, 1, 0, 0, 1, 1, 1]},
    overlapping,
    {
        "no_ones": fitted,
        "intercept_last": lambda features, y: np.roll(fit(features, y), -1),
        "no_sigmoid": lambda x, y: np.linalg.lstsq(add_intercept(x), y)[0],
        "still_zero": lambda features, y: np.zeros(features.shape[1] + 1),
    },
    edges=[
        *({"features": BALANCED[0] * way, "y": BALANCED[1]} for way in (1, -1)),
        {"features": steep[0], "y": steep[1]},
    ],
    symptoms={
        "stops_at_once": at_zero,
        "climbs": worse_than_zero,
        "not_level": lambda *_: True,
    },
    slack=2e-3,
    barred=["lrlib.core", *FITTERS],
    rounds=4,
)

STANDARDIZE = Exercise(
    "standardize",
    standardize,
    {
        "train": [[1.0, 10.0], [3.0, 50.0]],
        "new": [[2.0, 70.0], [5.0, 20.0], [0.0, 0.0]],
    },
    two_tables,
    {
        "from_new": lambda old, new: (new - new.mean(axis=0)) / new.std(axis=0),
        "leak": lambda old, new: standardize(np.vstack([old, new]), new),
        "no_axis": lambda old, new: (new - old.mean()) / old.std(),
        "new_std": lambda old, new: (new - old.mean(axis=0)) / new.std(axis=0),
        "new_mean": lambda old, new: (new - new.mean(axis=0)) / old.std(axis=0),
        "uncentred": lambda old, new: new / old.std(axis=0),
        "unscaled": lambda old, new: new - old.mean(axis=0),
        "variance": lambda old, new: standardize(old, new) / old.std(axis=0),
        "brackets": lambda old, new: new - old.mean(axis=0) / old.std(axis=0),
        "ddof": lambda old, new: (new - old.mean(axis=0)) / old.std(axis=0, ddof=1),
        "scales_train": lambda t, new: standardize(t, t),
    },
    edges=[{"train": [[1.0], [2.0], [6.0]], "new": [[4.0]]}],
    barred=["lrlib.core.features.standardize"],
)

DESCENT = Exercise(
    "descent",
    walk,
    {
        "slope_at": Given("2 * t", lambda t: 2 * t),
        "start": [8.0, -16.0],
        "alpha": 0.25,
        "steps": 3,
    },
    bowl,
    {
        "uphill": lambda g, t, alpha, n: walk(lambda u: -g(u), t, alpha, n),
        "no_alpha": lambda g, t, alpha, n: walk(g, t, 1, n),
        "stale": lambda g, t, alpha, n: t - n * alpha * g(t),
        "one_step": lambda g, t, alpha, n: walk(g, t, alpha, 1),
        "step_too_few": lambda g, t, alpha, n: walk(g, t, alpha, n - 1),
        "step_too_many": lambda g, t, alpha, n: walk(g, t, alpha, n + 1),
        "dropped": lambda g, t, alpha, n: t,
    },
    barred=FITTERS,
)

EXERCISES = [
    Exercise(
        "step",
        lambda t, X, y, alpha: t - alpha * gradient(t, X, y),
        PROBLEM | {"alpha": 0.1},
        lambda rng: [*problem(rng), rng.uniform(0.1, 3)],
        {
            "uphill": lambda t, X, y, alpha: t + alpha * gradient(t, X, y),
            "no_alpha": lambda t, X, y, alpha: t - gradient(t, X, y),
            "move_alone": lambda t, X, y, alpha: -alpha * gradient(t, X, y),
            "m_twice": lambda t, X, y, alpha: t - alpha * gradient(t, X, y) / len(y),
        },
    ),
    DESCENT,
    FIT,
    STANDARDIZE,
]

WORDS = {
    "from_new": "The mean and spread come from the new rows. Take both from train.",
    "leak": "The new rows leak into the mean and spread. Take both from train alone.",
    "no_axis": "All columns share one mean and spread. Use axis=0 to get one for each.",
    "new_std": "The spread comes from the new rows. Take it from train, like the mean.",
    "new_mean": "The mean comes from the new rows. "
    "Take it from train, like the spread.",
    "uncentred": "The mean is not subtracted.",
    "unscaled": "The columns are centred but not divided by their spread.",
    "variance": "This divides by the variance. Use its square root, .std.",
    "brackets": "The brackets round the subtraction are missing.",
    "ddof": "This spread divides by m - 1. "
    "Here it is NumPy's .std, which divides by m.",
    "scales_train": "This rescales train. Return the new rows.",
    "stale": "The gradient is measured only at the start. Measure it at each step.",
    "one_step": "Only one step counts. "
    "Is `return` inside the loop, or theta not reused?",
    "no_ones": "There is no intercept. Put a column of ones in front of the features.",
    "intercept_last": "The fit is right, but the intercept should come first.",
    "no_sigmoid": "This is the least-squares line. The error is σ(z) - y, not z - y.",
    "still_zero": "theta is still zero. Does the loop run, and is its result kept?",
    "climbs": "This theta has a higher loss than theta = 0. Check the signs of the "
    "gradient and the update, and then try a smaller learning rate.",
    "not_level": "This beats theta = 0, but the true gradient here is not zero. Print "
    "your own at the end. If that is not tiny, descent has not settled: it needs more "
    "steps, another learning rate or a smaller tolerance. If it is tiny, check its "
    "formula.",
    "dropped": "The start comes back unchanged. The steps' result is dropped.",
    "m_twice": "The gradient is already a mean. Do not divide by m again.",
}
