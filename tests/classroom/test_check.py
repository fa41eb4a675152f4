import math

import numpy as np
import pytest
from scipy import special

from lrlib import (
    Exercise,
    check,
    cross_entropy,
    descend,
    gradient,
    sigmoid,
    standardize,
    yours_or_ours,
)
from lrlib.classroom.exercises.catalogue import EXERCISES, LESSONS
from tests.classroom.answers import ANSWERS, descent

MISTAKES = [
    pytest.param(exercise, name, id=f"{exercise.name}: {name}")
    for exercise in EXERCISES.values()
    for name in exercise.mistakes
]


@pytest.mark.parametrize("name", EXERCISES)
def test_an_answer_written_without_the_library_passes(name):
    for seed in range(3):
        feedback = check(name, ANSWERS[name], seed)
        assert feedback.passed, feedback.message
        assert (feedback.exercise, feedback.mistake) == (name, None)


@pytest.mark.parametrize(("exercise", "name"), MISTAKES)
def test_every_listed_mistake_is_named_on_the_small_example(exercise, name):
    mistake = exercise.mistakes[name]
    feedback = check(exercise.name, mistake, seed=0)
    if mistake is exercise.planted:
        assert feedback.outcome == "untried"
        assert "still there" in feedback.message
    else:
        assert (feedback.outcome, feedback.mistake) == ("wrong", name)
        assert feedback.reason.startswith(exercise.words[name])
        assert feedback.evidence == check(exercise.name, mistake, seed=1).evidence


def test_every_sentence_belongs_to_a_mistake():
    for lesson in LESSONS:
        used = {
            name
            for e in lesson.EXERCISES
            for name in [*e.mistakes, *e.weaknesses, *e.symptoms]
            + [getattr(edge, "name", None) for edge in e.edges]
        }
        assert set(lesson.WORDS) <= used or lesson is LESSONS[14]  # it borrows


def by_loops(theta, X, y):
    errors = [special.expit(row @ theta) - k for row, k in zip(X, y, strict=True)]
    return [sum(errors * column) / len(y) for column in X.T]


def nudges_and_restores(loss, theta, eps):
    slopes = []
    for j in range(len(theta)):
        theta[j] += eps
        ahead = loss(theta)
        theta[j] -= 2 * eps
        slopes.append((ahead - loss(theta)) / (2 * eps))
        theta[j] += eps
    return slopes


def at_the_lessons_rate(X, y, l2):
    return [descend(X, y == k, 2, 1000, l2=l2).theta for k in set(y)]


def midway(h, y, cost_fp, cost_fn):
    return ANSWERS["best_threshold"](h, y, cost_fp, cost_fn) - 1e-5


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("sigmoid", special.expit),
        ("sigmoid", lambda z: (1 + np.tanh(z / 2)) / 2),
        ("sigmoid", lambda z: [(1 + math.tanh(v / 2)) / 2 for v in z]),
        ("sigmoid", lambda z: 1 / (1 + np.exp(-np.clip(z, -500, 500)))),
        ("sigmoid", lambda z: special.expit(z).astype("float32")),
        ("cross_entropy", lambda z, y: np.mean(np.logaddexp(0, z) - y * z)),
        ("gradient", by_loops),
        ("gradient", lambda t, X, y: (1 / (1 + np.exp(-X @ t)) - y) @ X / y.size),
        ("best_threshold", midway),
        ("numerical_gradient", nudges_and_restores),
        ("one_vs_rest", at_the_lessons_rate),
        (
            "odds_interval",
            lambda w, e, d: np.exp(d * (w + e * special.ndtri([0.025, 0.975]))),
        ),
        ("fit", lambda features, y: descent(features, y, 1, 2000)),
        ("fit", lambda features, y: descent(features, y, 0.3, 8000)),
        ("bug_8", standardize),
    ],
)
def test_other_right_answers_pass(name, function):
    feedback = check(name, function, seed=0)
    assert feedback.passed, feedback.message


def from_h(z, y, floor=0.0):
    h = np.clip(sigmoid(z), floor, 1 - floor)
    return -np.mean(y * np.log(h) + (1 - y) * np.log(1 - h))


@pytest.mark.parametrize(
    ("name", "function", "words"),
    [
        ("sigmoid", lambda z: 1 / (1 + np.exp(-z)), "overflow"),
        ("sigmoid", lambda z: np.exp(z) / (1 + np.exp(z)), "nan"),
        ("sigmoid", lambda z: [1 / (1 + math.exp(-v)) for v in z], "OverflowError"),
        ("sigmoid", lambda z: special.expit(np.clip(z, -30, 30)), "clipping"),
        ("log_partition", lambda eta: np.log(1 + np.exp(eta)), "overflow"),
        ("cross_entropy", from_h, "log 0"),
        ("cross_entropy", lambda z, y: from_h(z, y, 1e-15), "Clipping"),
        *[
            (name, weakness, exercise.words[kind])
            for name, exercise in EXERCISES.items()
            for kind, weakness in exercise.weaknesses.items()
        ],
    ],
)
def test_fragile_is_told_apart_from_wrong(name, function, words):
    feedback = check(name, function, seed=0)
    assert (feedback.outcome, feedback.passed) == ("fragile", False)
    assert words in feedback.message


def in_place(z):
    z[:] = sigmoid(z)
    return z


def forgets_to_return(z):
    print(sigmoid(z))


def never_ends(slope_at, start, alpha, steps):
    while True:
        slope_at(start)


