"""Each exercise as the notebook shows it: untouched, solved, and nearly solved."""

import ast
import copy
import re
from unittest.mock import patch

from lrlib import check
from lrlib.classroom.exercises.catalogue import EXERCISES
from tests.lessons.reading import (
    LESSONS,
    SOLUTION,
    each_lesson,
    prose,
    untouched,
    worked,
)
from tests.released.test_stored_work import COPIES


@each_lesson
def test_untouched_exercises_are_not_tried_yet(path):
    outcomes = [feedback.outcome for _, feedback in untouched(path).checks]
    assert set(outcomes) == {"untried"}
    assert len(outcomes) >= {"00": 1, "09": 2}.get(path.name[:2], 3)


@each_lesson
def test_the_folded_solutions_pass_and_the_lesson_then_runs_on_them(path):
    solved, blank = worked(path), untouched(path)
    assert len(solved.checks) == len(blank.checks)
    assert [(name, f.message) for name, f in solved.checks if not f.passed] == []
    assert "stands in" not in solved.printed
    assert "Running your own" in solved.printed or path.name[:2] in ("00", "02", "14")
    if not path.name.startswith("14"):  # whose symptoms go
        assert results(solved) == results(blank)


def results(played):
    return re.sub("(Running your own|The solution stands in).*", "", played.printed)


def test_every_exercise_is_set_in_a_lesson_that_learners_have():
    used = {name for path in LESSONS for name, _ in untouched(path).checks}
    for stored in COPIES:
        used |= {*re.findall(r'check\(\\"(\w+)', stored.values[0].read_text("utf-8"))}
    assert used == set(EXERCISES)


SWAPS = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Div,
    ast.Div: ast.Mult,
    ast.MatMult: ast.Mult,
    ast.Pow: ast.Mult,
    ast.USub: ast.UAdd,
    ast.Invert: ast.UAdd,
    ast.BitAnd: ast.BitOr,
    ast.Eq: ast.NotEq,
    ast.Lt: ast.Gt,
    ast.LtE: ast.Lt,
    ast.GtE: ast.Gt,
}


def mutants(source):
    """The source with one operator, small number or flag changed, in every way."""
    original = ast.parse(source)
    for k in range(len([*ast.walk(original)])):
        tree = copy.deepcopy(original)
        node = [*ast.walk(tree)][k]
        if type(getattr(node, "op", None)) in SWAPS:
            node.op = SWAPS[type(node.op)]()
        elif isinstance(node, ast.Compare) and type(node.ops[0]) in SWAPS:
            node.ops = [SWAPS[type(node.ops[0])]()]
        elif isinstance(node, ast.Constant) and node.value in (0, 1, 2, 0.5, 1.96):
            node.value = False if node.value is True else node.value + 1
        else:
            continue
        lines = ast.unparse(tree).splitlines()
        (line,) = set(lines) - set(ast.unparse(original).splitlines())
        yield line.strip(), "\n".join(lines)


STILL_RIGHT = {
    "return np.where(z > 0, 1, small) / (1 + small)",
    "theta, alpha = (np.zeros(X.shape[1]), 2.0)",
    "theta = theta - 2.0 * slope",
    "jump = jump / 3",
    "order = np.random.default_rng(1).permutation(len(y))",
    # In the project, these change a guard or a default, and leave the fit as it was.
    "def __init__(self, l2=1.0):",
    "if self.l2 == 0 and np.all(np.where(y, z, -z) > 1):",
    "if np.abs(X * jump).max() < 1e-05:",
    "return self.classes[(self.probability(features) > 0.5).astype(int)]",
}


def passes(stages, answer, seed=None):
    return all(check(stage, answer, seed) for stage in stages)


@each_lesson
def test_a_solution_with_one_slip_fails_on_every_seed(path):
    """The fixed inputs alone must catch it. What they pass, no fresh one may fail."""
    played = worked(path)
    for source in SOLUTION.findall(prose(path)):
        name = ast.parse(source).body[-1].name
        stages = [k for k, f in played.answers.items() if f.__name__ == name]
        for line, mutant in mutants(source):
            exec(mutant, space := dict(played.names))
            with patch("lrlib.classroom.checker.judge.FRESH", 0):
                caught = not passes(stages, space[name])
            if not caught:
                assert line in STILL_RIGHT
                assert all(passes(stages, space[name], k) for k in range(3)), line
