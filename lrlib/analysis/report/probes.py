"""Doubts that the numbers raise. Where the fit depends on the answer, ask."""

import re
from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from lrlib.analysis.errors import Choices, TableError, skipping
from lrlib.analysis.estimate import Estimate, scores
from lrlib.analysis.findings import Finding
from lrlib.analysis.report.selection import Selection
from lrlib.analysis.report.wording import sentence
from lrlib.analysis.tables.numbers import is_whole, numbers_in
from lrlib.analysis.tables.options import Options
from lrlib.analysis.text import listed
from lrlib.analysis.validation import refit
from lrlib.core.arrays import Array, Integers
from lrlib.core.softmax import softmax

NINES = re.compile(r"-[1-9]|-?9+[6-8]?|-?([678])\1\1+")


def fingerprints(*columns: Any) -> Iterator[Any]:
    """A number for each cell. Added up along a row, they stand for the whole row."""
    for j, column in enumerate(columns):
        yield pd.util.hash_array(pd.factorize(column)[0] + (j << 32))


def pairs(keys: Any) -> int:
    """How many pairs of rows have the same key."""
    counts = np.bincount(pd.factorize(keys)[0])
    return int(counts @ (counts - 1) // 2)


def count_columns(table: pd.DataFrame, *taken: str) -> list[Any]:
    numbers = table.drop(columns=[*taken]).select_dtypes("number", "timedelta").items()
    return [x for _, x in numbers if is_whole(x.dropna()) and x.min() >= 0]


def ask_about_counts(table: pd.DataFrame, target: str, features: list[str]) -> None:
    """In a table of counts, each kind of row comes once with each outcome."""
    if len(table) > 50_000 or table[target].nunique() > 20:
        return
    kinds = (table := table[table[target].notna()]).nunique()
    coarse = [n for n in table.columns if kinds[n] <= 0.7 * len(table) or n == target]
    prints = dict(zip(coarse, fingerprints(*map(table.get, coarse)), strict=True))
    total = sum(prints.values())
    choices: Choices = {}
    for x in count_columns(table, target, *features):
        rows = total - prints.get(x.name, 0)
        paired = pd.Series(rows - prints[target]).duplicated(keep=False).mean() > 0.5
        if paired and pairs(rows) <= min(4, len(rows) / 5) and x.diff().nunique() > 1:
            choices[f"count by {x.name!r}"] = {"weights": x.name}
    if choices and len(kinds) - len(coarse) <= 4:
        cause = f"Each kind of row comes once for each value of {target!r}. Does a "
        choices["take each row as one example"] = {"weights": False}
        raise TableError(f"{cause}column count the examples in a row?", choices)


def ask_about_trials(table: pd.DataFrame, target: str) -> None:
    """Successes never outnumber their trials, though they are of the same size."""
    wins = table[target]
    if wins.nunique() < 3 or not count_columns(table[[target]]):
        return
    awkward = wins.nunique() > 20 or wins.value_counts().min() < 2  # as classes
    choices: Choices = {}
    for n in count_columns(table, target):
        reached = wins.min() == 0 and (n == wins).any()
        same_size = awkward and n.min() <= 3 * wins.max()
        if not (wins > n).any() and (reached or same_size):
            choices[f"take them as successes out of {n.name!r}"] = {"trials": n.name}
    if choices:
        choices["take its values as classes"] = {"trials": False}
        raise TableError(f"The target, {target!r}, may count successes.", choices)


def copies(chosen: Selection) -> Integers | None:
    """A group for each row, if rows repeat far more than chance would have it."""
    columns = [*map(chosen.table.get, chosen.table), chosen.y]
    if chosen.weights is not None:
        return None
    if not (n := pairs(keys := sum(fingerprints(*columns)))):
        return None
    everyone = len(chosen.y) * (len(chosen.y) - 1) / 2
    expected = everyone * np.prod([pairs(p) / everyone for p in fingerprints(*columns)])
    if n < 10 * expected:
        return None
    # Rows that agree by chance also often agree in all but one column.
    near = [pairs(keys - p) - n for p in fingerprints(*columns)]
    _, first, groups = np.unique(keys, return_index=True, return_inverse=True)
    enough = np.bincount(chosen.y[first]).min() > 1
    return groups if enough and np.median(near) + near[-1] < n / 10 else None


def far_values(x: Array) -> tuple[list[float], bool]:
    """Up to three values beyond a wide gap, and whether they look like a code."""
    values, counts = np.unique(x, return_counts=True)
    ranked = np.argsort(-counts)[:3]
    for value, n in zip(values[[0, *ranked]], counts[[0, *ranked]], strict=True):
        lone = value == values[0] < 0 <= values[1]
        spike = n > 4 * np.quantile(counts, 0.95) and len(values) > 50
        if (lone or spike) and re.fullmatch("-?999+|-99", f"{value:.15g}"):
            return [value], True
    for k, side in product((4, 3, 2, 1), (1, -1)):
        v, n = side * values[::side], counts[::side]
        far, rows = (side * v[-k:]).tolist(), n[-k:].sum()
        nines = all(NINES.fullmatch(f"{value:.15g}") for value in far)
        most = 0.45 if nines and abs(far[-1]) > 8 else 0.1
        if len(v) >= k + 2 and len(x) >= 20 and rows <= most * len(x):
            gap = (v[-k] - v[-k - 1]) / (v[-k - 1] - v[0])
            middle, high = v[n.cumsum().searchsorted(np.r_[0.5, 0.9] * (len(x) - rows))]
            tail = (v[-k - 1] - middle) / (high - middle) if high > middle else 2
            suspect = nines and (rows > k or abs(far[0]) > 9)
            if gap > (0.35 if suspect else max(2, tail)):
                return far, bool(nines or rows > k or gap > 5 * tail)
    return [], False


def answers(name: str, far: list[float], options: Options) -> Choices:
    """That far values are missing, or real. There are none if that has been said."""
    values = {name: [int(v) if v.is_integer() else float(v) for v in far]}
    gone = {f"read {listed(values[name])} in {name!r} as missing": {"missing": values}}
    real = np.isin(far, numbers_in(options.of(name, "not_missing"))[0]).all()
    return {} if real else gone | {f"keep it in {name!r}": {"not_missing": values}}


def ask_about_rule(column: "pd.Series[Any]", options: Options) -> None:
    """A rule such as >=1 would take a code such as 99 for an amount."""
    far, name = far_values(column.dropna().to_numpy(float))[0], str(column.name)
    coded = all(NINES.fullmatch(f"{value:.15g}") for value in far)
    if coded and (ways := answers(name, far, options)):
        cause = f"The target, {name!r}, has {listed(far)}. Does that mean missing?"
        raise TableError(cause, ways)


def lone_rows(chosen: Selection, fit: Estimate) -> Iterator[Finding]:
    """Values far from the rest, and rows on which a coefficient rests."""
    w = np.ones(len(fit.y)) if fit.weights is None else fit.weights
    unsure = w * (1 - np.sum(softmax(scores(fit.theta, fit.X)) ** 2, axis=1))
    for j, (x, term) in enumerate(zip(fit.X.T, chosen.terms, strict=True), start=1):
        if np.isin(x, (x.min(), x.max())).all():
            continue
        (far, coded), name = far_values(x), term.column
        say = unsure * (x - np.average(x, weights=unsure)) ** 2
        lone = np.isin(x, far) if far else say > 0.15 * say.sum()
        decisive = say[lone].sum() >= 0.4 * say.sum()
        if not far and (not decisive or w @ lone > min(3, w.sum() / 10)):
            continue
        after, errors = refit(fit, w * ~lone)[:, j], fit.errors.reshape(fit.theta.shape)
        k = (moved := abs(after - fit.theta[:, j]) / errors[:, j]).argmax()
        rows = chosen.table.index[lone].unique().tolist()
        facts = {"column": name, "rows": rows, "fits": (fit.theta[k, j], after[k])}
        if coded and (ways := answers(name, far, chosen.reading.options)):
            facts |= {"values": far, "rest": (x[~lone].min(), x[~lone].max())}
            if moved[k] > 1:
                raise TableError(sentence(Finding("far", **facts)), ways)
            yield Finding("far", ways, **facts)
        elif moved[k] > 2:
            yield Finding("lone_rows", skipping(rows), **facts)
