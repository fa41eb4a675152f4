"""Facts about a function that its code shows, and its results do not."""

import dis
import sys
from collections.abc import Iterator, Sequence
from numbers import Number
from types import CodeType, FrameType
from typing import Any

import numpy as np

from lrlib.classroom.checker.exercise import Case, Function
from lrlib.classroom.checker.trial import attempt
from lrlib.core import checks

# Each Python has its own instructions for doing nothing, so ask this one for them.
IDLE = [
    (step.opname, step.argval)
    for blank, mode in [("pass\npass", "exec"), ("...", "eval")]
    for step in dis.get_instructions(compile(blank, "", mode))
]


def is_blank(function: Function) -> bool:
    """Whether the function's body is still just `...`, `pass` or a docstring."""
    return hasattr(function, "__code__") and all(
        (step.opname, step.argval) in IDLE for step in dis.get_instructions(function)
    )


def with_inner(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from with_inner(constant)


def loaded(code: CodeType, kind: str) -> list[str]:
    """The names that the code reads. One instruction may read two."""
    steps = [s for part in with_inner(code) for s in dis.get_instructions(part)]
    return [str(n) for s in steps if kind in s.opname for n in np.ravel(s.argval)]


def loops_once(code: CodeType) -> bool:
    """Whether some `for` loop has no way back to its top."""
    steps = list(dis.get_instructions(code))
    tops = [step.argval for step in steps if "BACKWARD" in step.opname]
    loops = [step.offset for step in steps if step.opname == "FOR_ITER"]
    return any(all(not 0 <= loop - top <= 2 for top in tops) for loop in loops)


def clues(function: Function) -> Iterator[str]:
    if not (code := getattr(function, "__code__", None)):
        return
    used = {*loaded(code, "LOAD_FAST"), *code.co_cellvars}
    if unused := [n for n in code.co_varnames[: code.co_argcount] if n not in used]:
        yield f"Your function never uses {listed(unused)}."
    outside = [
        name
        for name in dict.fromkeys(loaded(code, "LOAD_GLOBAL"))
        if isinstance(function.__globals__.get(name), Number | np.ndarray)
    ]
    if outside:
        yield f"It reads {listed(outside)} from outside itself, not from its inputs."
    if any(map(loops_once, with_inner(code))):
        yield "A loop ends on its first pass. Is `return` indented inside it?"


def listed(names: Sequence[str]) -> str:
    return " or ".join(f"`{name}`" for name in names)


def borrowed(function: Function, case: Case, barred: Sequence[str]) -> str | None:
    """The first barred function that this one calls, however indirectly."""
    called: list[str] = []

    def note(frame: FrameType, event: str, _: Any) -> None:
        module, name = frame.f_globals.get("__name__"), frame.f_code.co_qualname
        hidden = "<" in name or "._" in f".{name}" or module == checks.__name__
        if event == "call" and not hidden:
            called.append(f"{module}.{name}.")

    before = sys.getprofile()
    sys.setprofile(note)
    try:
        attempt(function, case)
    finally:
        sys.setprofile(before)
    for name in called:
        if name.startswith(tuple(f"{start}." for start in barred)):
            package, *_, last, _ = name.split(".")
            return f"{package}'s `{last}`"
    return None
