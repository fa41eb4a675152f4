"""Make hand-ins comparable, and note whatever a teacher should know about them."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

from lrlib.classroom.exercises.catalogue import EXERCISES
from lrlib.teaching.course import syllabus
from lrlib.teaching.handins import HandIn, Notes
from lrlib.teaching.results import Result, best

# What Jupyter, Windows, macOS and nbgitpuller add to the name of a second copy.
COPY = re.compile(r"(-Copy\d+| - (Copy|副本)( \(\d+\))?| copy( \d+)?|__\d{14})+$")
NO_VERDICT = {
    "edited": "Counted as untried, as the cell of {} was edited after it ran",
    "no_cell": "Counted as untried, with no cell for {} (deleted, or an older lesson)",
    "not_reached": "Counted as untried, as the run did not reach {}",
}


def complete(handins: list[HandIn]) -> None:
    """Give each all of its lesson's exercises, and any that the teacher has added."""
    added: defaultdict[str, dict[str, Result]] = defaultdict(dict)
    for handin in handins:
        own = [name for name in handin.results if name not in EXERCISES]
        added[handin.lesson] |= {name: Result(name) for name in own}
    for handin in handins:
        lesson = syllabus().get(handin.lesson)
        names = lesson.exercises if lesson else ()
        expected = {name: Result(name, mistake="no_cell") for name in names}
        handin.results = expected | added[handin.lesson] | handin.results


def remark(handins: list[HandIn], notes: Notes) -> None:
    copies = Counter(handin.digest for handin in handins)
    for handin in handins:
        path, results = handin.path, handin.results.values()
        if handin.lesson in syllabus() and path.stem != handin.lesson:
            notes[f"Renamed, and read as {handin.lesson}"].append(path)
        if copies[handin.digest] > 1 and any(r.outcome != "untried" for r in results):
            notes["The same as another file, byte for byte"].append(path)
        for mistake, sentence in NO_VERDICT.items():
            if names := [r.exercise for r in results if r.mistake == mistake]:
                notes[sentence.format(", ".join(names))].append(path)


def merged(handins: list[HandIn]) -> HandIn:
    """One learner's copies of a lesson, with the best result for each exercise."""
    results = best(r for handin in handins for r in handin.results.values())
    furthest = max(handins, key=lambda h: (h.passed, -len(h.path.name)))
    return replace(furthest, results=results)


def without_copies(handins: list[HandIn], notes: Notes) -> list[HandIn]:
    """Count `a.ipynb` and the `a-Copy1.ipynb` beside it as one learner's."""
    groups: defaultdict[tuple[Path, str, str], list[HandIn]] = defaultdict(list)
    for handin in handins:
        original = COPY.sub("", handin.path.stem)
        groups[handin.path.parent, original, handin.lesson].append(handin)
    for group in groups.values():
        if len(group) > 1:
            sentence = "Copies of one notebook, counted once with their best results"
            notes[sentence] += [handin.path for handin in group]
    return [merged(group) for group in groups.values()]
