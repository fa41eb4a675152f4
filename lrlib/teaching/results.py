"""From a notebook's cells to how each of its exercises last did."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from lrlib.classroom.checker.feedback import HEADINGS, fingerprint
from lrlib.classroom.exercises.catalogue import EXERCISES
from lrlib.teaching.course import CHECK, Cell, sources, text

WORST_FIRST = ["untried", "wrong", "borrowed", "fragile", "passed"]
DEFINED = re.compile(r"""(\w+)\s*=\s*(?:\w+\.)?Exercise\(\s*(?:name=)?["'](.+?)["']""")
OUTCOMES = {heading: outcome for outcome, (heading, _) in HEADINGS.items()}
VERDICT = re.compile(f"^({'|'.join(map(re.escape, OUTCOMES))}) (.*)", re.M)
# How the words began for mistakes that any exercise can show, when no id was saved.
OPENINGS = {
    "Your function stopped": "crash",
    "Your function returns nothing": "no_return",
    "Your function changes its input": "in_place",
    "Pass the function itself": "called",
    "The result should be a number": "not_numbers",
    "The result has shape": "shape",
    "Rows and columns are swapped": "transposed",
    "The sign is flipped": "sign",
    "Every value is": "factor",
    "Close, but": "close",
    "The result differs": "",
    "It has trouble on an extreme": "",
}


@dataclass(frozen=True)
class Result:
    exercise: str
    outcome: str = "untried"
    mistake: str = ""  # an id. For an untried exercise, why there is no verdict
    words: str = ""  # the first line of what the learner was told


def best(results: Iterable[Result]) -> dict[str, Result]:
    """Each exercise's best result, since a learner may try a wrong answer for fun."""
    kept: dict[str, Result] = {}
    for result in results:
        rivals = kept.get(result.exercise, result), result
        kept[result.exercise] = max(
            rivals, key=lambda r: (WORST_FIRST.index(r.outcome), bool(r.mistake))
        )
    return kept


def results_in(cells: list[Cell]) -> dict[str, Result]:
    defined = dict(DEFINED.findall(sources(cells, "code")))
    code = [cell for cell in cells if cell["cell_type"] == "code"]
    return best(result for cell in code for result in of_cell(cell, defined))


def of_cell(cell: Cell, defined: dict[str, str]) -> Iterator[Result]:
    """`defined` gives the exercise that each of a teacher's variables holds."""
    source, outputs = text(cell["source"]), cell.get("outputs", [])
    names = [
        name if quoted else defined[name]
        for quoted, name in CHECK.findall(source)
        if (name in EXERCISES if quoted else name in defined)
    ]
    yield from map(Result, names)
    worded, identified = [], []
    for output in outputs:
        said = text(output.get("text") or output.get("data", {}).get("text/plain", ""))
        verdicts = VERDICT.findall(said)
        if ids := output.get("metadata", {}).get("lrlib"):
            identified.append(ids["exercise"])
            yield from_ids(ids, verdicts[0][1] if verdicts else "", source)
        else:
            worded += verdicts
    names = [name for name in names if name not in identified]
    if errors := [o["ename"] for o in outputs if o["output_type"] == "error"]:
        words = f"The cell stopped with {errors[0]} before it reached the check."
        for name in names[len(worded) :]:
            yield Result(name, "wrong", "cell_error", words)
    else:  # of several bare calls, a cell shows only the last
        names = names[-len(worded) :]
    for name, (heading, words) in zip(names, worded, strict=False):
        yield from_words(name, OUTCOMES[heading], words)


def from_ids(ids: dict[str, Any], words: str, source: str) -> Result:
    name = str(ids["exercise"])
    if ids.get("cell") not in (None, fingerprint(source)):
        return Result(name, "untried", "edited")
    return Result(name, ids["outcome"], str(ids["mistake"] or ""), words)


def from_words(name: str, outcome: str, words: str) -> Result:
    """Read feedback that was printed, or saved by a release before 0.3.0.

    Words that no id has today stand as their own id.
    """
    if outcome not in ("wrong", "fragile"):
        return Result(name, outcome, "", words)
    known = EXERCISES[name].words if name in EXERCISES else {}
    openings = {said: mistake for mistake, said in known.items()} | OPENINGS
    cause = words.removeprefix("The formula is right. ")
    ids = (mistake for said, mistake in openings.items() if cause.startswith(said))
    return Result(name, outcome, next(ids, cause), words)
