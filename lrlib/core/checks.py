"""Turn what the caller gave into arrays, or say exactly what is wrong with it.

NumPy broadcasts mismatched shapes and carries NaN through a sum without a word.
`@checked` stands at the door so that the formulas never meet either. It knows each
input by its parameter's name: see RULES and RELATIONS.
"""

import inspect
from collections.abc import Callable
from functools import partial, wraps
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lrlib.core.arrays import Array, Derivative


def refuse_masked(values: object, name: str) -> None:
    """NumPy would drop the mask, and use the values that it hid."""
    if hasattr(values, "recordmask") and np.ma.is_masked(values):
        raise ValueError(f"{name} has masked (missing) values. Remove or replace them.")


def as_numbers(values: ArrayLike, name: str, allow_infinite: bool = False) -> Array:
    """Real numbers of any shape, in at least double precision."""
    refuse_masked(values, name)
    try:
        array = np.asarray(values)
        if array.dtype.kind not in "biufO":
            raise TypeError(f"it holds values of type {array.dtype}")
        if array.dtype != np.longdouble:
            array = array.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must be an array of real numbers: {error}") from None
    bad = np.isnan(array) if allow_infinite else ~np.isfinite(array)
    if np.count_nonzero(bad):
        place = f"{name}{np.argwhere(bad)[0].tolist()}" if array.ndim else name
        raise ValueError(
            f"{place} is {array[bad][0]}: NaN (a missing value) and infinity "
            "cannot be used. Remove or replace them."
        )
    return array


def as_vector(values: ArrayLike, name: str) -> Array:
    """One finite number per row. A single column counts as a vector."""
    array = as_numbers(values, name)
    if array.ndim > 1 and array.shape[1:] != (1,):
        raise ValueError(f"{name} must have shape (m,), not {array.shape}.")
    if array.size == 0:
        raise ValueError(f"{name} has no rows.")
    return array.ravel()


def as_matrix(values: ArrayLike, name: str = "X") -> Array:
    """A finite table with one row per example."""
    array = as_numbers(values, name)
    if array.ndim != 2:
        raise ValueError(
            f"{name} must have one row per example and one column per feature, "
            f"but its shape is {array.shape}."
        )
    if len(array) == 0:
        raise ValueError(f"{name} has no rows.")
    return array


def as_features(values: ArrayLike, name: str) -> Array:
    """A matrix. A flat list is one feature of many rows."""
    array = as_numbers(values, name)
    return as_matrix(array.reshape(-1, 1) if array.ndim < 2 else array)


def as_labels(values: ArrayLike, name: str) -> Array:
    y = as_vector(values, f"{name} (labels 0 or 1)")
    other = (y != 0) & (y != 1)
    if np.count_nonzero(other):
        raise ValueError(
            f"{name} must hold only the labels 0 and 1, but it holds {y[other][0]:g}. "
            f"Choose the positive class with {name} == that_label."
        )
    return y


def as_classes(values: ArrayLike, name: str) -> Array:
    y = as_vector(values, f"{name} (class numbers)")
    found = np.unique(y)
    if len(found) < 2 or not np.array_equal(found, np.arange(len(found))):
        raise ValueError(
            f"{name} must number two or more classes from 0, skipping none, "
            f"but it holds {found[:10].tolist()}."
        )
    return y


def as_probabilities(values: ArrayLike, name: str, flat: bool = False) -> Array:
    p = (as_vector if flat else as_numbers)(values, name)
    outside = (p < 0) | (p > 1)
    if np.count_nonzero(outside):
        raise ValueError(f"{name} must lie from 0 to 1, but holds {p[outside][0]:g}.")
    return p


def as_amount(
    value: float, name: str, zero: bool = True, most: float = np.inf
) -> float:
    """A single finite number from 0 to `most`, where 0 itself may be ruled out."""
    plain = type(value) in (int, float) and abs(value) < 1e300
    number = np.float64(value) if plain else as_numbers(value, name)
    if number.ndim or not 0 <= float(number) <= most or not (number or zero):
        limits = "0 or more" if zero else "above 0"
        limits += f" and at most {most:g}" if most < np.inf else ""
        raise ValueError(f"{name} must be one number, {limits}, not {value}.")
    return float(number)


def as_count(value: float, name: str) -> int:
    if as_amount(value, name) % 1:
        raise ValueError(f"{name} must be a whole number, not {value}.")
    return int(value)


def as_gradient(gradient: Derivative, name: str) -> Derivative:
    """It may be a learner's first try, so it gets a copy of theta, and is watched."""

    def watched(theta: Array) -> Array:
        if (slope := gradient(theta.copy())) is None:
            raise ValueError(f"The {name} function returned nothing.")
        if (shape := np.shape(slope)) != theta.shape:
            raise ValueError(
                f"The {name} has shape {shape}, but theta has shape {theta.shape}."
            )
        return np.asarray(slope, dtype=float)

    return watched


