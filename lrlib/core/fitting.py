"""Join the two-class loss, a table of data and a solver."""

from functools import partial
from inspect import unwrap

import numpy as np
from numpy.typing import ArrayLike

from lrlib.core import binary
from lrlib.core.arrays import Array, Computed
from lrlib.core.checks import as_vector, checked, one_per_column
from lrlib.core.runs import Run, gradient_descent

bare_row_losses, bare_gradient = unwrap(binary.row_losses), unwrap(binary.gradient)


class Objective:
    """J + l2 * |weights|^2 / (2m) on one table. theta[0], the intercept, is free."""

    @checked()
    def __init__(self, X: Array, y: Array, l2: float = 0.0) -> None:
        self.X, self.y = np.asfortranarray(X), y
        self.pull = np.full(X.shape[1], l2 / len(X))
        self.pull[0] = 0

    @checked()
    def loss(self, theta: Array) -> float:
        total = bare_row_losses(self.X @ theta, self.y).sum()
        return float(total / len(self.y) + self.pull @ theta**2 / 2)

    @checked()
    def gradient(self, theta: Array) -> Computed:
        return bare_gradient(theta, self.X, self.y) + self.pull * theta

    def hessian(self, theta: ArrayLike) -> Array:
        return binary.hessian(theta, self.X) + np.diag(self.pull)


def descend(
    X: ArrayLike,
    y: ArrayLike,
    alpha: float,
    steps: int,
    start: ArrayLike | None = None,
    l2: float = 0.0,
    tol: float = 1e-6,
) -> Run:
    """Batch gradient descent on this table, from zero unless told otherwise."""
    J = Objective(X, y, l2)
    start = np.zeros(J.X.shape[1]) if start is None else as_vector(start, "start")
    one_per_column(start, J.X)  # once here, and not again at every step
    loss, gradient = (partial(unwrap(f), J) for f in (J.loss, J.gradient))
    return gradient_descent(loss, gradient, start, alpha, steps, tol)
