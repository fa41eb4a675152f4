"""Exercises of lesson 12."""

from typing import Any

import numpy as np
from numpy.random import Generator

from lrlib.classroom.checker.exercise import Exercise
from lrlib.classroom.exercises.shared import (
    fitted,
    labelled,
    overlapping,
    probabilities,
    scores,
)
from lrlib.core.arrays import Array, Computed
from lrlib.core.binary import logit, sigmoid
from lrlib.core.features import add_intercept


def brier(h: Array, y: Array, power: int = 2) -> Any:
    return np.array([np.mean(np.abs(said - y) ** power) for said in (h, y.mean())])


def in_bin(h: Array, y: Array, low: float, high: float) -> Any:
    inside = (low <= h) & (h < high)
    return h[inside].mean(), y[inside].mean()


def binned(rng: Generator) -> list[Any]:
    low, high = rng.uniform([0.1, 0.55], [0.45, 0.9]).round(2)
    return [*labelled(rng, np.append(probabilities(rng), [low, high])), low, high]


def mended(z: Array, y: Array, new: Array) -> Computed:
    return add_intercept(new) @ fitted(add_intercept(z), y)


def miscalibrated(rng: Generator) -> tuple[Array, Array, Array]:
    rows, y = overlapping(rng, n=1)
    return 2 * rows[:, 0] + 1, y, scores(rng)


EXERCISES = [
    Exercise(
        "reliability_point",
        in_bin,
        {"h": [0.1, 0.5, 0.7, 0.9], "y": [0, 0, 1, 1], "low": 0.5, "high": 0.9},
        binned,
        {
            "swapped": lambda h, y, low, high: in_bin(h, y, low, high)[::-1],
            "bin_middle": lambda h, y, low, high: (
                (low + high) / 2,
                in_bin(h, y, low, high)[1],
            ),
            "all_rows": lambda h, y, low, high: (h.mean(), y.mean()),
            "no_upper_edge": lambda h, y, low, high: in_bin(h, y, low, 2),
        },
    ),
    Exercise(
        "brier",
        brier,
        {"h": [0.1, 0.6, 0.7, 0.95], "y": [0, 1, 1, 1]},
        lambda rng: labelled(rng, probabilities(rng)),
        {
            "sum": lambda h, y: len(y) * brier(h, y),
            "absolute": lambda h, y: brier(h, y, power=1),
            "half_baseline": lambda h, y: (brier(h, y)[0], 0.25),
            "no_baseline": lambda h, y: brier(h, y)[0],
            "no_mean": lambda h, y: ((h - y) ** 2, (y.mean() - y) ** 2),
        },
    ),
    Exercise(
        "unweight",
        lambda h, w: sigmoid(logit(h) - np.log(w)),
        {"h": [0.2, 0.5, 0.9], "w": 9.0},
        lambda rng: [probabilities(rng), np.exp(rng.uniform(-2, 3))],
        {
            "h_over_w": lambda h, w: h / w,
            "times_w": lambda h, w: sigmoid(logit(h) + np.log(w)),
            "minus_w": lambda h, w: sigmoid(logit(h) - w),
            "log_odds": lambda h, w: logit(h) - np.log(w),
        },
    ),
    Exercise(
        "recalibrate",
        lambda z, y, new: sigmoid(mended(z, y, new)),
        {
            "z": [-6.0] * 4 + [3.0] * 4,
            "y": [0, 0, 0, 1, 0, 1, 1, 1],
            "new": [-6.0, 0.0],
        },
        miscalibrated,
        {
            "log_odds": mended,
            "old_rows": lambda z, y, new: sigmoid(mended(z, y, z)),
            "no_ones": lambda z, y, new: sigmoid(fitted(z[:, None], y) * new),
            "on_h": lambda z, y, new: sigmoid(mended(sigmoid(z), y, sigmoid(new))),
        },
        slack=1e-3,
        rounds=10,
    ),
]

WORDS = {
    "swapped": "Return what was predicted first, then what happened.",
    "bin_middle": "Use the mean of the predictions in the bin, not the bin's middle.",
    "all_rows": "This averages every row. Keep only those in the bin.",
    "no_upper_edge": "Rows at or above `high` belong to a later bin.",
    "absolute": "Square each error. Absolute errors reward exaggeration.",
    "half_baseline": "The baseline predicts the share of positives, not one half.",
    "no_baseline": "Return the baseline's score too.",
    "no_mean": "These are the rows' squared errors. Take the mean of each set.",
    "old_rows": "These are the fitted rows' probabilities. Return those of `new`.",
    "no_ones": "This can stretch the scores but not shift them. Fit an intercept too.",
    "on_h": "This uses the old probability as the feature. Use the score itself, so "
    "that a model that was right can be left as it is.",
    "h_over_w": "Divide the odds by w, not the probability.",
    "times_w": "This multiplies the odds by w again. Subtract log w.",
    "minus_w": "The score moved by log w, not by w.",
    "log_odds": "These are log-odds. Turn them back into probabilities.",
}
