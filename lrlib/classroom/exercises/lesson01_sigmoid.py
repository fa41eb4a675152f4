"""Exercises of lesson 01."""

import numpy as np

from lrlib.classroom.checker.exercise import Exercise
from lrlib.classroom.exercises.shared import CORE, probabilities, scores
from lrlib.core.binary import logit, sigmoid

EXERCISES = [
    Exercise(
        "logit",
        logit,
        {"p": [0.2, 0.5, 0.9]},
        lambda rng: [probabilities(rng)],
        {
            "no_log": lambda p: p / (1 - p),
            "upside_down": lambda p: -logit(p),
            "log_of_p": np.log,
            "two_logs": lambda p: np.log(p) / np.log(1 - p),
            "odds_brackets": lambda p: np.log(p / 1 - p),
            "log_base": lambda p: logit(p) / np.log(10),
        },
        edges=[{"p": [0.001, 0.999]}],
        barred=[f"{CORE}.logit"],
    ),
    Exercise(
        "sigmoid",
        sigmoid,
        {"z": [-2.0, 0.0, 1.0]},
        lambda rng: [scores(rng)],
        {
            "minus_z": lambda z: sigmoid(-z),
            "denominator": lambda z: 1 + np.exp(-z),
            "minus_exp": lambda z: 1 / (1 - np.exp(-z)),
            "odds": np.exp,
            "abs_z": lambda z: sigmoid(np.abs(z)),
        },
        extremes=[{"z": [-1000.0, 1000.0]}, {"z": [-40.0, 40.0]}],
        advice=(
            "exp overflows at large |z|, so never give it a positive number. Beware "
            "of two false cures: np.where computes both of its branches, and "
            "clipping z to a range changes the answer."
        ),
        quiet=True,
        barred=[f"{CORE}.sigmoid"],
    ),
    Exercise(
        "boundary_line",
        lambda t, x1: -(t[0] + t[1] * x1) / t[2],
        {"theta": [-6.0, 1.0, 2.0], "x1": [0.0, 2.0, 4.0]},
        lambda rng: [rng.uniform(0.5, 3, 3) * rng.choice([-1, 1], 3), scores(rng)],
        {
            "no_intercept": lambda t, x1: -t[1] * x1 / t[2],
            "no_division": lambda t, x1: -(t[0] + t[1] * x1),
            "swapped": lambda t, x1: -(t[0] + t[2] * x1) / t[1],
            "intercept_last": lambda t, x1: -(t[2] + t[0] * x1) / t[1],
            "divide_both": lambda t, x1: -(t[0] + t[1] * x1 / t[2]),
            "minus_both": lambda t, x1: (-t[0] + t[1] * x1) / t[2],
            "z_is_half": lambda t, x1: (0.5 - t[0] - t[1] * x1) / t[2],
        },
    ),
]

WORDS = {
    "no_intercept": "The intercept theta[0] is left out.",
    "no_log": "These are the odds. Take their logarithm.",
    "upside_down": "The sign is flipped, so the odds are upside down: p goes on top.",
    "log_of_p": "This is the log of the probability, not of the odds.",
    "two_logs": "This divides two logs. Take the log of the whole ratio.",
    "odds_brackets": "The brackets round 1 - p are missing.",
    "minus_z": "The sign of z is flipped, so your curve falls where it should rise.",
    "denominator": "The brackets round the denominator are missing.",
    "minus_exp": "The denominator needs a plus: 1 + exp(-z).",
    "odds": "These are the odds. Turn them into a probability.",
    "abs_z": "This is right for positive z only. Negative z must give less than 0.5.",
    "no_division": "This is θ₂x₂. Divide by theta[2].",
    "swapped": "theta[1] and theta[2] are swapped.",
    "intercept_last": "The intercept comes first in theta, not last.",
    "divide_both": "Both terms need dividing by theta[2]. Check the brackets.",
    "minus_both": "The minus sign applies to both terms. Check the brackets.",
    "z_is_half": "The boundary is where h is 0.5, and there z is 0, not 0.5.",
}
