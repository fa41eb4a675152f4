"""Exercises of lesson 03."""

from itertools import product
from typing import Any

import numpy as np
from numpy.random import Generator

from lrlib.classroom.checker.exercise import AnyMultiple, Exercise, Function
from lrlib.classroom.exercises.shared import (
    CORE,
    labelled,
    overlapping,
    probabilities,
    scores,
)
from lrlib.core.arrays import Array
from lrlib.core.binary import cross_entropy, logit, row_losses, sigmoid


def chances(h: Array, y: Array) -> Array:
    return np.where(y == 1, h, 1 - h)


def log_loss(h: Array, y: Array) -> Any:
    return -np.mean(y * np.log(h) + (1 - y) * np.log(1 - h))


def sign_slip(h: Array, y: Array) -> Any:
    return -np.mean(y * np.log(h) - (1 - y) * np.log(1 - h))


def on_scores(loss: Function) -> Function:
    return lambda z, y: loss(sigmoid(z), y)


def pick(x: Array, y: Array, pairs: Any, choose: Function = min) -> Any:
    return choose(pairs, key=lambda t: cross_entropy(t[0] + t[1] * x, y))


def grid_fit(x: Array, y: Array, intercepts: Array, weights: Array) -> Array:
    return np.array(pick(x, y, product(intercepts, weights)))


def gridded(rng: Generator) -> list[Array]:
    rows, y = overlapping(rng, n=1)
    axes = [rng.uniform(-2, 2, rng.integers(3, 7)).round(2) for _ in range(2)]
    return [rows[:, 0], y, *axes]


LOSS_MISTAKES: dict[str, Function] = {
    "sign": lambda h, y: -log_loss(h, y),
    "sum": lambda h, y: log_loss(h, y) * len(y),
    "log_base": lambda h, y: log_loss(h, y) / np.log(10),
    "base_2": lambda h, y: log_loss(h, y) / np.log(2),
    "no_zero_term": lambda h, y: -np.mean(y * np.log(h)),
    "sign_slip": sign_slip,
    "other_sign_slip": lambda h, y: -sign_slip(h, y),
    "swapped": lambda h, y: log_loss(h, 1 - y),
    "broadcast": lambda h, y: log_loss(h, y[:, None]),
    "squared_error": lambda h, y: np.mean((h - y) ** 2),
    "no_mean": lambda h, y: row_losses(logit(h), y),
    "fixed_m": AnyMultiple(lambda h, y: log_loss(h, y) * len(y) / 80),
}

LOG_LOSS = Exercise(
    "log_loss",
    log_loss,
    {"h": [0.9, 0.2, 0.6], "y": [1, 0, 0]},
    lambda rng: labelled(rng, probabilities(rng)),
    LOSS_MISTAKES,
    edges=[{"h": [0.001, 0.999], "y": [1, 0]}],
    extremes=[{"h": [0.5] * 2000, "y": [0, 1] * 1000}],
    advice="On many rows a product of chances rounds to 0. Add their logs instead.",
    barred=[f"{CORE}.row_losses"],
)

