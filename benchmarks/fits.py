"""Time `fit`, input checks included, beside the fastest peer that is as accurate.

    python -m benchmarks.fits [WORD ...]     only the cases whose names hold a word

Each library gets the loosest tolerance that ends within 1e-8 of the optimal mean
objective. LogisticClassifier is also timed at its default, which is stricter.
"""

import signal
import sys
import time
import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import statsmodels.api as sm
from glum import GeneralizedLinearRegressor
from scipy.special import logsumexp, softmax
from sklearn import datasets
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier

from lrlib import LogisticClassifier

GAP = 1e-8
TOLERANCES = [10 ** (-k / 2) for k in range(4, 21)]


def synthetic(m: int, n: int, kind: str, classes: int = 2) -> tuple[Any, Any]:
    rng = np.random.default_rng([m, n])
    X = rng.normal(size=(m, n))
    if kind == "correlated":  # neighbouring columns correlate at 0.9
        X = X @ np.linalg.cholesky(0.9 ** np.abs(np.c_[:n] - np.r_[:n])).T
    if kind == "indicators":  # from 2% to 50% ones
        X = 1.0 * (-rng.uniform(0, 2, n) > X)
    if kind == "skewed":  # log-normal, with one factor common to all columns
        X = np.exp(0.7 * X + 0.5 * rng.normal(size=(m, 1))) - 1.5
    z = X @ rng.normal(size=(n, classes)) * np.sqrt(2 / n)
    y = (softmax(z, axis=1).cumsum(axis=1) < rng.random((m, 1))).sum(axis=1)
    if kind == "unscaled":
        X = (X + rng.uniform(-5, 5, n)) * 10 ** rng.uniform(-2, 3, n)
    return X, y


def randhie() -> tuple[Any, Any]:
    data = sm.datasets.randhie.load_pandas()
    return data.exog.to_numpy(), data.endog.to_numpy() > 0


def cases() -> Iterator[tuple[str, Callable[[], Any], dict[str, Any]]]:
    cancer, digits, iris = (
        partial(load, return_X_y=True)
        for load in (
            datasets.load_breast_cancer,
            datasets.load_digits,
            datasets.load_iris,
        )
    )
    for m, n in [(500, 5), (50_000, 20), (200_000, 50), (1_000_000, 20), (50_000, 300)]:
        for kind in ["independent", "correlated", "unscaled"]:
            yield f"{m:,}×{n} {kind}", partial(synthetic, m, n, kind), {}
    for m, n, kind in [(120_000, 150, "indicators"), (80_000, 40, "skewed")]:
        yield f"{m:,}×{n} {kind}", partial(synthetic, m, n, kind), {}
    yield "tumours 569×30", cancer, {}
    yield "RAND health 20,190×9", randhie, {}
    yield "l2=0 RAND health 20,190×9", randhie, {"l2": 0}
    for m, n in [(500, 5), (200_000, 50)]:
        yield f"l2=0 {m:,}×{n}", partial(synthetic, m, n, "correlated"), {"l2": 0}
    large = partial(synthetic, 100_000, 30, "correlated", 5)
    for name, load in [("iris", iris), ("digits", digits), ("100,000×30×5", large)]:
        for method in ["softmax", "ovr"]:
            yield f"{method} {name}", load, {"multiclass": method}