def one_label_each(rows: Array, y: Array, name: str = "y") -> None:
    if len(y) != len(rows):
        raise ValueError(f"{name} has {len(y)} labels for {len(rows)} rows.")


def one_class_each(rows: Array, y: Array, classes: int) -> None:
    if len(y) != (m := len(rows)) or not np.isin(y, range(classes)).all():
        allowed = f"{m} whole numbers from 0 to {classes - 1}"
        raise ValueError(f"With {classes} classes' scores, y must hold {allowed}.")


def one_per_column(theta: Array, X: Array) -> None:
    if theta.shape != X.shape[1:]:
        raise ValueError(
            f"theta has shape {theta.shape}, but X has shape {X.shape} and needs "
            f"{X.shape[1:]}: one parameter per column, counting the column of ones."
        )


def scalable(train: Array, new: Array) -> None:
    if train.shape[1] != new.shape[1]:
        raise ValueError(f"train has {train.shape[1]} columns, new has {new.shape[1]}.")
    if constant := np.flatnonzero((train == train[0]).all(axis=0)).tolist():
        raise ValueError(
            f"Columns {constant} of train are constant, so they have no spread to "
            "divide by. Standardize before adding the column of ones."
        )


def free_intercept(X: Array, l2: float) -> None:
    if l2 and np.any(X[:, 0] != 1):
        raise ValueError(
            "The first column of X goes unpenalised, so it must be the "
            "intercept's. Put it there with add_intercept."
        )


def some_cost(cost_fp: float, cost_fn: float) -> None:
    as_amount(cost_fp + cost_fn, "the two costs' sum", zero=False)


# What each input must be, by its name.
RULES: dict[str, Callable[[Any, str], Any]] = {
    **dict.fromkeys(["X", "Z", "thetas", "train", "new"], as_matrix),
    **dict.fromkeys(["y", "predicted"], as_labels),
    **dict.fromkeys(["h", "p"], as_probabilities),
    **dict.fromkeys(["l2", "tol", "cost_fp", "cost_fn"], as_amount),
    **dict.fromkeys(["threshold", "momentum"], partial(as_amount, most=1)),
    "alpha": partial(as_amount, zero=False),
    "size": lambda size, _: as_amount(size, "the batch size", zero=False),
    "z": partial(as_numbers, allow_infinite=True),
    "theta": as_numbers,
    "start": as_vector,
    "steps": as_count,
    "features": as_features,
    "gradient": as_gradient,
}
# How inputs must fit each other. Each applies wherever all its parameters are given.
RELATIONS: list[Callable[..., None]] = [
    one_per_column,
    lambda self, theta: one_per_column(theta, self.X),
    lambda thetas, X: one_per_column(thetas[0], X),
    lambda thetas, X, y: one_class_each(X, y, len(thetas)),
    lambda Z, y: one_class_each(Z, y, Z.shape[1]),
    lambda X, y: one_label_each(X, y),
    lambda z, y: one_label_each(z, y),
    lambda h, y: one_label_each(h, y),
    lambda y, predicted: one_label_each(y, predicted, "predicted"),
    scalable,
    free_intercept,
]


def checked[Result](
    *also: Callable[..., None], **instead: Callable[[Any, str], Any]
) -> Callable[[Callable[..., Result]], Callable[..., Result]]:
    """Check a formula's inputs. It may add a relation, or replace a rule.

    A loop that has checked its data once can reach the bare formula with
    `inspect.unwrap`, and so not pay for the same check at every step.
    """

    def decorate(formula: Callable[..., Result]) -> Callable[..., Result]:
        signature = inspect.signature(formula)
        defaults = {name: p.default for name, p in signature.parameters.items()}
        usage = f"{formula.__qualname__}({', '.join(defaults)})"
        rules = [pair for pair in (RULES | instead).items() if pair[0] in defaults]
        needs = {r: [*inspect.signature(r).parameters] for r in [*RELATIONS, *also]}
        relations = [(r, n) for r, n in needs.items() if set(n) <= set(defaults)]

        @wraps(formula)
        def guarded(*inputs: Any, **named: Any) -> Result:
            given = defaults | dict(zip(defaults, inputs, strict=False), **named)
            if named or len(inputs) != len(defaults):
                try:
                    signature.bind(*inputs, **named)
                except TypeError as error:
                    raise TypeError(f"{usage}: {error}") from None
            for name, rule in rules:
                given[name] = rule(given[name], name)
            for relation, names in relations:
                relation(*[given[name] for name in names])
            return formula(**given)

        return guarded

    return decorate
