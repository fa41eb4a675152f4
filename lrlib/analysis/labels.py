"""Labels of any kind to class numbers, and sample and class weights to row weights."""

from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.utils import assert_all_finite, column_or_1d
from sklearn.utils.multiclass import check_classification_targets

from lrlib.core.arrays import Array
from lrlib.core.checks import as_numbers, refuse_masked

type Anything = NDArray[Any]


def check_order(*inputs: Any, strict: bool = False) -> None:
    """Refuse pandas inputs whose row labels say that their rows do not match.

    Plain row numbers beside other labels say nothing either way, unless `strict`.
    """
    indexes = [each.index for each in inputs if hasattr(each, "iloc")]
    for first, other in combinations(indexes, 2):
        if len(first) == len(other) and not first.equals(other):
            plain = [
                np.array_equal(index, range(len(index))) for index in (first, other)
            ]
            if strict or not any(plain) or first.isin(other).all():
                raise ValueError(
                    "X, y and the weights have different indexes, so their rows may "
                    "not match. Put them in one order or, if they do match, pass "
                    ".to_numpy() of y and the weights."
                )


def row_weights(
    X: Anything, y: ArrayLike | None, sample_weight: ArrayLike | None
) -> tuple[Anything, Anything, Array | None]:
    """X, flat labels and weights, without the rows whose weight is zero."""
    if y is None:
        raise ValueError("Fitting requires y to be passed, but the target y is None.")
    refuse_masked(y, "y")
    ready = type(y) is np.ndarray and y.ndim == 1 and y.dtype.kind in "biu"
    labels = np.asarray(y) if ready else column_or_1d(y, warn=True)
    if labels.dtype.kind == "U" and not isinstance(y, np.ndarray):
        labels = np.array(y, dtype=object).ravel()  # or a NaN would become "nan"
    if len(labels) != len(X):
        raise ValueError(f"y has {len(labels)} labels for {len(X)} rows.")
    if sample_weight is None:
        return X, labels, None
    weights = as_numbers(sample_weight, "sample_weight")
    weights = weights if weights.ndim else np.full(len(labels), weights)
    if weights.shape != labels.shape:
        raise ValueError(
            f"sample_weight has shape {weights.shape}, not {labels.shape}."
        )
    if weights.min() < 0 or not weights.any():
        raise ValueError("Sample weights must not be negative, nor all zero.")
    kept = slice(None) if weights.all() else weights > 0
    return X[kept], labels[kept], weights[kept]


def encode(y: Anything) -> tuple[Anything, Anything]:
    """The sorted classes, and each row's place among them."""
    try:
        if y.dtype.kind not in "biu":
            assert_all_finite(y, input_name="y")
        second = y != y[0]
        classes = np.unique(y[[0, second.argmax()]])
        numbers = y == classes[-1]
        if np.array_equal(second, y == y[second.argmax()]):
            numbers = numbers.view("u1")  # two classes need no sort
        else:
            classes, numbers = np.unique(y, return_inverse=True)
    except TypeError as error:
        raise ValueError(
            f"y has missing labels, or labels of mixed types: {error}"
        ) from None
    if classes.dtype.kind not in "biuU":
        check_classification_targets(np.repeat(classes, 2))
    if len(classes) < 2:
        raise ValueError(f"y holds only one class, {classes[0]}. A fit needs two.")
    return classes, numbers


def weigh_classes(
    class_weight: Any, classes: Anything, y: Anything, weights: Array | None
) -> Array | None:
    """The row weights, each multiplied by its class's weight."""
    if class_weight is None:
        return weights
    if isinstance(
        class_weight, dict
    ):  # a fold may lack a class, but not by misspelling
        extra = set(class_weight) - set(classes)
        if extra and set(classes) - set(class_weight):
            raise ValueError(f"class_weight names {extra}, but y holds {classes}.")
    totals = np.bincount(y, weights).astype(float)
    if isinstance(class_weight, dict):
        each = np.array([class_weight.get(label, 1.0) for label in classes.tolist()])
    elif class_weight == "balanced":
        each = totals.mean() / totals
    else:
        raise ValueError(f'class_weight is a dict or "balanced", not {class_weight!r}.')
    if as_numbers(each, "class_weight").min() <= 0:
        raise ValueError("Every class weight must be above 0.")
    return np.asarray(each[y] if weights is None else each[y] * weights)
