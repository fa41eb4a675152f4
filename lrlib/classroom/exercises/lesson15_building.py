"""Exercises of lesson 15."""

from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.random import Generator

from lrlib.classroom.checker.exercise import Exercise
from lrlib.classroom.exercises.shared import fitted, labelled, overlapping, scores
from lrlib.core.arrays import Array
from lrlib.core.features import add_intercept


def binned(x: Array, y: Array, h: Array, edges: Array, slip: str = "") -> Array:
    means, errors = [], []
    for low, high in pairwise(edges):
        inside = (low <= x) & ((x <= high) if slip == "closed" else (x < high))
        variance = np.sum((h * (1 - h))[inside]) / inside.sum() ** (2 - (slip == "k"))
        means.append(np.mean((h - y if slip == "sign" else y - h)[inside]))
        errors.append(variance if slip == "root" else np.sqrt(variance))
    return np.array([means, errors])


def predictions(rng: Generator) -> list[Any]:
    edges = np.sort(rng.choice(9, rng.integers(3, 6), replace=False))
    x = rng.permutation([*edges, *rng.integers(0, 9, 8)])
    return [*labelled(rng, x), rng.uniform(0.1, 0.9, len(x)).round(2), edges]


def beyond(x: Array, knots: Array) -> Array:
    return np.maximum(0, x[:, None] - knots)


def without_each(X: Array, y: Array, j: int) -> Any:
    rests = [np.arange(len(y)) != i for i in range(len(y))]
    return np.array([fitted(X[rest], y[rest])[j] for rest in rests])


def changes(X: Array, y: Array, j: int) -> Any:
    return without_each(X, y, j) - fitted(X, y)[j]


def with_column(rng: Generator) -> tuple[Array, Array, int]:
    rows, y = overlapping(rng)
    return add_intercept(rows), y, int(rng.integers(rows.shape[1] + 1))


EXERCISES = [
    Exercise(
        "binned_residuals",
        binned,
        {
            "x": [1, 2, 5, 6, 7],
            "y": [1, 1, 0, 1, 0],
            "h": [0.5, 0.5, 0.2, 0.5, 0.8],
            "edges": [0, 5, 6, 10],
        },
        predictions,
        {slip: partial(binned, slip=slip) for slip in ("closed", "sign", "k", "root")},
    ),
    Exercise(
        "hinges",
        lambda x, knots: np.column_stack([x, beyond(x, knots)]),
        {"x": [1.0, 4.0, 9.0, 12.0], "knots": [3.0, 8.0]},
        lambda rng: [scores(rng), np.sort(rng.uniform(-3, 3, rng.integers(1, 5)))],
        {
            "no_x": beyond,
            "jumps": lambda x, k: np.column_stack([x, x[:, None] * (beyond(x, k) > 0)]),
            "steps": lambda x, k: np.column_stack([x, beyond(x, k) > 0]),
            "no_floor": lambda x, k: np.column_stack([x, x[:, None] - k]),
        },
    ),
    Exercise(
        "influence",
        changes,
        {
            "X": [[1.0, x] for x in (0.0, 0.0, 1.0, 1.0, 2.0, 2.0, 6.0)],
            "y": [0, 1, 0, 1, 0, 1, 1],
            "j": 1,
        },
        with_column,
        {
            "not_subtracted": without_each,
            "backwards": lambda X, y, j: -changes(X, y, j),
            "size_only": lambda X, y, j: np.abs(changes(X, y, j)),
        },
        slack=5e-3,  # a small difference of two fits
        rounds=2,
    ),
]

WORDS = {
    "closed": "A row on an edge is in two bins. Use low <= x < high.",
    "sign": "The means have the wrong sign. A residual is y - h.",
    "k": "The errors are those of one row. Take the root first, then divide by k.",
    "root": "The errors are variances. Take their square roots.",
    "no_x": "The hinges are right. Put x itself in front of them.",
    "jumps": "These columns jump at their knots. Each should rise from 0 there.",
    "steps": "These columns are steps. Each should keep rising past its knot.",
    "no_floor": "These columns are straight lines. Each should be 0 before its knot.",
    "not_subtracted": "These are the refitted values. Subtract the full fit's.",
    "backwards": "The sign is flipped. Subtract the full fit from each refit.",
    "size_only": "These are the sizes of the changes. Keep their signs.",
}
