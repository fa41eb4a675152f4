"""Which way imports run, and what the lightest names need."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import lrlib
from tools.reference import GROUPS

PACKAGE = Path(lrlib.__file__).parent
MODULES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts): ast.parse(
        path.read_bytes()
    )
    for path in PACKAGE.rglob("*.py")
}
# A module may import from its own room, and from those before it.
ROOMS = [
    "core",
    "analysis.text",
    "analysis.errors",
    "analysis.findings",
    "analysis.labels",
    "analysis.solver",
    "analysis.classifier",
    "analysis.estimate",
    "analysis.inference",
    "analysis.validation",
    "analysis.tables",
    "analysis.report",
    "classroom.datasets",
    "classroom.tracebacks",
    "classroom.source",
    "classroom.verdicts",
    "classroom.pictures",
    "classroom.checker",
    "classroom.exercises",
    "classroom.widgets",
    "teaching",
    "cli",
    "lazy",
    "__main__",
    "__init__",
]
NEVER = {"analysis.tables": ("analysis.solver", "analysis.classifier")}
ONLY_NUMPY = """
import sys

class Refuse:
    def find_spec(self, name, *_):
        if name.partition(".")[0] not in {*sys.stdlib_module_names, "numpy", "lrlib"}:
            if not name.startswith("_sysconfigdata"):
                raise ImportError(name)

sys.meta_path.insert(0, Refuse())
import lrlib
from lrlib.classroom.exercises.catalogue import EXERCISES
for name, home in lrlib.HOMES.items():
    if ".core." in home:
        getattr(lrlib, name)
for name, exercise in EXERCISES.items():
    assert lrlib.check(name, lambda *_: 1 / 0)._repr_html_()
    assert lrlib.check(name, lambda *a: 2.5 + len(a)).outcome == "wrong"
"""


def room(module):
    (name,) = [name for name in ROOMS if f"{module}.".startswith(f"{name}.")]
    return name


def imported(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            assert not node.level
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


@pytest.mark.parametrize("module", [m for m in MODULES if not m.endswith(".__init__")])
def test_imports_run_one_way(module):
    for name in imported(MODULES[module]):
        if name.startswith("lrlib."):
            there = room(name.removeprefix("lrlib."))
            assert ROOMS.index(there) <= ROOMS.index(room(module)), name
            assert there not in NEVER.get(room(module), ()), name


def test_a_folders_init_file_only_describes_it():
    for module, tree in MODULES.items():
        if module.endswith(".__init__"):
            assert [type(line) for line in tree.body] == [ast.Expr], module


def test_the_core_and_the_checker_work_with_numpy_alone():
    subprocess.run([sys.executable, "-c", ONLY_NUMPY], check=True)


def test_the_reference_lists_each_public_name_once():
    assert sorted(" ".join(GROUPS.values()).split()) == lrlib.__all__ == dir(lrlib)
    assert all(getattr(lrlib, name).__doc__ for name in lrlib.__all__)
    assert not hasattr(lrlib, "sigmiod")
