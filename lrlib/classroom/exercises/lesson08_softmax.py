"""Exercises of lesson 08."""

import numpy as np
from numpy.random import Generator

from lrlib.classroom.checker.exercise import Exercise
from lrlib.classroom.exercises.lesson07_one_vs_rest import several_classes
from lrlib.classroom.exercises.shared import FITTERS, table
from lrlib.core.arrays import Array, Integers
from lrlib.core.binary import sigmoid
from lrlib.core.multiclass import normalised
from lrlib.core.softmax import softmax, softmax_gradient


def model(rng: Generator) -> tuple[Array, Array, Integers]:
    X, y, _ = several_classes(rng)
    return rng.normal(size=(y.max() + 1, X.shape[1])), X, y


def train(X: Array, y: Integers, alpha: float, steps: int) -> Array:
    thetas = np.zeros((y.max() + 1, X.shape[1]))
    for _ in range(steps):
        thetas = thetas - alpha * softmax_gradient(thetas, X, y)
    return thetas


TABLE = {"X": [[1.0, 2.0], [1.0, 0.0], [1.0, -1.0], [1.0, 1.0]], "y": [0, 1, 2, 1]}
THETAS = {"thetas": [[0.0, 1.0], [1.0, 0.0], [0.0, -1.0]]}

EXERCISES = [
    Exercise(
        "softmax",
        softmax,
        {"Z": [[0.0, 1.0], [3.0, 1.0]]},
        lambda rng: [2 * table(rng)],
        {
            "by_column": lambda Z: softmax(Z.T).T,
            "whole_table": lambda Z: np.exp(Z) / np.exp(Z).sum(),
            "no_keepdims": lambda Z: np.exp(Z) / np.exp(Z).sum(axis=1),
            "no_exp": lambda Z: Z / Z.sum(axis=1, keepdims=True),
            "minus_z": lambda Z: softmax(-Z),
            "sigmoids": normalised,
        },
        extremes=[
            {"Z": [[1000.0, 999.0], [-1000.0, -1001.0], [1000.0, -1000.0]]},
            {"Z": [[0.0, 2000.0, -2000.0], [-2000.0, 0.0, 2000.0]]},
        ],
        advice="exp overflows, or a total rounds to 0. Subtract each row's maximum.",
        quiet=True,
        barred=["lrlib.core.softmax.softmax"],
    ),
    Exercise(
        "softmax_gradient",
        softmax_gradient,
        THETAS | {"X": [[1.0, 2.0], [1.0, 0.0], [1.0, -1.0]], "y": [1, 0, 2]},
        model,
        {
            "sum": lambda t, X, y: softmax_gradient(t, X, y) * len(y),
            "no_one_hot": lambda t, X, y: (
                (softmax(X @ t.T) - y[:, None]).T @ X / len(y)
            ),
            "flat_labels": lambda t, X, y: (softmax(X @ t.T) - y).T @ X / len(y),
            "one_vs_rest": lambda t, X, y: (
                (sigmoid(X @ t.T) - np.eye(len(t))[y]).T @ X / len(y)
            ),
        },
        barred=["lrlib.core.softmax.softmax_gradient"],
    ),
    Exercise(
        "softmax_fit",
        train,
        TABLE | {"alpha": 0.5, "steps": 2},
        lambda rng: [*several_classes(rng), int(rng.integers(2, 9))],
        {
            "uphill": lambda X, y, alpha, n: train(X, y, -alpha, n),
            "no_alpha": lambda X, y, alpha, n: train(X, y, 1, n),
            "step_too_few": lambda X, y, alpha, n: train(X, y, alpha, n - 1),
            "step_too_many": lambda X, y, alpha, n: train(X, y, alpha, n + 1),
        },
        barred=FITTERS,
    ),
]

WORDS = {
    "no_exp": "The exponential is left out.",
    "minus_z": "The sign is flipped: the largest score should win.",
    "sigmoids": "This normalises sigmoids, as one-vs-rest does. Use np.exp.",
    "no_one_hot": "The labels are class numbers. Make them one-hot before subtracting.",
    "flat_labels": "y holds class numbers. Make it one-hot, with a column for each "
    "class, before subtracting.",
    "one_vs_rest": "This uses a sigmoid for each class, as one-vs-rest does. "
    "Use softmax.",
}
