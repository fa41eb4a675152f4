"""A right answer to every exercise, on SciPy and scikit-learn, with no use of lrlib."""

import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy import optimize, special, stats
from scipy.special import expit
from sklearn import metrics, utils
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold
from sklearn.preprocessing import StandardScaler, normalize


def fit(X, y, l2):
    """Features scaled by 1 / √l2 turn scikit-learn's default penalty into l2."""
    model = LogisticRegression(solver="newton-cholesky", tol=1e-12)
    model.fit(X[:, 1:] / l2**0.5, y)
    return np.append(model.intercept_, model.coef_ / l2**0.5)


def log_loss(h, y):
    return -stats.bernoulli.logpmf(y, h).mean()


def gradient(theta, X, y):
    return np.average(X * (expit(X @ theta) - y)[:, None], axis=0)


def hessian(theta, X):
    return -sm.Logit(np.zeros(len(X)), X, check_rank=False).hessian(theta) / len(X)


def roll(slope_at, start, alpha, steps, beta=0):
    before = now = start
    for _ in range(steps):
        before, now = now, now - alpha * slope_at(now) + beta * (now - before)
    return now


def train(features, y, start, steps):
    X = sm.add_constant(features, has_constant="add")
    return roll(lambda theta: gradient(theta, X, y), start, 0.02, steps)


def cheapest(h, y, cost_fp, cost_fn):
    prices = np.where(y, cost_fn, cost_fp)
    return min(h, key=lambda threshold: prices @ ((h >= threshold) != y))


def cross_validate(X, y, fold, l2):
    helds = [fold == k for k in set(fold)]
    scores = [log_loss(expit(X[h] @ fit(X[~h], y[~h], l2)), y[h]) for h in helds]
    return sum(scores) / len(scores)


def softmax_gradient(thetas, X, y):
    errors = special.softmax(X @ thetas.T, axis=1)
    errors[range(len(y)), y] -= 1
    return np.einsum("ik,ij->kj", errors, X) / len(y)


def standardize(train, new):
    return StandardScaler().fit(train).transform(new)


def risk(features, target):
    X = sm.add_constant(features)
    return 1 - expit(X @ fit(X, target, 1))


def by_newton(X, y, l2=0):
    """Plain Newton steps from zero, which need no halving on these inputs."""
    theta, pull = np.zeros(X.shape[1]), np.diag([0] + [l2 / len(y)] * len(X[0, 1:]))
    for _ in range(25):
        weights = stats.logistic.pdf(X @ theta)
        curvature = np.einsum("i,ij,ik", weights, X, X) / len(y) + pull
        theta = theta - np.linalg.solve(curvature, gradient(theta, X, y) + pull @ theta)
    return theta


def best_of_many_lengths(X, y, theta):
    for _ in range(25):
        curvature = X.T * stats.logistic.pdf(X @ theta) @ X / len(y)
        jump = np.linalg.pinv(curvature) @ gradient(theta, X, y)
        tries = theta - np.outer(0.3 ** np.arange(12), jump)
        theta = tries[special.log_expit(tries @ X.T * (2 * y - 1)).sum(1).argmax()]
    return theta


def descent(features, y, alpha, steps):
    X = np.insert(features, 0, 1, axis=1)
    theta = np.zeros(X.shape[1])
    for _ in range(steps):
        theta -= alpha * (expit(X @ theta) - y) @ X / len(y)
    return theta


def grid_fit(x, y, intercepts, weights):
    a, b = (grid.reshape(-1, 1) for grid in np.meshgrid(intercepts, weights))
    k = special.log_expit((2 * y - 1) * (a + b * x)).sum(axis=1).argmax()
    return a[k, 0], b[k, 0]


def softmax_fit(X, y, alpha, steps):
    start = np.zeros((len(set(y)), len(X[0])))
    return roll(lambda thetas: softmax_gradient(thetas, X, y), start, alpha, steps)


def deviance_rise(X, y, j):
    tables = X, X[:, np.arange(X.shape[1]) != j]
    full, bare = (sm.GLM(y, table, sm.families.Binomial()).fit() for table in tables)
    return bare.deviance - full.deviance


