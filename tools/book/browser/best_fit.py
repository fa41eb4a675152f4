"""`best_fit` with NumPy alone. In the page it takes the place of the one on SciPy."""

import numpy as np
from numpy.typing import ArrayLike

from lrlib.core.arrays import Array
from lrlib.core.fitting import Objective
from lrlib.core.runs import Status, newton


def best_fit(X: ArrayLike, y: ArrayLike, l2: float = 0.0) -> Array:
    """The theta with the lowest loss, or an error that says why there is none."""
    J = Objective(X, y, l2)
    if J.y.min() == J.y.max():
        raise ValueError(f"Every label is {J.y[0]:g}. A fit needs both classes.")
    if not l2 and np.linalg.matrix_rank(J.X) < J.X.shape[1]:
        raise ValueError("There is no single best fit: the columns are collinear.")
    run = newton(J.loss, J.gradient, J.hessian, np.zeros(J.X.shape[1]))
    separated = not l2 and np.array_equal(J.X @ run.theta > 0, J.y)
    if separated or run.status != Status.CONVERGED:
        raise ValueError("No best fit was found. Are the classes separated?")
    return run.theta
