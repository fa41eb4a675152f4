"""Run an exercise's cell as a notebook would, after those above it.

Of those, only what the cell uses is run. So an answer can call an earlier one, and a
broken answer elsewhere, or data that only SciPy could load, does not get in its way.
"""

import ast
import json
import linecache
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from io import StringIO
from itertools import takewhile
from pathlib import Path
from types import CodeType
from typing import Any

import lrlib
from lrlib.classroom import tracebacks
from lrlib.classroom.checker.clues import loaded
from lrlib.classroom.checker.feedback import Feedback

NO_NEED = ", and that the cells above have been run"  # one of the checker's hints
ABSENT = "`{}` is in the notebook, but not in this page, which has NumPy alone."
NUMPY_ALONE = "This page has NumPy alone. Other libraries need the notebook."
LONGEST = 5000  # characters printed

if sys.platform == "emscripten":  # where sysconfig misnames the libraries' folders
    tracebacks.LIBRARIES += tuple(filter(None, sys.path))

type Definitions = dict[str, CodeType | None]


class Printout(StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, LONGEST - self.tell())])
        return len(text)


def parsed(source: str, name: str) -> list[ast.stmt]:
    """The statements of a cell, whose lines a traceback can then quote."""
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    return ast.parse(source, name).body


def compiled(lines: list[ast.stmt], name: str) -> CodeType:
    return compile(ast.Module(lines, []), name, "exec")


def bound(source: str, name: str) -> Iterator[tuple[str, CodeType]]:
    """What an earlier answer defines. One that Python cannot read defines nothing."""
    with suppress(SyntaxError):
        for line in parsed(source, name):
            code = compiled([line], name)
            yield from ((made, code) for made in loaded(code, "STORE_NAME"))


def around(steps: Sequence[Any], sources: Mapping[str, str], name: str) -> Definitions:
    """The cells that follow an exercise count too, since a hint may point to them."""
    found: Definitions = {}
    i = steps.index({"exercise": name})
    below = takewhile(lambda step: "names" in step, steps[i + 1 :])
    for step in [*below, *steps[:i]]:
        if earlier := step.get("exercise"):
            found.update(bound(sources[earlier], earlier))
        for made, code in step.get("names", {}).items():
            found[made] = code and compile(code, "<lesson>", "exec")
    return found


def supply(code: CodeType, names: dict[str, Any], waiting: Definitions) -> list[str]:
    """Define what the code reads. Return the names that this page cannot have."""
    absent = []
    for name in loaded(code, "LOAD_NAME") + loaded(code, "LOAD_GLOBAL"):
        if name in waiting and name not in names:
            if definition := waiting.pop(name):
                absent += supply(definition, names, waiting)
                with suppress(Exception):
                    exec(definition, names)
            absent += [] if name in names else [name]
    return absent


def run(name: str, sources: Mapping[str, str], steps: Sequence[Any]) -> dict[str, Any]:
    results: list[Feedback] = []
    out, error, absent = Printout(), "", []

    def check(*args: Any, **options: Any) -> Feedback:
        results.append(lrlib.check(*args, **options))
        return results[-1]

    names = {"__name__": "__main__", "check": check}
    try:
        with redirect_stdout(out), redirect_stderr(out):
            lines = parsed(sources[name], name)
            absent = supply(compiled(lines, name), names, around(steps, sources, name))
            last = lines.pop() if lines and isinstance(lines[-1], ast.Expr) else None
            exec(compiled(lines, name), names)
            if isinstance(last, ast.Expr):
                value = eval(compile(ast.Expression(last.value), name, "eval"), names)
                if value is not None and not isinstance(value, Feedback):
                    print(repr(value))
    except SyntaxError as slip:
        quoted = f"line {slip.lineno}:  {(slip.text or '').strip()}"
        error = f"{type(slip).__name__}: {slip.msg}\n{quoted}"
    except BaseException as stop:
        error = tracebacks.explain(stop)
    said = "\n".join([error, *(each.message for each in results)])
    reasons = [ABSENT.format(n) for n in absent if f"name '{n}' is not" in said]
    reasons += [NUMPY_ALONE] if "ModuleNotFoundError" in said else []
    mine = [each.passed for each in results if each.exercise == name]
    return {
        "printed": out.getvalue(),
        "feedback": [each._repr_html_().replace(NO_NEED, "") for each in results],
        "error": "\n".join([error, *reasons]).strip(),
        "passed": bool(mine) and mine[-1],
    }


def respond(request: str) -> str:
    given = json.loads(request)
    for name, text in given.pop("files").items():
        Path(name).write_text(text, "utf-8")
    linecache.clearcache()
    return json.dumps(run(**given))