EXERCISES = [
    Exercise(
        "likelihood",
        lambda h, y: np.prod(chances(h, y)),
        {"h": [0.9, 0.2, 0.6], "y": [1, 0, 0]},
        lambda rng: labelled(rng, probabilities(rng)[: rng.integers(3, 6)]),
        {
            "added": lambda h, y: np.sum(chances(h, y)),
            "no_labels": lambda h, y: np.prod(h),
            "no_zero_rows": lambda h, y: np.prod(h**y),
            "no_product": chances,
            "log": lambda h, y: np.sum(np.log(chances(h, y))),
        },
    ),
    LOG_LOSS,
    Exercise(
        "cross_entropy",
        cross_entropy,
        {"z": [2.0, -1.0, 0.5], "y": [1, 0, 0]},
        lambda rng: labelled(rng, scores(rng)),
        {
            "no_sigmoid": log_loss,
            **{name: on_scores(wrong) for name, wrong in LOSS_MISTAKES.items()},
            "fixed_m": AnyMultiple(on_scores(LOSS_MISTAKES["fixed_m"])),
        },
        extremes=[
            {"z": [40.0, -40.0], "y": [0, 1]},
            {"z": [40.0, -40.0], "y": [1, 0]},
            {"z": [-1000.0, 1000.0], "y": [1, 0]},
            {"z": [-1000.0, 1000.0], "y": [0, 1]},
        ],
        advice=(
            "At large |z|, exp can overflow and h rounds to 0 or 1. Clipping h only "
            "hides that. Work from z, with softplus or np.logaddexp."
        ),
        weaknesses={
            "log_0_if_sure": on_scores(log_loss),
            "log_0_if_wrong": lambda z, y: -np.mean(np.log(chances(sigmoid(z), y))),
        },
        quiet=True,
        barred=[f"{CORE}.row_losses"],
    ),
    Exercise(
        "grid_fit",
        grid_fit,
        {
            "x": [0.0, 1.0, 2.0, 3.0],
            "y": [0, 1, 0, 1],
            "intercepts": [-3.0, -1.5, 0.5],
            "weights": [1.0, 2.5, -2.0],
        },
        gridded,
        {
            "highest": lambda x, y, a, b: pick(x, y, product(a, b), max),
            "in_step": lambda x, y, a, b: pick(x, y, zip(a, b, strict=False)),
            "sigmoid_twice": lambda x, y, a, b: min(
                product(a, b), key=lambda t: cross_entropy(sigmoid(t[0] + t[1] * x), y)
            ),
            "weight_first": lambda *inputs: grid_fit(*inputs)[::-1],
            "last_pair": lambda x, y, a, b: (a[-1], b[-1]),
            "lowest_loss": lambda x, y, a, b: cross_entropy(
                np.polyval(grid_fit(x, y, a, b)[::-1], x), y
            ),
        },
        edges=[  # every loss is above 1
            {"x": [1.0, 2.0], "y": [1, 0], "intercepts": [9, 7], "weights": [5, 3, 4]}
        ],
    ),
]

WORDS = {
    "sign": "The sign is flipped. A log of a probability is negative; a loss is not.",
    "base_2": "The logarithm has base 2, which gives bits. "
    "Use the natural one, np.log.",
    "no_zero_term": "The term for rows with y = 0 is missing.",
    "sign_slip": "The term for y = 0 has the wrong sign. The minus covers both terms.",
    "other_sign_slip": "The term for y = 1 has the wrong sign. Both need a minus.",
    "highest": "This pair has the highest loss. The best fit has the lowest.",
    "in_step": "This is the best of the pairs that share a position in the two lists. "
    "Try every intercept with every weight.",
    "sigmoid_twice": "This is the best pair if the sigmoid is taken twice. "
    "cross_entropy takes the scores z, and applies the sigmoid itself.",
    "weight_first": "Return the intercept first, and then the weight.",
    "last_pair": "This is always the last pair. Is the lowest loss so far kept?",
    "lowest_loss": "This is the lowest loss. Return the pair that achieves it.",
    "swapped": "The classes are swapped: log(h) belongs with y = 1.",
    "broadcast": "This is the loss if every label meets every prediction, as happens "
    "when a column is broadcast against a row.",
    "squared_error": "This is the squared error, not the cross-entropy.",
    "no_mean": "This is one loss for each row. Take their mean.",
    "added": "The chances are added. Independent events multiply.",
    "no_labels": "The labels are ignored. A row with y = 0 contributes 1 - h.",
    "no_zero_rows": "The rows with y = 0 are left out.",
    "no_product": "This is one chance for each row. Multiply them together.",
    "log": "This is the log of the likelihood. That comes next.",
    "no_sigmoid": "The sigmoid is left out: z is a score, not a probability.",
    "log_0_if_sure": "But it takes log 0 when the model is very sure.",
    "log_0_if_wrong": "But it takes log 0 on a confident mistake.",
}
