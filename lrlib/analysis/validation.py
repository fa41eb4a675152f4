"""Fit again on some of the rows, and measure the fit on rows that it has not seen."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold

from lrlib.analysis.errors import CollinearityError, SeparationError
from lrlib.analysis.estimate import Estimate, scores
from lrlib.analysis.solver.dependence import redundant, triangle
from lrlib.core.arrays import Array, Computed, Integers
from lrlib.core.decisions import classify
from lrlib.core.softmax import softmax, softmax_row_losses

HIGHER_IS_BETTER = ("accuracy", "AUC")


def refit(whole: Estimate, weights: Array) -> Computed:
    """Theta under other weights. These rows alone decide which terms can be fitted."""
    rows, firth, theta = weights > 0, whole.firth, 0 * whole.theta
    counts = np.bincount(whole.y, weights)
    theta[:, 0] = np.log(counts[1:] + 1e-9) - np.log(counts[0] + 1e-9)
    X, y, kept = whole.X[rows], whole.y[rows], np.arange(theta.shape[1])
    given = weights[rows] if weights.max() > 1 else None
    while len(kept) > 1 and counts.all():
        tol, near = 1e-2 if firth else 1e-4, whole.theta[:, kept]
        try:
            fit = Estimate(X, y, [*map(str, kept[1:])], firth, given, tol, near)
        except SeparationError:
            firth = True
        except CollinearityError:
            spare = np.array([*redundant(X, triangle(X))])
            X, kept = np.delete(X, spare, axis=1), np.delete(kept, spare + 1)
        else:
            theta[:, kept] = fit.theta
            break
    return theta


def dealt(fit: Estimate, groups: Integers | None) -> list[Any]:
    """For each fold, how many of each row's examples it holds. Groups stay whole."""
    if fit.weights is None:
        y = fit.y if groups is None else fit.y[np.unique(groups, return_index=True)[1]]
        folds = StratifiedKFold(min(5, *np.bincount(y)), shuffle=True, random_state=0)
        held = [
            np.bincount(test, minlength=len(y)) > 0 for _, test in folds.split(y, y)
        ]
        return held if groups is None else [each[groups] for each in held]
    left, held = fit.weights.astype(int), []
    draw = np.random.default_rng(0).multivariate_hypergeometric
    for share in range(int(min(5, *np.bincount(fit.y, left))), 0, -1):
        held.append(0 * left)
        for mine in fit.y == np.unique(fit.y)[:, None]:
            held[-1][mine] = draw(left[mine], left[mine].sum() // share)
        left = left - held[-1]
    return held


def measures(z: Array, y: Integers, w: Array) -> dict[str, Any]:
    h, truth, two = softmax(z), y[:, None] == np.arange(z.shape[1]), z.shape[1] == 2
    right = (classify(h[:, 1]) if two else z.argmax(axis=1)) == y
    h, truth = h[:, int(two) :], truth[:, int(two) :]
    pairs = zip(truth.T, h.T, strict=True)
    return {
        "accuracy": np.average(right, weights=w),
        "log loss": np.average(softmax_row_losses(z, y), weights=w),
        "Brier score": np.average(np.sum((h - truth) ** 2, axis=1), weights=w),
        "AUC": np.mean([roc_auc_score(*pair, sample_weight=w) for pair in pairs]),
    }


class Validation:
    """Scores averaged over the folds, and what was predicted for each held-out row.

    The baseline gives every row the classes' shares among the training rows.
    """

    def __init__(
        self, fit: Estimate, groups: Integers | None, progress: Callable[[str], None]
    ) -> None:
        folds, parts, found = dealt(fit, groups), [], []
        for fold, held in enumerate(folds, start=1):
            progress(f"Cross-validating: fold {fold} of {len(folds)}")
            train = (1.0 if fit.weights is None else fit.weights) - held
            rows = np.flatnonzero(held)
            y, w = fit.y[rows], 1.0 * held[rows]
            z = scores(refit(fit, train), fit.X[rows])
            blind = 0 * z + np.log(np.bincount(fit.y, train))
            both = {"model": measures(z, y, w), "baseline": measures(blind, y, w)}
            found.append(pd.DataFrame(both))
            losses = softmax_row_losses(z, y), softmax_row_losses(blind, y)
            parts.append((rows, y, w, softmax(z).astype("f4"), *losses))
        self.folds = len(folds)
        self.performance = pd.concat(found).groupby(level=0, sort=False).mean()
        joined = map(np.concatenate, zip(*parts, strict=True))
        self.rows, self.y, self.weights, self.h, self.losses, self.blind = joined

    def gain(self, kept: Any = ...) -> float:
        """How far the log loss is below the baseline's, in standard errors."""
        gains, w = (self.blind - self.losses)[kept], self.weights[kept]
        mean = np.average(gains, weights=w)
        variance = w @ (gains - mean) ** 2 / (w.sum() - 1)
        return float(mean / max(np.sqrt(variance / w.sum()), 1e-9))
