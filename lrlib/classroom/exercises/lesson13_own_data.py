"""Exercises of lesson 13."""

from typing import Any

import numpy as np
from numpy.random import Generator

from lrlib.classroom.checker.exercise import Exercise
from lrlib.classroom.exercises.shared import table
from lrlib.core.arrays import Array


def indicators(labels: Any) -> Any:
    return 1 * (labels[:, None] == np.unique(labels))


def islands(rng: Generator) -> list[Any]:
    names = ["Anvers", "Biscoe", "Cormorant", "Dream"][: rng.integers(2, 5)]
    return [rng.permutation([*names, *rng.choice(names, 4)])]


def holed(rng: Generator) -> list[Array]:
    X = table(rng)
    X[rng.permutation(len(X))[:4], rng.integers(X.shape[1], size=4)] = np.nan
    return [X]


def fill(new: Array, values: Any) -> Array:
    return np.where(np.isnan(new), values, new)


def two_holed(rng: Generator) -> list[Array]:
    (X,) = holed(rng)
    return [X, np.where(rng.random(X.shape) < 0.3, np.nan, X + 1)[:4]]


def deal(groups: Array, k: int) -> Any:
    return np.unique(groups, return_inverse=True)[1] % k


def straddles(fold: Array, groups: Array, k: int) -> bool:
    return len({*zip(groups, fold, strict=True)}) > len({*groups})


def misnumbered(fold: Array, groups: Array, k: int) -> bool:
    return {*fold} != {*range(k)}


def visits(rng: Generator) -> tuple[Array, int]:
    patients = 60 * rng.choice(20, rng.integers(5, 8), replace=False)
    rows = np.repeat(patients, rng.integers(1, 4, len(patients)))
    return rng.permutation(rows), int(rng.integers(2, 6))


EXERCISES = [
    Exercise(
        "indicators",
        lambda labels: indicators(labels)[:, 1:],
        {"labels": ["Gentoo", "Adelie", "Chinstrap", "Adelie"]},
        islands,
        {
            "all_levels": lambda labels: indicators(labels),
            "drops_last": lambda labels: indicators(labels)[:, :-1],
            "codes": lambda labels: indicators(labels).argmax(axis=1),
        },
    ),
    Exercise(
        "complete_rows",
        lambda X: ~np.isnan(X).any(axis=1),
        {"X": [[39.1, 18.7], [np.nan, 17.4], [40.3, 18.0]]},
        holed,
        {
            "inverted": lambda X: np.isnan(X).any(axis=1),
            "keeps_all": lambda X: np.ones(len(X), dtype=bool),
            "rows": lambda X: X[~np.isnan(X).any(axis=1)],
            "by_column": lambda X: ~np.isnan(X).any(axis=0),
        },
        edges=[{"X": np.where(np.eye(6, 5), np.nan, 0)}, {"X": [[np.nan], [-1.0]]}],
    ),
    Exercise(
        "fill_gaps",
        lambda train, new: fill(new, np.nanmedian(train, axis=0)),
        {
            "train": [[1.0, 10.0], [2.0, np.nan], [9.0, 30.0]],
            "new": [[np.nan, 50.0], [4.0, np.nan]],
        },
        two_holed,
        {
            "from_new": lambda train, new: fill(new, np.nanmedian(new, axis=0)),
            "from_both": lambda train, new: fill(new, np.nanmedian([*train, *new], 0)),
            "mean": lambda train, new: fill(new, np.nanmean(train, axis=0)),
            "one_median": lambda train, new: fill(new, np.nanmedian(train)),
            "unfilled": lambda train, new: new,
            "plain_median": lambda train, new: fill(new, np.median(train, axis=0)),
        },
    ),
    Exercise(
        "group_folds",
        deal,
        {"groups": [30, 10, 10, 90, 30, 70, 70], "k": 2},
        visits,
        symptoms={"straddles": straddles, "misnumbered": misnumbered},
        meaning=lambda *inputs: [straddles(*inputs), misnumbered(*inputs)],
    ),
]

WORDS = {
    "unfilled": "The gaps are still there. Find them with np.isnan, since == np.nan is "
    "never true.",
    "all_levels": "Leave out the first level, or the columns add up to the column of "
    "ones.",
    "drops_last": "This leaves out the last level. "
    "That works, but we leave out the first.",
    "codes": "This is one column of codes. Give each level a 0/1 column of its own.",
    "inverted": "This marks the rows that have a gap. Turn it round with ~.",
    "keeps_all": "This keeps every row. One gap is enough, and only np.isnan finds it.",
    "rows": "These are the complete rows themselves. Return the True/False marks.",
    "from_new": "The medians come from the new rows. Take them from train.",
    "from_both": "The new rows leak into the medians. Take them from train alone.",
    "mean": "This fills with the mean. Use the median.",
    "one_median": "All columns share one median. Use axis=0 to get one for each.",
    "plain_median": "np.median gives nan if a column has a gap. Use np.nanmedian.",
    "straddles": "One group's rows are in more than one fold. Deal groups, not rows.",
    "misnumbered": "The folds should be numbered 0 to k - 1, and none left empty.",
    "by_column": "This gives an answer for each column. Use axis=1.",
}