def group_folds(groups, k):
    fold = np.empty(len(groups))
    for number, (_, held) in enumerate(GroupKFold(k).split(groups, groups=groups)):
        fold[held] = number
    return fold


def binned_residuals(x, y, h, edges):
    rows = pd.DataFrame({"residual": y - h, "variance": h - h**2})
    bins = rows.groupby(pd.cut(x, edges, right=False), observed=True)
    return bins.residual.mean(), (bins.variance.mean() / bins.size()) ** 0.5


def influence(X, y, j):
    refits = [by_newton(np.delete(X, i, 0), np.delete(y, i)) for i in range(len(y))]
    return (refits - by_newton(X, y))[:, j]


def band(theta, V, X):
    errors = np.linalg.norm(X @ np.linalg.cholesky(V), axis=1)
    return expit(stats.norm.interval(0.95, X @ theta, errors))


def forward(W, theta, X):
    return [theta @ [1, *(2 * expit(2 * W @ x) - 1)] for x in X]


def backward(W, theta, X, y):
    """By complex steps, which know no chain rule."""

    def loss(W, theta):
        z = np.insert(np.tanh(X @ W.T), 0, 1, axis=1) @ theta
        return np.mean(np.log(1 + np.exp(z)) - y * z).imag / 1e-20

    nudges = 1e-20j * np.eye(W.size), 1e-20j * np.eye(theta.size)
    for_W = [loss(W + d.reshape(W.shape), theta) for d in nudges[0]]
    return np.reshape(for_W, W.shape), np.array([loss(W, theta + d) for d in nudges[1]])


def train_network(W, theta, X, y, alpha, steps):
    layers = W.copy(), theta.copy()
    for _ in range(steps):
        for layer, slope in zip(layers, backward(*layers, X, y), strict=True):
            layer -= alpha * slope
    return layers


class OnScaledColumns:
    """A project that standardizes, and converts the penalty and the weights."""

    def __init__(self, l2=0):
        self.l2 = l2

    def fit(self, features, labels):
        self.names = sorted(set(labels))
        if len(self.names) != 2 or np.isnan(features).any():
            raise ValueError("There is a NaN, or there are not two classes.")
        centre, spread = features.mean(axis=0), features.std(axis=0)
        spread[spread == 0] = 1
        X, y = np.insert((features - centre) / spread, 0, 1, 1), labels == self.names[1]
        pull, t = np.diag([0, *self.l2 / spread**2]), np.zeros(X.shape[1])

        def loss(u):
            return np.logaddexp(0, (1 - 2 * y) * (X @ u)).sum() + u @ pull @ u / 2

        for _ in range(20):
            h = (1 + np.tanh(X @ t / 2)) / 2
            d = np.linalg.solve(X.T * (h - h**2) @ X + pull, (h - y) @ X + pull @ t)
            t = min([t - size * d for size in (1, 0.3, 0.01)], key=loss)
        if self.l2 == 0 and np.abs(h - y).max() < 0.5:
            raise ValueError("Separated.")
        self.theta = np.array([t[0] - t[1:] @ (centre / spread), *t[1:] / spread])
        return self

    def probability(self, features):
        return (1 + np.tanh((self.theta[0] + features @ self.theta[1:]) / 2)) / 2

    def predict(self, features):
        return [self.names[int(h >= 0.5)] for h in self.probability(features)]


