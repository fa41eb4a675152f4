"""The course's model as a scikit-learn classifier."""

from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import log_expit, log_softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_random_state, check_scalar
from sklearn.utils.validation import check_is_fitted, validate_data

from lrlib.analysis.labels import check_order, encode, row_weights, weigh_classes
from lrlib.analysis.solver.first_order import by_batch, by_minibatch, natural_rate
from lrlib.analysis.solver.optimum import Fit, optimum
from lrlib.analysis.solver.problem import Problem, probabilities, refuse, slices
from lrlib.core.arrays import Array
from lrlib.core.checks import as_amount, refuse_masked
from lrlib.core.decisions import classify
from lrlib.core.multiclass import normalised

MAX_ITER = {"newton": 1000, "gd": 20_000, "sgd": 100}


class LogisticClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Logistic regression that reaches the best fit, or says why it has not.

    It minimises J + l2 * |weights|² / (2m), with the intercept free. The default is
    the maximum-likelihood fit; where none exists, `fit` raises SeparationError or
    CollinearityError. The command `lrlib manual classifier` prints every parameter
    and limit.
    """

    coef_: Array

    def __init__(
        self,
        l2: float = 0.0,
        solver: str = "newton",
        multiclass: str = "softmax",
        fit_intercept: bool = True,
        class_weight: dict[Any, float] | str | None = None,
        tol: float = 1e-3,
        max_iter: int | None = None,
        learning_rate: float | None = None,
        batch_size: int = 64,
        momentum: float = 0.9,
        random_state: Any = 0,
    ) -> None:
        self.l2 = l2
        self.solver = solver
        self.multiclass = multiclass
        self.fit_intercept = fit_intercept
        self.class_weight = class_weight
        self.tol = tol
        self.max_iter = max_iter
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.momentum = momentum
        self.random_state = random_state

    def fit(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Fit to features X, which need no column of ones, and labels of any kind."""
        if hasattr(self, "coef_"):  # a refit that fails must not leave the old fit
            del self.coef_
        self._check_settings()
        check_order(X, y, sample_weight)
        X = self._table(X, reset=True)
        X, y, weights = row_weights(X, y, sample_weight)
        self.classes_, y = encode(y)
        weights = weigh_classes(self.class_weight, self.classes_, y, weights)
        K = len(self.classes_)
        with np.errstate(over="ignore", invalid="ignore", under="ignore"):
            if K > 2 and self.multiclass == "ovr":
                fits = [
                    self._solve(X, (y == k).view("u1"), 2, weights) for k in range(K)
                ]
            else:
                fits = [self._solve(X, y, K, weights)]
        lines = zip(*(fit.line() for fit in fits), strict=True)
        self.coef_, self.intercept_ = map(np.concatenate, lines)
        self.n_iter_ = max(1, *(fit.steps for fit in fits))
        self._one_vs_rest = len(fits) > 1
        return self

    def _table(self, X: Any, reset: bool) -> Any:
        """X as an array. scikit-learn's checks are a large part of a small fit."""
        refuse_masked(X, "X")
        plain = type(X) is np.ndarray and X.dtype == float and X.ndim == 2 and X.size
        if plain and not hasattr(self, "feature_names_in_"):
            if reset:
                self.n_features_in_ = X.shape[1]
            if X.shape[1] == self.n_features_in_:
                return X
        return validate_data(self, X, reset=reset, ensure_all_finite=False)

    def _check_settings(self) -> None:
        choices: dict[str, list[object]] = {
            "solver": [*MAX_ITER],
            "multiclass": ["softmax", "ovr"],
            "fit_intercept": [True, False],
        }
        for name, allowed in choices.items():
            if (value := getattr(self, name)) not in allowed:
                raise ValueError(f"{name} must be one of {allowed}, not {value!r}.")
        as_amount(self.l2, "l2")
        if self.solver == "sgd":
            as_amount(self.momentum, "momentum", most=0.999)
        as_amount(self.tol, "tol", zero=False)
        if self.max_iter is not None:
            check_scalar(self.max_iter, "max_iter", Integral, min_val=1)

    def _solve(self, X: Array, y: NDArray[Any], K: int, weights: Array | None) -> Fit:
        names = getattr(self, "feature_names_in_", [f"x{j}" for j in range(X.shape[1])])
        steps = self.max_iter or MAX_ITER[self.solver]
        data = X, y, K, weights, float(self.l2), bool(self.fit_intercept)
        if self.solver == "newton":
            return optimum(Problem.of(*data), names, self.tol, steps)
        problem = Problem.of(*data, probe=len(X))
        alpha = natural_rate(problem)
        if self.l2 == 0:  # descent cannot tell whether a best fit exists
            optimum(problem, names, self.tol, MAX_ITER["newton"])
        if self.learning_rate is not None:
            alpha = as_amount(self.learning_rate, "learning_rate", zero=False)
        if self.solver == "gd":
            return by_batch(problem, alpha, self.tol, steps)
        if self.learning_rate is None:
            alpha *= min(1, 2 * (1 - self.momentum))
        seed = check_random_state(self.random_state).randint(2**30)
        settings = self.batch_size, self.momentum, seed
        return by_minibatch(problem, alpha, self.tol, steps, *settings)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "coef_")

    def _scores(self, X: Any) -> Array:
        """One row for each score, one column for each example."""
        check_is_fitted(self)
        X = self._table(X, reset=False)
        with np.errstate(over="ignore", invalid="ignore"):
            z: Array = self.coef_ @ X.T
            z += self.intercept_[:, None]
            if not np.isfinite(z.sum()):
                refuse(X)
        return z

    def decision_function(self, X: Any) -> Array:
        """The scores z: one for each row, or one for each row and class."""
        z = self._scores(X)
        return z[0] if len(z) == 1 else z.T

    def predict_proba(self, X: Any) -> Array:
        """Each row's probability of each class, in the order of `classes_`."""
        z = self._scores(X)
        if len(z) == 1:
            h = np.empty((2, z.size))
            for rows in slices(z.size, 16):
                h[0, rows], h[1, rows] = (
                    probabilities(s * z[:, rows]) for s in (-1, 1)
                )
            return h.T
        return normalised(z.T) if self._one_vs_rest else probabilities(z).T

    def predict_log_proba(self, X: Any) -> Array:
        """Their logs, which stay finite where a probability rounds to 0."""
        z = self._scores(X).T
        if z.shape[1] == 1:
            z = np.hstack([0 * z, z])
        return np.asarray(log_softmax(log_expit(z) if self._one_vs_rest else z, axis=1))

    def predict(self, X: Any) -> NDArray[Any]:
        """The most probable class. Of two classes, a tie goes to the second."""
        z = self._scores(X)
        winners = classify(probabilities(z)[0]) if len(z) == 1 else z.argmax(axis=0)
        return np.asarray(self.classes_[winners])
