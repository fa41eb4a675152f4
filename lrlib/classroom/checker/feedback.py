"""The outcome of a check, as data, as text and as HTML."""

import sys
import zlib
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np

from lrlib.classroom.checker.exercise import Case
from lrlib.classroom.checker.trial import Trial
from lrlib.classroom.pictures.palette import BLUE, GREEN, GREY, ORANGE, PINK

HEADINGS = {
    "untried": ("Not tried yet.", GREY),
    "passed": ("✓ Right.", GREEN),
    "fragile": ("△ Right, but numerically fragile.", PINK),
    "borrowed": ("○ Right, but not yet your own.", BLUE),
    "wrong": ("✗ Not yet.", ORANGE),
}


@dataclass(frozen=True, repr=False)
class Feedback:
    """How an answer did, and why. The ids stay the same when the words change."""

    exercise: str
    outcome: str  # one of HEADINGS
    mistake: str | None  # an id, if one was recognised
    reason: str
    evidence: str = ""

    @property
    def passed(self) -> bool:
        return self.outcome == "passed"

    @property
    def message(self) -> str:
        return f"{HEADINGS[self.outcome][0]} {self.reason}\n{self.evidence}".rstrip()

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        heading, colour = HEADINGS[self.outcome]
        evidence = f"<pre>{escape(self.evidence)}</pre>" if self.evidence else ""
        return (
            f'<div style="border-left:4px solid {colour}; padding:4px 10px; '
            f'white-space:pre-wrap"><b>{heading}</b> {escape(self.reason)}'
            f"{evidence}</div>"
        )

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        """Both forms, and the ids that a notebook saves for `lrlib progress`."""
        ids = {key: getattr(self, key) for key in ("exercise", "outcome", "mistake")}
        shell = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
        if shell and (cell := shell.history_manager.input_hist_raw[-1]):
            ids["cell"] = fingerprint(cell)
        forms = {"text/plain": self.message, "text/html": self._repr_html_()}
        return forms, {"lrlib": ids}


def fingerprint(code: str) -> str:
    """Changes when a cell's code does. Blank lines and comment lines do not count."""
    lines = [line.rstrip() for line in code.splitlines()]
    kept = [line for line in lines if line and not line.lstrip().startswith("#")]
    return f"{zlib.crc32(ascii(kept).encode()):08x}"


def written(value: Any, digits: int = 4) -> str:
    """A value as a learner would type it, to four significant digits or more."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        items = [written(v, digits) for v in value[:14]] + ["..."] * (len(value) > 14)
        return f"[{', '.join(items)}]"
    return f"{value + 0:.{digits}g}" if isinstance(value, float) else repr(value)[:200]


def call(case: Case) -> str:
    return "input     " + "\n          ".join(
        f"{name} = {written(value, 7)}" for name, value in case.items()
    )


def evidence(trial: Trial, expected: Any = None) -> str:
    """The failing input, what it should give, and what it gave."""
    differ = (d for d in (4, 7) if written(expected, d) != written(trial.result, d))
    digits = next(differ, 4)
    rows = {
        "expected": "" if expected is None else written(expected, digits),
        "got": "" if trial.error else written(trial.result, digits),
        "warning": trial.warning,
        "printed": trial.printed.strip()[:300],
    }
    lines = [f"{label:<10}{text}" for label, text in rows.items() if text]
    return "\n".join([call(trial.case), *lines])
