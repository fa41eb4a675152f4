"""Answers that are easy to misjudge get one verdict, and a true reason for it."""

import itertools

import numpy as np
import pytest
from scipy.special import expit

import lrlib
from lrlib import best_fit, check, confusion_counts, gradient, hessian, mean_loss
from tests.classroom.answers import ANSWERS, backward, cheapest, descent, roll

m = 569  # as a notebook would have


def on_a_grid(h, y, cost_fp, cost_fn):
    prices = np.where(y, cost_fn, cost_fp)
    return min(np.arange(101) / 100, key=lambda t: prices @ ((h >= t) != y))


def for_k_in_fold(X, y, fold, l2):
    fits = [(best_fit(X[fold != k], y[fold != k], l2), fold == k) for k in fold]
    return np.mean([mean_loss(theta, X[held], y[held]) for theta, held in fits])


def less_the_first(Z):
    tilted = np.exp(Z - Z[:, :1])
    return tilted / tilted.sum(axis=1, keepdims=True)


def lost_keepdims(Z):
    tilted = np.exp(Z - Z.max(axis=1))
    return tilted / tilted.sum(axis=1, keepdims=True)


def returns_early(slope_at, start, alpha, steps):
    for _ in range(steps):
        return start - alpha * slope_at(start)


def never_halves(X, y, start):
    for _ in range(20):
        start = start - np.linalg.solve(hessian(start, X), gradient(start, X, y))
    return start


def never_halves_from_zero(X, y, start):
    return never_halves(X, y, 0 * start)


def cuts_at(threshold):
    class Project(ANSWERS["project_predict"]):
        def predict(self, features):
            return [self.names[int(h >= threshold)] for h in self.probability(features)]

    return Project


def few_steps(X, y, start):
    J = lrlib.Objective(X, y)
    return lrlib.newton(J.loss, J.gradient, J.hessian, start, 6).theta


def stops_on(size):
    def fit(features, y):
        X, theta = lrlib.add_intercept(features), np.zeros(features.shape[1] + 1)
        while size(slope := gradient(theta, X, y)) > 1e-6:
            theta = theta - slope
        return theta

    return fit


def terms(h, y, log=np.log):
    return y * log(h), (1 - y) * log(1 - h)


# fmt: off
WRONG = [
    ("best_threshold", on_a_grid, "too_close", "grid"),
    ("best_threshold", lambda h, y, fp, fn: cheapest(h, y, fp, 9), None, "uses `fn`"),
    ("best_threshold", lambda h, y, fp, fn: cheapest(h, y, 1, fn), None, "uses `fp`"),
    ("cross_validate", for_k_in_fold, "by_row", "once for each of its rows"),
    ("softmax", less_the_first, None, "maximum"),
    ("softmax", lost_keepdims, "crash", "keepdims=True"),
    ("complete_rows", lambda X: ~np.isnan(X[:, :2]).any(axis=1), None, "differs"),
    ("confusion_counts", lambda y, p: np.bincount(2 * y + p).reshape(2, 2), "crash",
     "reshape"),
    ("step", lambda theta, X, y, alpha: gradient(theta), "crash", "(theta, X, y)"),
    ("newton_step", lambda t, X, y: hessian(t, X, y), "crash", "hessian(theta, X)"),
    ("momentum", lambda g, t, a, n, b: roll(g, t, a, n - 1, b), "old_velocity",
     "one pass short"),
    ("standard_errors", lambda t, X: np.linalg.inv(len(X) * hessian(t, X)) ** 0.5,
     "no_diagonal", "diagonal"),
    ("brier", lambda h, y: ((h - y) ** 2, (y - y.mean()) ** 2), "no_mean", "mean"),
    ("bug_4", lambda h, y: -np.sum(terms(h, y)), "sum", "sum over the rows"),
    ("bug_5", lambda h, y: np.mean(np.subtract(*terms(h, y))), "other_sign_slip",
     "y = 1"),
    ("log_loss", lambda h, y: -np.sum(terms(h, y, np.log10)), "fixed_m", "as a sum"),
    ("log_loss", lambda h, y: -np.sum(terms(h, y)) / m, "fixed_m", "reads `m`"),
    ("logit", lambda p: math.log(p), "crash", "np.log"),  # noqa: F821
    ("descent", returns_early, "one_step", "ends on its first pass"),
    ("shifted_probability", lambda h, w, step: expit(lrlib.logit(h) + w), None,
     "never uses `step`"),
    ("fit", lambda features, y: descent(features, y, 0.1, 1000), "not_level", "steps"),
    ("fit", lambda features, y: descent(features, y, -1, 100), "climbs", "signs"),
    ("fit", stops_on(lambda g: abs(g.max())), "stops_at_once", "np.abs"),
    ("fit", stops_on(lambda g: abs(g.min())), "stops_at_once", "np.abs"),
    ("standardize", lambda train, new: new / train.std, "crash", "brackets"),
    ("log_loss", lambda h, y: -np.log(np.where(y, h, 1 - h).prod()) / len(y), None,
     "rounds to 0"),
    ("newton_fit", few_steps, "not_level", "not yet"),
    ("backward", lambda *a: [g * k for g, k in zip(backward(*a), (3, 1), strict=True)],
     "only_W", "theta is right"),
    ("newton_fit", never_halves, "crash", "far away"),
    ("newton_fit", never_halves_from_zero, "crash", "far away"),
    ("project_predict", cuts_at(0.48), "near_half", "threshold"),
    ("project_predict", cuts_at(0.52), "near_half", "threshold"),
    ("group_folds", lambda groups, k: np.arange(len(groups)) % k, "straddles", "rows"),
    ("group_folds", lambda groups, k: groups % k, "misnumbered", "empty"),
    ("bug_10", lambda x, y: (x[::-1], y), "parted", "label"),
]
# fmt: on


