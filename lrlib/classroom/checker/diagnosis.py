"""Work out, from its results alone, what a wrong function is doing."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from lrlib.classroom.checker.exercise import AnyMultiple, Exercise, Function
from lrlib.classroom.checker.trial import Trial, agree, arguments, attempt
from lrlib.classroom.tracebacks import explain
from lrlib.core.arrays import Array

type Results = Sequence[Array | None]
type Diagnosis = tuple[str | None, str]  # a mistake's id, and the words for it

NO_RETURN = "Your function returns nothing. Hand the result back with `return`."
FACTOR = "Every value is {:.4g} times the right one."
TRANSPOSED = "Rows and columns are swapped: this is the transpose of the answer."
CLOSE = "Close, but off by {:.1g}."
DIFFERS = "The result differs from the right one. Try this input by hand."
KEEP_PARAMETERS = "Keep the parameters that the exercise gave the function."
CRASH_HINTS = {  # by a pattern in the error's message
    "matmul": "In A @ B, A needs as many columns as B has rows. Check their order, "
    "and whether a .T is missing.",
    "not aligned": "In a dot product the inner sizes must match. Is a .T missing?",
    r"shapes \((\d+),\d+\) \(\1,\)": (
        "A flat vector is matched with the columns. To match it with the rows, make "
        "it a column: keepdims=True in a sum or max does that, and so does [:, None]."
    ),
    "broadcast": "Two shapes do not fit. Print each .shape, and check * against @.",
    "Python scalars": "One number was expected here. np.exp and np.log take arrays.",
    "truth value": (
        "`if` and `and` need one value, not an array. Use np.where, or & with "
        "brackets on each side: (a == 1) & (b == 0)."
    ),
    "bitwise_xor": "A power is written **, not ^.",
    "name '(math|log|exp|sqrt|e)' is not": "Use NumPy's: np.log, np.exp, np.sqrt.",
    "name '[mn]' is not": "Count it inside the function, as in m = len(y).",
    "is not defined": "Check the spelling, and that the cells above have been run.",
    "Singular matrix": "The matrix has no inverse. Did theta run far away first?",
    "builtin_function_or_method": "A method needs brackets, as in a.std(axis=0).",
    "has no rows": "A selection of rows is empty. Is a count or a name assumed?",
    "such as l2=1": "If the function is given an l2, pass it on to best_fit.",
    "NoneType": "Something is None. Does a function that it calls lack a `return`?",
}


def crash(error: BaseException) -> str:
    """What went wrong, where, and the usual cause."""
    hints = [
        hint for sign, hint in CRASH_HINTS.items() if re.search(sign, str(error)[:500])
    ]
    at_the_door = error.__traceback__ and not error.__traceback__.tb_next
    if isinstance(error, TypeError) and at_the_door:
        hints = [KEEP_PARAMETERS]
    return "\n".join(
        ["Your function stopped with an error.", explain(error), *hints[:1]]
    )


def all_agree(got: Results, other: Results, slack: float = 1e-5) -> bool:
    """Whether the results match on the example, and match or both fail on the rest."""
    pairs = zip(got, other, strict=True)
    return got[0] is not None and all(a is b or agree(a, b, slack) for a, b in pairs)


def factor(got: Results, other: Results) -> float | None:
    """The one number that turns every other result into the learner's, if any."""
    pairs = [
        (a, b)
        for a, b in zip(got, other, strict=True)
        if a is not None and b is not None and a.shape == b.shape
    ]
    if len(pairs) < len(got):
        return None
    mine, theirs = (
        np.concatenate(side, axis=None) for side in zip(*pairs, strict=True)
    )
    with np.errstate(all="ignore"):
        ratio = float(mine @ theirs / (theirs @ theirs))
        fits = abs(ratio) > 1e-5 and all(agree(a / ratio, b) for a, b in pairs)
    return ratio if fits else None


def known_mistake(
    exercise: Exercise, mistakes: Mapping[str, Function], trials: Sequence[Trial]
) -> str | None:
    """The listed mistake that behaves as these trials did."""
    got, multiple = [trial.numbers for trial in trials], None
    for name, mistake in mistakes.items():
        theirs = [attempt(exercise.driven(mistake), t.case).numbers for t in trials]
        if all_agree(got, theirs, exercise.slack):
            return name
        if isinstance(mistake, AnyMultiple) and (factor(got, theirs) or 0) > 0:
            multiple = multiple or name
    return multiple


def wrong_shape(got: Array, expected: Array) -> str:
    """The two shapes. A shape seldom tells its cause, so this guesses none."""
    shapes = f"The result has shape {got.shape}, and should have {expected.shape}."
    if got.size == expected.size and np.squeeze(got).ndim <= 1:
        return f"{shapes} Keep vectors flat: an extra axis invites broadcasting."
    if expected.ndim == 0:
        return f"The result has shape {got.shape}, and should be one number."
    if got.ndim == 0:
        return f"The result is only one number, and should have shape {expected.shape}."
    return f"{shapes} Print the .shape of each step to see where it goes astray."


def diagnose(
    exercise: Exercise, trials: Sequence[Trial], expected: Results, first: int
) -> Diagnosis:
    """What is wrong. `first` is a trial that failed."""
    got, trial, right = [t.numbers for t in trials], trials[first], expected[first]
    if known := known_mistake(exercise, exercise.mistakes, trials):
        return exercise.say(known)
    if trial.error:
        return "crash", crash(trial.error)
    if trial.result is None:
        return "no_return", NO_RETURN
    if trial.numbers is None or right is None:
        return "not_numbers", "The result should be a number or an array of numbers."
    if all_agree([None if a is None else a.T for a in got], expected, exercise.slack):
        return "transposed", TRANSPOSED
    if trial.numbers.shape != right.shape:
        return "shape", wrong_shape(trial.numbers, right)
    if ratio := factor(got, expected):
        if np.isclose(ratio, -1):
            return "sign", "The sign is flipped: every value is minus the right one."
        return "factor", FACTOR.format(ratio)
    if np.isnan(trial.numbers).any() and not np.isnan(right).any():
        return "nan", "The result holds nan, which comes from 0/0, ∞ − ∞ or the like."
    for name, holds in exercise.symptoms.items():
        if holds(trial.numbers, *arguments(trial.case)):
            return exercise.say(name)
    if all_agree(got, expected, 2e-3) and not exercise.meaning:
        return "close", CLOSE.format(np.abs(trial.numbers - right).max())
    return None, DIFFERS
