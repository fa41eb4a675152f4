"""Random inputs, and words for mistakes, that several lessons' exercises share."""

from typing import Any

import numpy as np
from numpy.random import Generator

from lrlib.core.arrays import Array, Integers
from lrlib.core.binary import sigmoid
from lrlib.core.features import add_intercept, standardize
from lrlib.core.fitting import Objective
from lrlib.core.runs import newton


def scores(rng: Generator) -> Array:
    """A handful of moderate numbers, of both signs."""
    return rng.uniform(-4, 4, rng.integers(6, 14))


def probabilities(rng: Generator) -> Array:
    """A handful of probabilities, well away from 0 and 1."""
    return rng.uniform(0.03, 0.97, rng.integers(6, 14))


def labelled(rng: Generator, rows: Array) -> tuple[Array, Integers]:
    """The rows, and labels for them that include both classes."""
    return rows, rng.permutation([0, 1, *rng.integers(0, 2, len(rows) - 2)])


def table(rng: Generator) -> Array:
    """Features, with more rows than columns."""
    return rng.normal(size=(rng.integers(7, 14), rng.integers(2, 5)))


def overlapping(rng: Generator, n: int = 0, signal: float = 1) -> tuple[Array, Any]:
    """Standardized features, and labels that no boundary separates."""
    rows = rng.normal(
        size=(int(rng.integers(30, 60) * signal), n or rng.integers(1, 4))
    )
    z = add_intercept(rows) @ rng.choice([-0.6, 0.4, 1], rows.shape[1] + 1)
    y = 1 * (rng.random(len(rows)) < sigmoid(signal * z))
    twins = np.argsort(np.abs(z))[:5]  # each comes again with the other label
    rows, y = np.vstack([rows, rows[twins]]), np.append(y, 1 - y[twins])
    return standardize(rows, rows), y


def fitted(X: Array, y: Array, l2: float = 0) -> Array:
    """What `best_fit` gives where a fit exists, without waiting for SciPy."""
    J = Objective(X, y, l2)
    return newton(J.loss, J.gradient, J.hessian, np.zeros(X.shape[1])).theta


def problem(rng: Generator) -> tuple[Array, Array, Integers]:
    """theta, X with its column of ones, and y."""
    X = add_intercept(table(rng))
    return rng.uniform(-1, 1, size=X.shape[1:]), *labelled(rng, X)


def at_zero(thetas: Array, *_: Any) -> bool:
    return not np.atleast_2d(thetas).any(axis=1).all()


# The intercept's slope is 0 from the start, which fools a careless stopping rule.
BALANCED = np.repeat([[-1.0], [1.0]], 4, axis=0), np.array([0, 0, 0, 1, 0, 1, 1, 1])
# One far-out row, on which full Newton steps run away even from zero.
OUTLIER = (
    np.repeat([[0.0], [-1.0], [50.0]], [61, 4, 1], axis=0),
    np.repeat([0, 1, 0, 1, 0], [60, 1, 2, 2, 1]),
)
PROBLEM = {
    "theta": [0.5, -1.0],
    "X": [[1.0, 0.0], [1.0, 1.0], [1.0, 3.0]],
    "y": [0, 1, 1],
}
CORE = "lrlib.core.binary"
FITTERS = (
    *("lrlib.core.fitting.descend", "lrlib.core.runs", "lrlib.core.steps"),
    *("lrlib.analysis", "scipy.optimize", "sklearn.linear_model"),
    "statsmodels.base.model.LikelihoodModel.fit",
)
WORDS = {
    "log_base": "The logarithm has the wrong base. Use the natural one, np.log.",
    "sum": "This is the sum over the rows. Divide by m to get the mean.",
    "by_column": "The columns sum to 1. It is each row that should: use axis=1.",
    "whole_table": "The whole table sums to 1. Each row should.",
    "no_keepdims": "The row totals were broadcast along the wrong axis. "
    "Use keepdims=True.",
    "intercept": "The intercept is penalised too. Leave theta[0] free.",
    "no_m": "The penalty is not divided by m.",
    "move_alone": "This is the move alone. Return where theta ends up.",
    "uphill": "The sign is flipped, so this climbs. "
    "Subtract the gradient to go downhill.",
    "no_alpha": "The learning rate alpha is left out.",
    "fixed_m": "The result is a fixed multiple of the total over the rows, as a sum "
    "is. A mean divides by the number of rows in the function's own inputs.",
    "stops_at_once": "On this input a theta never leaves 0. Check the stopping rule: "
    "every entry of the gradient must be small in size, so take np.abs, then .max().",
    "step_too_few": "This is where theta is one step before the end.",
    "step_too_many": "This is one step too many.",
}