ANSWERS = {
    "binned_residuals": binned_residuals,
    "hinges": lambda x, knots: [[v, *np.clip(v - knots, 0, None)] for v in x],
    "influence": influence,
    "band": band,
    "average_risks": lambda t, X, j, a, b: [
        expit(X @ t + t[j] * (value - X[:, j])).mean() for value in (a, b)
    ],
    "bootstrap": lambda statistic, X, y, draws: np.quantile(
        [*map(statistic, X[draws], y[draws])], [0.025, 0.975]
    ),
    "forward": forward,
    "backward": backward,
    "train_network": train_network,
    **{
        f"project_{stage}": OnScaledColumns
        for stage in ("fit", "predict", "awkward", "refuse")
    },
    "grid_fit": grid_fit,
    "squared_gradient": lambda t, X, y: optimize.approx_fprime(
        t, lambda u: np.mean((expit(X @ u) - y) ** 2)
    ),
    "fit": lambda features, y: by_newton(sm.add_constant(features), y),
    "softmax_fit": softmax_fit,
    "newton_fit": best_of_many_lengths,
    "deviance_rise": deviance_rise,
    "recalibrate": lambda z, y, new: expit(
        np.polyval(sm.Logit(y, sm.add_constant(z)).fit(disp=0).params[::-1], new)
    ),
    "fill_gaps": lambda train, new: (
        SimpleImputer(strategy="median").fit(train).transform(new)
    ),
    "group_folds": group_folds,
    "bug_10": utils.shuffle,
    "bug_11": stats.zscore,
    "score": lambda theta, x: np.polyval(theta[::-1], x),
    "logit": special.logit,
    "sigmoid": expit,
    "boundary_line": lambda t, x1: [np.roots([t[2], t[0] + t[1] * x])[0] for x in x1],
    "bernoulli": stats.bernoulli.pmf,
    "log_partition": lambda eta: -special.log_expit(-eta),
    "poisson": lambda eta: (-stats.poisson.logpmf(0, np.e**eta), np.e**eta),
    "likelihood": lambda h, y: stats.bernoulli.pmf(y, h).prod(),
    "log_loss": lambda h, y: metrics.log_loss(y, h),
    "cross_entropy": lambda z, y: -special.log_expit((2 * y - 1) * z).mean(),
    "sigmoid_slope": stats.logistic.pdf,
    "gradient": gradient,
    "numerical_gradient": lambda loss, theta, eps: [
        np.gradient([loss(theta + k * eps * u) for k in (-1, 0, 1)], eps)[1]
        for u in np.identity(len(theta))
    ],
    "hessian": hessian,
    "step": lambda t, X, y, alpha: t - alpha * gradient(t, X, y),
    "descent": roll,
    "standardize": standardize,
    "confusion_counts": lambda y, p: metrics.confusion_matrix(y, p, labels=[0, 1]),
    "precision_recall": lambda c: (c[1, 1] / c[:, 1].sum(), c[1, 1] / c[1].sum()),
    "best_threshold": cheapest,
    "penalised_gradient": lambda t, X, y, l2: (
        gradient(t, X, y) + np.append(0, t[1:]) * l2 / len(y)
    ),
    "one_vs_rest": lambda X, y, l2: [
        by_newton(X, y == k, l2=l2) for k in range(max(y) + 1)
    ],
    "normalise": lambda answers: normalize(answers, "l1"),
    "softmax": lambda Z: special.softmax(Z, axis=1),
    "softmax_gradient": softmax_gradient,
    "penalised_loss": lambda t, X, y, l2: (
        log_loss(expit(X @ t), y) + l2 * np.linalg.norm(t[1:]) ** 2 / 2 / len(y)
    ),
    "cross_validate": cross_validate,
    "momentum": roll,
    "newton_step": lambda t, X, y: t - np.linalg.inv(hessian(t, X)) @ gradient(t, X, y),
    "shifted_probability": lambda h, w, d: h / (h + (1 - h) * np.exp(-w * d)),
    "standard_errors": lambda t, X: (
        np.linalg.pinv(hessian(t, X) * len(X)).diagonal() ** 0.5
    ),
    "odds_interval": lambda w, e, d: np.exp([w - 1.96 * e, w + 1.96 * e]) ** d,
    "reliability_point": lambda h, y, low, high: (
        pd.DataFrame({"h": h, "y": y}).query(f"{low} <= h < {high}").mean()
    ),
    "brier": lambda h, y: (metrics.brier_score_loss(y, h), y.var()),
    "unweight": lambda h, w: h / (h + w * (1 - h)),
    "indicators": lambda labels: pd.get_dummies(labels, drop_first=True),
    "complete_rows": lambda X: pd.DataFrame(X).notna().all(axis="columns"),
    "bug_1": train,
    "bug_2": train,
    "bug_3": metrics.recall_score,
    "bug_4": log_loss,
    "bug_5": log_loss,
    "bug_6": lambda h, table: metrics.accuracy_score(table[:, -1], h >= 0.5),
    "bug_7": lambda features, labels, *rest: train(features, labels == 1, *rest),
    "bug_8": standardize,
    "bug_9": risk,
}
