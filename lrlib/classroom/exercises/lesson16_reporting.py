"""Exercises of lesson 16."""

from typing import Any

import numpy as np
from numpy.random import Generator

from lrlib.classroom.checker.exercise import Exercise, Function
from lrlib.classroom.exercises.shared import PROBLEM, problem
from lrlib.core.arrays import Array
from lrlib.core.binary import sigmoid

REACH = np.array([[-1.96], [1.96]])


def variances(V: Array, X: Array) -> Any:
    return np.sum(X @ V * X, axis=1)


def score_band(theta: Array, V: Array, X: Array) -> Any:
    return X @ theta + REACH * np.sqrt(variances(V, X))


def uncertain(rng: Generator) -> tuple[Array, Array, Array]:
    theta, X, _ = problem(rng)
    root = rng.normal(size=(len(theta), len(theta))) / 4
    return theta, root @ root.T, X


def risks(theta: Array, X: Array, j: int, a: float, b: float) -> Any:
    chosen = np.arange(len(theta)) == j
    return np.array([sigmoid(np.where(chosen, v, X) @ theta).mean() for v in (a, b)])


def two_values(rng: Generator) -> list[Any]:
    theta, X, _ = problem(rng)
    return [theta, X, int(rng.integers(1, len(theta))), *rng.normal(size=2).round(2)]


class Gap:
    """A statistic that changes if rows are parted from their labels."""

    def __call__(self, X: Array, y: Array) -> float:
        return float(np.mean(X[:, -1] * (y - 0.5)))

    def __repr__(self) -> str:
        return "lambda X, y: np.mean(X[:, -1] * (y - 0.5))"


def again(statistic: Function, X: Array, y: Array, draws: Array) -> list[float]:
    return [statistic(X[rows], y[rows]) for rows in draws]


def resampled(rng: Generator) -> list[Any]:
    _, X, y = problem(rng)
    return [Gap(), X, y, rng.integers(len(y), size=(41, len(y)))]


EXERCISES = [
    Exercise(
        "band",
        lambda theta, V, X: sigmoid(score_band(theta, V, X)),
        {"theta": PROBLEM["theta"], "V": [[1.0, -0.5], [-0.5, 0.5]], "X": PROBLEM["X"]},
        uncertain,
        {
            "scores": score_band,
            "no_root": lambda t, V, X: sigmoid(X @ t + REACH * variances(V, X)),
            "diagonal": lambda t, V, X: sigmoid(score_band(t, np.diag(np.diag(V)), X)),
            "sigmoid_first": lambda t, V, X: (
                sigmoid(X @ t) + REACH * np.sqrt(variances(V, X))
            ),
        },
        slack=1e-4,  # 1.96 is itself rounded
    ),
    Exercise(
        "average_risks",
        risks,
        {
            "theta": [-1.0, 1.0, 2.0],
            "X": [[1.0, 0.5, 0.0], [1.0, 0.0, 2.0]],
            "j": 1,
            "a": 0.0,
            "b": 1.0,
        },
        two_values,
        {
            "average_person": lambda t, X, *rest: risks(t, X.mean(0)[None], *rest),
            "swapped": lambda *inputs: risks(*inputs)[::-1],
            "both_b": lambda *inputs: risks(*inputs)[[1, 1]],
        },
    ),
    Exercise(
        "bootstrap",
        lambda *inputs: np.percentile(again(*inputs), [2.5, 97.5]),
        {"statistic": Gap(), "X": [[1.0, 2.0], [1.0, 4.0], [1.0, 12.0]], "y": [0, 1, 1]}
        | {"draws": [[0, 0, 1], [2, 1, 2], [0, 1, 2], [1, 1, 2]]},
        resampled,
        {
            "ninety": lambda *inputs: np.percentile(again(*inputs), [5, 95]),
            "as_shares": lambda *inputs: np.percentile(again(*inputs), [0.025, 0.975]),
            "all_values": again,
            "same_y": lambda f, X, y, draws: np.percentile(
                [f(X[rows], y) for rows in draws], [2.5, 97.5]
            ),
        },
    ),
]

WORDS = {
    "scores": "This is the band of the score. Pass both ends through the sigmoid.",
    "no_root": "This reaches 1.96 variances each way. Take the square root first.",
    "diagonal": "This uses only the diagonal of V. The parameters' errors are linked, "
    "so the other entries count too.",
    "sigmoid_first": "Find the two ends of the score first, and take the sigmoid last.",
    "average_person": "This is the risk of one average person. Find each person's "
    "risk, and then average.",
    "swapped": "Return the risk at a first, and then at b.",
    "both_b": "Both are the risk at b. Are your two tables one array? Copy it.",
    "ninety": "This holds the middle 90%. Leave 2.5% outside at each end.",
    "as_shares": "np.percentile counts from 0 to 100, so ask for 2.5 and 97.5.",
    "all_values": "These are the draws' values. Return the ends of their middle 95%.",
    "same_y": "The labels stay in their old order. Each row must keep its own label.",
}