@pytest.mark.parametrize(
    ("name", "function", "words"),
    [
        ("sigmoid", in_place, "changes its input `z` in place"),
        ("sigmoid", forgets_to_return, "returns nothing"),
        ("sigmoid", lambda z: sigmoid(z)[:, None], "shape (3, 1)"),
        ("sigmoid", lambda z: sigmoid(z).round(3), "Close, but"),
        ("sigmoid", lambda z: "0.5", "should be a number"),
        ("sigmoid", lambda z: 0, "only one number"),
        ("sigmoid", lambda z: math.exp(z), "take arrays"),
        ("sigmoid", lambda z: 1 if z > 0 else 0, "np.where"),
        ("sigmoid", lambda: 1, "Keep the parameters"),
        ("sigmoid", sigmoid([1.0]), "no brackets"),
        ("boundary_line", lambda t, x: (t[0] + t[1] * x) / t[2], "sign is flipped"),
        ("cross_entropy", lambda z, y: cross_entropy(z, y) / 2, "0.5 times"),
        ("gradient", lambda t, X, y: gradient(t, X, y) * len(y) / 569, "as a sum is"),
        ("gradient", lambda t, X, y: X.T * (sigmoid(X @ t) - y), "shape (2, 3)"),
        ("gradient", lambda t, X, y: X @ (sigmoid(X @ t) - y), "a .T is missing"),
        ("gradient", lambda t, X, y: X @ (sigmoid(X @ t) - y), "lambda t, X, y: X @"),
        ("one_vs_rest", lambda *a: EXERCISES["one_vs_rest"].solution(*a).T, "swapped"),
        ("descent", never_ends, "does not seem to end"),
    ],
)
def test_general_mistakes_are_named(name, function, words):
    feedback = check(name, function, seed=0)
    assert feedback.outcome == "wrong"
    assert words in feedback.message


@pytest.mark.parametrize(
    ("function", "mistake"),
    [
        (in_place, "in_place"),
        (forgets_to_return, "no_return"),
        (lambda z: 1 / 0, "crash"),
        (lambda z: -sigmoid(z), "sign"),
        (lambda z: 2 * sigmoid(z), "factor"),
        (lambda z: sigmoid(z)[:, None], "shape"),
        (lambda z: sigmoid(-z), "minus_z"),
        (np.abs, None),
    ],
)
def test_feedback_carries_ids(function, mistake):
    feedback = check("sigmoid", function, seed=0)
    assert (feedback.exercise, feedback.mistake) == ("sigmoid", mistake)


def test_an_unknown_mistake_gets_input_expected_and_got():
    lines = check("sigmoid", np.abs, seed=0).message.splitlines()
    assert lines[1:] == [
        "input     z = [-2, 0, 1]",
        "expected  [0.1192, 0.5, 0.7311]",
        "got       [2, 0, 1]",
    ]


def test_remembered_answers_do_not_pass():
    memory = {}

    def recorder(z):
        return memory.setdefault(tuple(z), special.expit(z))

    assert check("sigmoid", recorder).passed
    assert not check("sigmoid", lambda z: memory.get(tuple(z), z)).passed


def dots(z): ...


def documented(z):
    """To do."""


def passes(z):
    """To do."""
    pass
    return


def raises(z):
    raise NotImplementedError


@pytest.mark.parametrize("function", [dots, documented, passes, raises, lambda z: ...])
def test_an_untouched_exercise_is_calm(function):
    feedback = check("sigmoid", function)
    assert feedback.message.startswith("Not tried yet.")
    assert not feedback.passed


def test_what_the_learner_returns_stays_text():
    assert "<script>" not in check("sigmoid", lambda z: "<script>")._repr_html_()


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ValueError, match="'cross_entropy'"):
        check("crossentropy", cross_entropy)


def test_an_error_in_the_fourth_digit_is_seen():
    assert not check("logit", lambda p: special.logit(p) * 1.0002, seed=0).passed


DOUBLE = Exercise(
    "double",
    lambda x: 2 * x,
    {"x": [1.0, 3.0]},
    lambda rng: [rng.normal(size=4)],
    {"This squares x.": lambda x: x**2},
)


def test_a_teachers_own_exercise_is_checked_like_ours():
    assert check(DOUBLE, lambda x: x + x).passed
    feedback = check(DOUBLE, lambda x: x * x)
    assert (feedback.exercise, feedback.reason) == ("double", "This squares x.")
    assert check(Exercise("one", abs, {"x": -1}), lambda x: -x).passed


def test_a_broken_solution_is_not_blamed_on_the_learner():
    with pytest.raises(ValueError, match="The solution of 'broken'"):
        check(Exercise("broken", lambda x: 1 / 0, {"x": 1}), abs)


def test_the_solution_stands_in_until_the_answer_passes(capsys):
    assert yours_or_ours("sigmoid", dots) is sigmoid
    assert yours_or_ours("sigmoid", np.abs) is sigmoid
    assert "stands in" in capsys.readouterr().out
    assert yours_or_ours("sigmoid", special.expit) is special.expit
    assert "your own expit" in capsys.readouterr().out


def test_a_teachers_slip_in_an_exercise_is_named():
    with pytest.raises(TypeError, match="example must name each input"):
        Exercise("double", lambda x: 2 * x, [1, 2])
    bare = Exercise("double", lambda x: 2 * x, {"x": [1]}, lambda rng: rng.random(1))
    with pytest.raises(ValueError, match=r"must return a list that holds \['x'\]"):
        check(bare, lambda x: x + x)