@pytest.mark.parametrize(("name", "function", "mistake", "words"), WRONG)
def test_a_wrong_answer_is_told_the_same_true_thing(name, function, mistake, words):
    (feedback,) = {check(name, function, seed) for seed in range(8)}
    assert (feedback.passed, feedback.mistake) == (False, mistake)
    assert words in feedback.message
    assert "Keep the parameters" not in feedback.message


@pytest.mark.parametrize("name", ["odds_interval", "best_threshold", "group_folds"])
def test_a_right_answer_passes_on_every_seed(name):
    assert all(check(name, ANSWERS[name], seed) for seed in range(60))


def test_a_row_on_the_threshold_cannot_turn_the_verdict():
    assert all(check("project_predict", cuts_at(0.509), seed) for seed in range(30))


OWN = "logit sigmoid cross_entropy gradient hessian standardize confusion_counts "
OWN += "best_threshold softmax softmax_gradient"
BORROWED = {name: getattr(lrlib, name) for name in OWN.split()} | {
    "log_partition": lrlib.softplus,
    "log_loss": lambda h, y: lrlib.cross_entropy(lrlib.logit(h), y),
    "fit": lambda features, y: best_fit(lrlib.add_intercept(features), y),
    "newton_fit": lambda X, y, start: best_fit(X, y),
    "penalised_loss": lambda t, X, y, l2: lrlib.Objective(X, y, l2).loss(t),
    "penalised_gradient": lambda t, X, y, l2: lrlib.Objective(X, y, l2).gradient(t),
    "descent": lambda g, *rest: lrlib.gradient_descent(sum, g, *rest, tol=0).theta,
    "one_vs_rest": lambda X, y, l2: [
        run.theta for run in lrlib.one_vs_rest(X, y, 2, 1000, l2)
    ],
}


@pytest.mark.parametrize("name", BORROWED)
def test_the_librarys_own_answer_is_not_a_pass(name):
    feedback = check(name, lambda *inputs: BORROWED[name](*inputs))
    assert (feedback.outcome, feedback.passed) == ("borrowed", False)
    assert "It calls lrlib's" in feedback.reason


def test_the_function_named_is_the_one_that_the_learner_called():
    assert "`add_intercept`" in check("fit", BORROWED["fit"]).reason


def test_an_interrupted_loop_shows_its_line_and_what_it_printed():
    def endless(z):
        for i in itertools.count():
            print("pass", i)
            if i == 50_000:
                raise KeyboardInterrupt

    feedback = check("sigmoid", endless)
    assert feedback.mistake == "interrupted"
    assert "in endless, line" in feedback.reason
    assert "pass 0\npass 1" in feedback.evidence
    assert len(feedback.message) < 700


def test_expected_and_got_never_look_alike():
    evidence = check("sigmoid", lambda z: expit(z) * 1.00003).evidence
    expected, got = (line[10:] for line in evidence.splitlines()[1:])
    assert expected != got


def test_a_bug_hunt_says_where_the_repair_must_go():
    def unmended(y, predicted):
        return confusion_counts(y, predicted)[1, 1] / predicted.sum()

    assert "inside the function" in check("bug_3", unmended).message
