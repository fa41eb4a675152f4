"""Exercises of lesson 07."""

import numpy as np
from numpy.random import Generator

from lrlib.classroom.checker.exercise import Exercise
from lrlib.classroom.exercises.shared import (
    BALANCED,
    PROBLEM,
    at_zero,
    fitted,
    problem,
    table,
)
from lrlib.core.arrays import Array, Integers
from lrlib.core.binary import gradient, sigmoid
from lrlib.core.features import add_intercept, standardize
from lrlib.core.fitting import Objective


def penalised(theta: Array, X: Array, y: Array, l2: float) -> Array:
    return Objective(X, y, l2).gradient(theta)


def models(X: Array, y: Array, l2: float) -> Array:
    return np.array([fitted(X, 1.0 * (y == k), l2) for k in np.unique(y)])


def several_classes(rng: Generator) -> tuple[Array, Integers, float]:
    """Standardized rows, on which any learning rate up to 2 is safe."""
    rows = rng.normal(size=(rng.integers(12, 15), rng.integers(1, 4)))
    y = rng.permutation(len(rows)) % rng.integers(3, 6)
    return add_intercept(standardize(rows, rows)), y, float(rng.choice([0.5, 1, 2]))


EXERCISES = [
    Exercise(
        "penalised_gradient",
        penalised,
        PROBLEM | {"l2": 3.0},
        lambda rng: [*problem(rng), rng.uniform(0.5, 5)],
        {
            "intercept": lambda t, X, y, l2: gradient(t, X, y) + l2 * t / len(y),
            "no_m": lambda t, X, y, l2: penalised(t, X, y, l2 * len(y)),
            "both": lambda t, X, y, l2: gradient(t, X, y) + l2 * t,
            "pushes_out": lambda t, X, y, l2: (
                2 * gradient(t, X, y) - penalised(t, X, y, l2)
            ),
            "halved": lambda t, X, y, l2: penalised(t, X, y, l2 / 2),
            "no_penalty": lambda t, X, y, l2: gradient(t, X, y),
        },
        barred=["lrlib.core.fitting.Objective.gradient"],
    ),
    Exercise(
        "one_vs_rest",
        models,
        {
            "X": [[1.0, -1.2], [1.0, -0.6], [1.0, 0.4], [1.0, 1.4]],
            "y": [0, 1, 2, 3],
            "l2": 0.5,
        },
        several_classes,
        {
            "rest_is_1": lambda X, y, l2: -models(X, y, l2),
            "always_three": lambda X, y, l2: models(X, y, l2)[:3],
            "last_class": lambda X, y, l2: models(X, y, l2)[:-1],
            "no_l2": lambda X, y, l2: models(X, y, 1),
        },
        edges=[{"X": add_intercept(BALANCED[0]), "y": BALANCED[1], "l2": 1.0}],
        symptoms={"stops_at_once": at_zero, "not_level": lambda *_: True},
        slack=2e-3,  # so that gradient descent may do the fitting
        barred=[
            "lrlib.core.multiclass",
            "lrlib.analysis.classifier",
            "sklearn.multiclass",
        ],
        rounds=6,
    ),
    Exercise(
        "normalise",
        lambda h: h / h.sum(axis=1, keepdims=True),
        {"answers": [[0.1, 0.2, 0.2], [0.9, 0.6, 0.5], [0.1, 0.1, 0.8]]},
        lambda rng: [sigmoid(table(rng))],
        {
            "by_column": lambda h: h / h.sum(axis=0),
            "whole_table": lambda h: h / h.sum(),
            "no_keepdims": lambda h: h / h.sum(axis=1),
            "over_max": lambda h: h / h.max(axis=1, keepdims=True),
        },
    ),
]

WORDS = {
    "both": "The penalty is not divided by m, and the intercept is penalised too.",
    "pushes_out": "The penalty's sign is flipped, so it pushes the weights outwards.",
    "halved": "The 2 in the penalty cancels when you differentiate the square.",
    "no_penalty": "The penalty is left out.",
    "rest_is_1": "The sign is flipped: class k should be the 1s, and the rest the 0s.",
    "always_three": "This always fits three models. Count the classes in y.",
    "last_class": "The last class has no model.",
    "no_l2": "This is the fit for l2 = 1, whatever l2 is passed in.",
    "not_level": "The penalised gradient is not zero at every row of this result. "
    "Print it for each model. If it is not tiny, descent needs more steps, another "
    "learning rate or a smaller tolerance. If it is, check its labels and its l2.",
    "over_max": "This divides by the largest score. Divide by the total.",
}
