"""Categories, with one spelling for each."""

import unicodedata
from typing import Any

import numpy as np
import pandas as pd

from lrlib.analysis.errors import find
from lrlib.analysis.tables.numbers import numbers_in
from lrlib.analysis.text import key, tidy


def label(value: Any) -> str:
    """A value as text, with 2.0 written 2."""
    text = tidy(str(value)).removesuffix(" 00:00:00")
    return text.removesuffix(".0") if isinstance(value, float | np.floating) else text


def gist(value: Any) -> str:
    """A label less its case, spacing, full-width letters and closing full stop."""
    return unicodedata.normalize("NFKC", key(label(value))).removesuffix(".")


def categories(column: "pd.Series[Any]", first: Any = None) -> "pd.Series[Any]":
    """Levels in their given order, or else sorted. "Yes" and "yes " are one."""
    ordered = column.dtype == "category" and column.cat.ordered
    codes, found = pd.factorize(column, sort=bool(ordered))
    keys, counts = [gist(value) for value in found], np.bincount(codes + 1)[1:]
    spelling = dict.fromkeys(keys, "")  # the commonest
    for i in np.argsort(counts[::-1], kind="stable").tolist():
        spelling[keys[-1 - i]] = label(found[-1 - i])
    order = list(spelling) if ordered else sorted(spelling)
    values = numbers_in(order[:1000])[0]
    if not ordered and len(values) == len(order) and np.isfinite(values).all():
        order = [order[i] for i in values.argsort(kind="stable")]
    if first is not None:
        first = find(label(first), spelling.values(), f"{column.name!r} level")
        order.sort(key=lambda each: spelling[each] != first)
    merged = np.append(pd.Index(order).get_indexer(pd.Index(keys)), -1)[codes]
    levels = pd.Index([spelling[each] for each in order])
    labels = pd.Categorical.from_codes(merged, levels, ordered)
    return pd.Series(labels, column.index, name=column.name)