def peers(X: Any, y: Any, l2: float, multiclass: str) -> dict[str, Callable[..., Any]]:
    """Functions from a tolerance to a fitted model."""

    def scikit(solver: str, tol: float) -> Any:
        # No timer can interrupt sag, so its budget shrinks as the table grows.
        most = max(15, 10**8 // X.size) if solver.startswith("sag") else 300
        model = LogisticRegression(solver=solver, tol=tol, max_iter=min(most, 300))
        if l2 == 0:
            model.set_params(alpha=0)
        return (OneVsRestClassifier(model) if multiclass == "ovr" else model).fit(X, y)

    def glum(tol: float) -> Any:
        settings = {"alpha": l2 / len(y), "l1_ratio": 0, "gradient_tol": tol}
        return GeneralizedLinearRegressor(family="binomial", **settings).fit(X, 1.0 * y)

    def statsmodels(tol: float) -> Any:
        return sm.Logit(y, sm.add_constant(X)).fit(disp=False, tol=tol * 100)

    # liblinear penalises the intercept, so it solves another problem.
    solvers = ["newton-cholesky", "lbfgs", "newton-cg", "sag", "saga"]
    found: dict[str, Callable[..., Any]] = {s: partial(scikit, s) for s in solvers}
    if len(np.unique(y)) == 2:
        found["glum"] = glum
    return found | ({"statsmodels": statsmodels} if l2 == 0 else {})


def objective(model: Any, X: Any, y: Any, l2: float, multiclass: str) -> float:
    """The mean objective, computed without lrlib. One-vs-rest sums its models'."""
    if hasattr(model, "params"):
        W, b = model.params[None, 1:], model.params[0]
    else:
        parts = getattr(model, "estimators_", [model])
        W = np.vstack([part.coef_ for part in parts])
        b = np.hstack([part.intercept_ for part in parts])
    Z = X @ W.T + b
    Y = y[:, None] == np.unique(y)[-len(W) :]
    binary = len(W) == 1 or multiclass == "ovr"
    partition = np.logaddexp(0, Z).sum() if binary else logsumexp(Z, axis=1).sum()
    return float((partition - Z[Y].sum() + l2 * np.sum(W**2) / 2) / len(y))


def seconds(call: Callable[[], Any]) -> float:
    began = time.perf_counter()
    call()
    return time.perf_counter() - began


def race(calls: dict[str, Callable[[], Any]]) -> dict[str, float]:
    """Median times, taking turns, after a pause for idle BLAS threads to sleep."""
    times: dict[str, list[float]] = {name: [] for name in calls}
    for _ in range(3):
        for name, call in calls.items():
            time.sleep(0.15)
            times[name] += [seconds(call)]
            more = min(int(0.1 / times[name][0]) * 4, 40)  # quick calls vary more
            times[name] += [seconds(call) for _ in range(more)]
    return {name: float(np.median(values)) for name, values in times.items()}


def compare(name: str, X: Any, y: Any, l2: float = 1, multiclass: str = "") -> None:
    def ours(tol: float = LogisticClassifier().tol) -> Any:
        return LogisticClassifier(l2, multiclass=multiclass or "softmax", tol=tol).fit(
            X, y
        )

    rivals = peers(X, y, l2, multiclass)
    score = partial(objective, X=X, y=y, l2=l2, multiclass=multiclass)
    lowest = score(rivals["newton-cholesky"](1e-10))
    assert score(ours()) - lowest < GAP
    calls, quickest = {}, 600.0
    for rival, fit in rivals.items():
        for tol in TOLERANCES:
            began = time.perf_counter()
            try:  # a peer this far behind is only slower at a tighter tolerance
                signal.setitimer(signal.ITIMER_REAL, 2 * quickest + 0.05)
                model = fit(tol)
                signal.setitimer(signal.ITIMER_REAL, 0)
            except TimeoutError:
                break
            took = time.perf_counter() - began
            if score(model) - lowest < GAP:
                calls[rival], quickest = partial(fit, tol), min(quickest, took)
                break
    loosest = next(
        t for t in 1000 * np.array(TOLERANCES) if score(ours(t)) - lowest < GAP
    )
    report(name, race({"ours": partial(ours, loosest), "default": ours} | calls))


def report(name: str, times: dict[str, float]) -> None:
    ours = times.pop("ours")
    default = times.pop("default", ours)
    rival = min(times, key=times.__getitem__)
    figures = f"{1e3 * ours:.1f} | {1e3 * times[rival]:.1f} | {rival}"
    ratios = f"{times[rival] / ours:.1f}x | {times[rival] / default:.1f}x"
    print(f"| {name} | {figures} | {ratios} |", flush=True)


def predictions() -> None:
    for m, n, classes in [(500, 5, 2), (1_000_000, 20, 2), (100_000, 30, 5)]:
        X, y = synthetic(m, n, "independent", classes)
        models = {"ours": LogisticClassifier(1), "scikit-learn": LogisticRegression()}
        calls = {k: partial(v.fit(X, y).predict_proba, X) for k, v in models.items()}
        report(f"predict_proba {m:,}×{n}×{classes}", race(calls))


def growth() -> None:
    for m in [100_000, 1_000_000]:
        X, y = synthetic(m, 20, "correlated")
        fit = partial(LogisticClassifier(1).fit, X, y)
        took = race({"ours": fit})["ours"]
        tracemalloc.start()
        fit()
        extra = tracemalloc.get_traced_memory()[1] / X.nbytes
        tracemalloc.stop()
        print(f"{m:,}×20: {1e3 * took:.0f} ms, extra memory {extra:.2f} of X")


def give_up(*_: object) -> None:
    raise TimeoutError


def main() -> None:
    signal.signal(signal.SIGALRM, give_up)
    warnings.simplefilter("ignore")  # the peers warn at tolerances that they miss
    words = sys.argv[1:] or [""]
    print("| Case | Ours, ms | Peer, ms | Fastest peer | Ratio | At our default tol |")
    for name, load, settings in cases():
        if any(word in name for word in words):
            compare(name, *load(), **settings)
    for extra in (predictions, growth):
        if any(word in extra.__name__ for word in words):
            extra()


if __name__ == "__main__":
    main()
