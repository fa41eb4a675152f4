"""The programs of lesson 14: each one's bug, its repair and some failed repairs."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from lrlib.classroom.checker.exercise import Exercise
from lrlib.classroom.exercises import lesson03_cross_entropy, lesson05_descent
from lrlib.classroom.exercises.lesson03_cross_entropy import LOG_LOSS
from lrlib.classroom.exercises.lesson05_descent import STANDARDIZE, walk
from lrlib.classroom.exercises.lesson06_thresholds import DECISIONS, decisions, rates
from lrlib.classroom.exercises.shared import fitted, labelled, table
from lrlib.core.arrays import Array, Integers
from lrlib.core.binary import sigmoid
from lrlib.core.decisions import confusion_counts
from lrlib.core.features import add_intercept, standardize


def train(features: Array, y: Array, start: Array, steps: int, **slip: float) -> Array:
    """Descent with none of the library's checks, which would refuse these bugs."""
    bias, alpha = slip.get("bias", 1), slip.get("alpha", 0.02)
    X = np.column_stack([np.full(len(y), bias), features])
    return walk(lambda t: X.T @ (sigmoid(X @ t) - y) / len(y), start, alpha, steps)


def training(rng: Generator) -> tuple[Array, Integers, Array, int]:
    features, y = labelled(rng, table(rng))
    return features, y, rng.normal(size=features.shape[1] + 1), int(rng.integers(5, 30))


def signed(rng: Generator) -> tuple[Array, Integers, Array, int]:
    features, y, start, steps = training(rng)
    return features, 2 * y - 1, start, steps


def marked(rng: Generator) -> tuple[Array, Array]:
    rows = table(rng)
    return rng.random(len(rows)), np.column_stack(labelled(rng, rows))


def shuffle(x: Array, y: Array, apart: bool = False) -> tuple[Array, Array]:
    rng = np.random.default_rng(0)
    order = rng.permutation(len(y))
    return x[order], y[rng.permutation(len(y)) if apart else order]


def same_rows_moved(result: Array, x: Array, y: Array) -> list[bool]:
    same = sorted(zip(*result, strict=True)) == sorted(zip(x, y, strict=True))
    return [same, bool(np.any(result[0] != x))]


def rescale(features: Array) -> Array:
    return standardize(features, features)


def risk(features: Array, y: Array) -> Any:
    X = add_intercept(features)
    return sigmoid(X @ fitted(X, y, l2=1))


TRAINING = {"features": [[-1.0], [2.0]], "y": [0, 1], "start": [1.0, 0.0], "steps": 10}

EXERCISES = [
    Exercise(
        "bug_1",
        train,
        TRAINING,
        training,
        {"twice": lambda x, y, start, steps: train(x, y, start, 2 * steps)},
        planted=lambda features, y, start, steps: start,
    ),
    Exercise(
        "bug_2",
        train,
        TRAINING,
        training,
        {
            "zeros": partial(train, bias=0),
            "small_start": lambda x, y, t, n: train(x, y, np.append(0.01, t[1:]), n),
        },
        planted=partial(train, bias=0.01),
    ),
    Exercise(
        "bug_3",
        lambda y, p: rates(confusion_counts(y, p))[1],
        DECISIONS,
        decisions,
        {"accuracy": lambda y, p: np.mean(y == p)},
        planted=lambda y, p: rates(confusion_counts(p, y))[1],
    ),
    replace(LOG_LOSS, name="bug_4", planted=LOG_LOSS.mistakes["fixed_m"], barred=()),
    replace(LOG_LOSS, name="bug_5", planted=LOG_LOSS.mistakes["sign_slip"], barred=()),
    Exercise(
        "bug_6",
        lambda h, rows: np.mean((h >= 0.5) == rows[:, -1]),
        {"h": [0.9, 0.2, 0.6], "table": [[7.0, 1.0], [3.0, 0.0], [5.0, 0.0]]},
        marked,
        {"error_rate": lambda h, rows: np.mean((h >= 0.5) != rows[:, -1])},
        edges=[{"h": [0.5, 0.2], "table": [[7.0, 1.0], [3.0, 0.0]]}],
        planted=lambda h, rows: np.mean((h >= 0.5) == rows[:, -1:]),
    ),
    Exercise(
        "bug_7",
        lambda features, labels, *rest: train(features, labels > 0, *rest),
        {
            "features": [[-1.0], [2.0]],
            "labels": [-1, 1],
            "start": [1.0, 0.0],
            "steps": 10,
        },
        signed,
        {
            "signs": lambda x, labels, *rest: train(x, labels < 0, *rest),
            "doubled": lambda x, labels, *rest: train(x, labels > 0, *rest, alpha=0.04),
            "zero_and_two": lambda x, labels, *rest: train(x, labels + 1, *rest),
        },
        planted=train,
    ),
    replace(
        STANDARDIZE, name="bug_8", planted=STANDARDIZE.mistakes["from_new"], barred=()
    ),
    Exercise(
        "bug_9",
        lambda features, target: risk(features, 1 - target),
        {"features": [[9.0], [12.0], [20.0]], "target": [1, 1, 0]},
        lambda rng: labelled(rng, table(rng)),
        {"label": lambda features, target: risk(features, 1 - target) >= 0.5},
        planted=risk,
    ),
    Exercise(
        "bug_10",
        shuffle,
        {"x": np.arange(12.0), "y": [0] * 6 + [1] * 6},
        lambda rng: labelled(rng, rng.normal(size=14)),
        {"unmoved": lambda x, y: (x, y)},
        symptoms={"parted": lambda *inputs: not same_rows_moved(*inputs)[0]},
        meaning=same_rows_moved,
        planted=partial(shuffle, apart=True),
    ),
    Exercise(
        "bug_11",
        rescale,
        {"features": [[1, 10], [2, 50], [6, 30]]},
        lambda rng: [rng.permutation(60)[:24].reshape(-1, rng.integers(2, 5))],
        {"rounded": lambda features: rescale(features).round()},
        edges=[{"features": [[0.5], [1.25], [3.0]]}],
        planted=lambda features: rescale(features).astype(features.dtype),
    ),
]

WORDS = lesson03_cross_entropy.WORDS | lesson05_descent.WORDS
WORDS |= {
    "twice": "Training now runs twice. Keep the result of the one call.",
    "small_start": "The column is right now. Begin from `start` as it is given.",
    "zeros": "A column of zeros removes the intercept.",
    "accuracy": "This is the accuracy, not the recall.",
    "error_rate": "This is the share of mistakes, not of right answers.",
    "signs": "The classes are now swapped: +1 should become 1, and -1 become 0.",
    "doubled": "Your errors are 2(h - y), which doubles the step. Convert the labels.",
    "zero_and_two": "The labels are now 0 and 2. Halve them.",
    "unmoved": "Each row keeps its label, but the rows are no longer shuffled.",
    "parted": "Some row has come out with a label that it did not go in with.",
    "rounded": "The values are still whole numbers.",
    "label": "This is 0 or 1. Return the probability.",
}
