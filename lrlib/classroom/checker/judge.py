"""Try a learner's function on an exercise, and decide how it did.

The verdict rests on inputs that never change: the example, the edges, and random ones
from a fixed seed. A few fresh ones follow, which stop only a table of learnt answers.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from lrlib.classroom.checker.clues import borrowed, clues, is_blank
from lrlib.classroom.checker.diagnosis import all_agree, crash, diagnose, known_mistake
from lrlib.classroom.checker.exercise import Case, Exercise, Function, Named
from lrlib.classroom.checker.feedback import Feedback, call, evidence
from lrlib.classroom.checker.trial import Interrupted, Trial, agree, arguments, attempt
from lrlib.classroom.tracebacks import explain

FIXED_SEED, FRESH = 1986, 2
STILL_THERE = (
    "The function behaves as it first did: the bug is still there. The repair must go "
    "inside the function, since the checker calls it with inputs of its own."
)
IN_PLACE = (
    "Your function changes its input `{}` in place, so the caller's array is lost. "
    "Make a .copy() before you assign to its entries, and write a = a - b, not a -= b."
)
BORROWED = (
    "It calls {}. That is just what to do in a real project, but the aim here is to "
    "see inside it. Write that part out with NumPy."
)
STOPPED = "You interrupted it. If it had not ended, look at what should stop its loop."


def judge(exercise: Exercise, function: Function, seed: int | None) -> Feedback:
    """Ordinary inputs decide right or wrong; extreme ones decide sound or fragile."""
    result = partial(Feedback, exercise.name)
    if not callable(function):
        reason = "Pass the function itself: its name, with no brackets."
        return result("wrong", "called", reason)
    fixed = [exercise.example, *exercise.edges]
    fixed += exercise.drawn(FIXED_SEED, exercise.rounds)
    fresh = exercise.drawn(seed, FRESH)
    try:
        feedback = untried(exercise, function, fixed)
        for cases in (fixed, fresh):
            feedback = (
                compare(exercise, function, cases) if feedback is None else feedback
            )
        if feedback is not None:
            return feedback
        if exercise.barred and (
            name := borrowed(exercise.driven(function), fixed[0], exercise.barred)
        ):
            return result("borrowed", None, BORROWED.format(name))
        return stress(exercise, function, len(fixed) + len(fresh))
    except Interrupted as stop:
        (trial,) = stop.args
        where = explain(trial.error).partition("\n")[2]
        reason = f"{STOPPED}\n{where}".strip()
        return result("wrong", "interrupted", reason, evidence(trial))


def untried(
    exercise: Exercise, function: Function, cases: Sequence[Case]
) -> Feedback | None:
    """The feedback for a function that is as the lesson left it."""
    result = partial(Feedback, exercise.name)
    first = attempt(exercise.driven(function), cases[0])
    if isinstance(first.error, NotImplementedError):
        return result("untried", None, str(first.error))
    if is_blank(function) and first.numbers is None:
        reason = "Replace the ... with your code, and run the cell."
        return result("untried", None, reason)
    if exercise.planted and all_agree(
        [attempt(function, case).numbers for case in cases],
        [attempt(exercise.planted, case).numbers for case in cases],
    ):
        return result("untried", None, STILL_THERE)
    return None


def compare(
    exercise: Exercise, function: Function, cases: Sequence[Case]
) -> Feedback | None:
    """The feedback for a function that is wrong on any of these cases."""
    wrong = partial(Feedback, exercise.name, "wrong")
    trials = [attempt(exercise.driven(function), case) for case in cases]
    answers = [worked(exercise, case) for case in cases]
    failed = [i for i, a in enumerate(answers) if not is_right(exercise, trials[i], a)]
    for trial in trials[: failed[0] + 1 if failed else None]:
        if trial.changed:
            return wrong("in_place", IN_PLACE.format(trial.changed), call(trial.case))
    if not failed:
        return None
    expected, i = [answer.numbers for answer in answers], failed[0]
    mistake, reason = diagnose(exercise, trials, expected, i)
    if mistake is None and (crashed := [k for k in failed if trials[k].error]):
        i = crashed[0]  # an error says more than a wrong number
        mistake, reason = diagnose(exercise, trials, expected, i)
    if isinstance(edge := cases[i], Named) and mistake not in exercise.mistakes:
        detail = [reason] if mistake in ("crash", "nan") else []
        mistake, about = exercise.say(edge.name)
        reason = "\n".join([about, *detail])
    reason = "\n".join([reason, *clues(function)])
    return wrong(mistake, reason, evidence(trials[i], answers[i].result))


def stress(exercise: Exercise, function: Function, passed: int) -> Feedback:
    """The feedback for a function that is right on all ordinary inputs."""
    result = partial(Feedback, exercise.name)
    trials = [attempt(exercise.driven(function), c) for c in exercise.extremes]
    for trial in trials:
        answer = worked(exercise, trial.case)
        warned = exercise.quiet and trial.warning
        if warned or not is_right(exercise, trial, answer, each=True):
            mistake = known_mistake(exercise, exercise.weaknesses, trials)
            cause = exercise.say(mistake or "It has trouble on an extreme input.")[1]
            reason = f"The formula is right. {cause} {exercise.advice}"
            reason += f"\n{crash(trial.error)}" if trial.error else ""
            return result("fragile", mistake, reason, evidence(trial, answer.result))
    reason = f"It gave the right result on all {passed + len(trials)} inputs."
    return result("passed", None, reason)


def worked(exercise: Exercise, case: Case) -> Trial:
    """The solution's trial. If that fails, the fault is not the learner's."""
    answer = attempt(exercise.driven(exercise.solution), case)
    if answer.numbers is None:
        raise ValueError(
            f"The solution of {exercise.name!r} must return a number or an array of "
            f"numbers, and does not for this\n{call(case)}"
        ) from answer.error
    return answer


def is_right(
    exercise: Exercise, trial: Trial, answer: Trial, each: bool = False
) -> bool:
    """Whether the result is the solution's, or one that means the same."""
    mine, theirs = trial.numbers, answer.numbers
    if exercise.meaning and mine is not None and mine.shape == np.shape(answer.result):
        if not np.isfinite(mine).all():
            return False
        mine, theirs = (
            np.asarray(exercise.meaning(result, *arguments(trial.case)), dtype=float)
            for result in (mine, theirs)
        )
    return agree(mine, theirs, exercise.slack, each)
