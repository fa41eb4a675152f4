"""Exercises of lesson 17. A network is the pair (W, theta)."""

from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from lrlib.classroom.checker.exercise import Exercise, Function
from lrlib.classroom.exercises.shared import PROBLEM, problem
from lrlib.core.arrays import Array
from lrlib.core.binary import sigmoid


def forward(W: Array, theta: Array, X: Array, bend: Function = np.tanh) -> Any:
    return theta[0] + bend(X @ W.T) @ theta[1:]


def backward(W: Array, theta: Array, X: Array, y: Array, slip: str = "") -> Any:
    A, errors = np.tanh(X @ W.T), sigmoid(forward(W, theta, X)) - y
    slope: Any = {"no_tanh": 1, "sigmoid_slope": A * (1 - A)}.get(slip, 1 - A**2)
    weights: Any = {"no_theta": 1, "wrong_theta": theta[:-1]}.get(slip, theta[1:])
    blame = errors[:, None] * weights * slope
    m = 1 if slip == "sum" else len(y)
    return blame.T @ X / m, np.append(errors.sum(), errors @ A) / m


def train(
    W: Array, theta: Array, X: Array, y: Array, alpha: float, steps: int, slip: str = ""
) -> Any:
    for _ in range(steps):
        for_W, for_theta = backward(W, theta, X, y)
        W = W - alpha * for_W * (slip != "frozen")
        theta = theta - alpha * for_theta
    return W, theta


def joined(answer: Function, W: Array, theta: Array, *rest: Any) -> Any:
    """A pair that is shaped like (W, theta), as one vector."""
    if (pair := answer(W, theta, *rest)) is None:
        return None
    if [np.shape(part) for part in pair] != [W.shape, theta.shape]:
        shapes = " and ".join(str(np.shape(part)) for part in pair)
        raise ValueError(f"return shapes {W.shape} and {theta.shape}, not {shapes}")
    return np.concatenate(pair, axis=None)


def has(layer: int, result: Array, W: Array, *rest: Any) -> bool:
    """Whether a joined result holds the right gradient for this layer."""
    right = backward(W, *rest)[layer].ravel()
    return np.allclose(np.split(result, [W.size])[layer], right)


def network(rng: Generator) -> list[Any]:
    (_, X, y), units = problem(rng), rng.integers(1, 6)
    return [rng.normal(size=(units, X.shape[1])), rng.normal(size=units + 1), X, y]


NETWORK = {"W": [[0.0, 1.0], [1.0, -0.5]], "theta": [0.5, 2.0, -1.0], "X": PROBLEM["X"]}
SLIPS = "no_tanh", "sigmoid_slope", "no_theta", "wrong_theta", "sum"

EXERCISES = [
    Exercise(
        "forward",
        forward,
        NETWORK,
        lambda rng: network(rng)[:3],
        {
            "no_bend": partial(forward, bend=np.array),
            "sigmoid_units": partial(forward, bend=sigmoid),
            "probability": lambda *inputs: sigmoid(forward(*inputs)),
            "no_intercept": lambda W, theta, X: forward(W, theta, X) - theta[0],
        },
    ),
    Exercise(
        "backward",
        backward,
        NETWORK | {"y": PROBLEM["y"]},
        network,
        {slip: partial(backward, slip=slip) for slip in SLIPS},
        symptoms={"only_W": partial(has, 1), "only_theta": partial(has, 0)},
        use=joined,
    ),
    Exercise(
        "train_network",
        train,
        NETWORK | {"y": PROBLEM["y"], "alpha": 0.5, "steps": 2},
        lambda rng: [*network(rng), rng.uniform(0.1, 1), int(rng.integers(2, 9))],
        {
            "frozen": partial(train, slip="frozen"),
            "uphill": lambda W, t, X, y, alpha, n: train(W, t, X, y, -alpha, n),
            "step_too_few": lambda W, t, X, y, alpha, n: train(
                W, t, X, y, alpha, n - 1
            ),
        },
        use=joined,
    ),
]

WORDS = {
    "no_bend": "The tanh is left out, so the whole network is one straight line.",
    "sigmoid_units": "The hidden units use the sigmoid. Here they use np.tanh.",
    "probability": "This is the probability. Return the score z.",
    "no_intercept": "The intercept theta[0] is left out.",
    "no_tanh": "W's gradient lacks the link through tanh, whose slope is 1 - a².",
    "sigmoid_slope": "a(1 - a) is the sigmoid's slope. That of tanh is 1 - a².",
    "no_theta": "W's gradient lacks the link from each unit to the score: its weight.",
    "wrong_theta": "The units' weights are theta[1:]. The intercept has no unit.",
    "only_W": "The gradient for theta is right, but that for W is not. Below, W's "
    "entries come first.",
    "only_theta": "The gradient for W is right, but that for theta is not. Below, "
    "theta's entries come last.",
    "frozen": "W never moves, so the features are not being learnt.",
}
