"""The two-class model: its curve, its loss and the loss's derivatives.

X has m rows, and its first column holds ones, so theta[0] is the intercept.
y holds m labels, each 0 or 1. The scores are z = X @ theta, the predicted
probabilities are h = sigmoid(z), and the loss J is a mean over the rows.
"""

import numpy as np
from numpy.typing import ArrayLike

from lrlib.core.arrays import Array, Computed
from lrlib.core.checks import as_vector, checked


@checked()
def sigmoid(z: Array) -> Computed:
    """The probability whose log-odds are z."""
    small = np.exp(-np.abs(z))  # at most 1, so it cannot overflow
    return np.where(z >= 0, 1, small) / (1 + small)


@checked()
def logit(p: Array) -> Array:
    """The log-odds of the probability p. Those of 0 and 1 are infinite."""
    with np.errstate(divide="ignore"):
        return np.log(p) - np.log1p(-p)


@checked()
def softplus(z: Array) -> Array:
    """log(1 + exp(z)), without overflow."""
    return np.maximum(z, 0) + np.log1p(np.exp(-np.abs(z)))


@checked(z=as_vector)
def row_losses(z: Array, y: Array) -> Array:
    """Minus the log of the probability that each row gives to its own label."""
    return softplus(np.where(y == 1, -z, z))


def cross_entropy(z: ArrayLike, y: ArrayLike) -> float:
    """The mean loss J, from the scores z."""
    return float(row_losses(z, y).mean())


@checked()
def mean_loss(theta: Array, X: Array, y: Array) -> float:
    """The mean loss J, from the parameters."""
    return cross_entropy(X @ theta, y)


@checked()
def gradient(theta: Array, X: Array, y: Array) -> Computed:
    """The slope of J along each parameter."""
    h = sigmoid(X @ theta)
    return X.T @ (h - y) / len(X)


@checked()
def hessian(theta: Array, X: Array) -> Computed:
    """The second derivatives of J. The labels play no part in them."""
    z = X @ theta
    variance = sigmoid(z) * sigmoid(-z)  # h(1 - h), right even where h rounds to 1
    return (X.T * variance) @ X / len(X)


@checked()
def safe_step(X: Array) -> float:
    """Any learning rate below this lowers J at every step, from any start."""
    sharpest = np.linalg.eigvalsh(X.T @ X / (4 * len(X))).max()
    return float(2 / sharpest)
