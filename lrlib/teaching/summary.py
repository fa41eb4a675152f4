"""Progress in words: one learner's, or a class's."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from lrlib.teaching.course import syllabus
from lrlib.teaching.handins import HandIn, Notes
from lrlib.teaching.results import WORST_FIRST, Result
from lrlib.teaching.review import merged


def by_lesson(handins: list[HandIn]) -> dict[str, list[HandIn]]:
    """The course's lessons in order, and then the teacher's own."""
    groups = defaultdict(list)
    for handin in sorted(handins, key=lambda h: (h.lesson not in syllabus(), h.lesson)):
        groups[handin.lesson].append(handin)
    return groups


def started(handin: HandIn) -> bool:
    results = handin.results.values()
    return any(r.outcome != "untried" or r.mistake == "edited" for r in results)


def some(paths: Sequence[Path], most: int) -> str:
    more = f" and {len(paths) - most} more" if len(paths) > most else ""
    return ", ".join(map(str, paths[:most])) + more


def for_learner(handins: list[HandIn]) -> Iterator[str]:
    work = [merged(group) for group in by_lesson(handins).values()]
    width = max(len(handin.lesson) for handin in work)
    for handin in work:
        results = handin.results.values()
        yield f"{handin.lesson:{width}}  {handin.passed} of {len(results)} passed"
        for result in results if started(handin) else ():
            words = result.words if result.outcome not in ("passed", "untried") else ""
            yield f"  {result.outcome:8}  {result.exercise}{': ' * bool(words)}{words}"
    yield ""
    yield what_next(work)


def what_next(work: list[HandIn]) -> str:
    """Go on from the furthest lesson begun, since a learner may skip some."""
    furthest = max((i for i, handin in enumerate(work) if started(handin)), default=0)
    for handin in work[furthest:] + work[:furthest]:
        for result in handin.results.values():
            if result.outcome != "passed" and result.mistake != "no_cell":
                return f"Next: {result.exercise}, in {handin.path}."
    here = {handin.lesson for handin in work}
    last = max(here & syllabus().keys(), default=max(syllabus()))
    later = [name for name in syllabus() if name > last]
    return f"Next: lesson {later[0]}." if later else "Nothing here is left to do."


def for_class(handins: list[HandIn]) -> Iterator[str]:
    for lesson, group in by_lesson(handins).items():
        count = f"{lesson}: {len(group)} hand-in{'s' * (len(group) != 1)}"
        if not any(map(started, group)):
            yield f"{count}, with nothing tried"
            continue
        exercises: defaultdict[str, dict[Path, Result]] = defaultdict(dict)
        for handin in group:
            for name, result in handin.results.items():
                exercises[name][handin.path] = result
        yield count
        width = max(map(len, exercises))
        for name, results in exercises.items():
            yield f"  {name:{width}}  {rate(list(results.values()))}"
            yield from commonest(results)
        yield ""


def rate(results: list[Result]) -> str:
    counts = Counter(result.outcome for result in results)
    others = [f"{counts[o]} {o}" for o in reversed(WORST_FIRST[:-1]) if counts[o]]
    passed = f"{counts['passed']} of {len(results)}"
    share = counts["passed"] / len(results)
    return f"{share:4.0%} passed ({'; '.join([passed, *others])})"


def commonest(results: dict[Path, Result]) -> Iterator[str]:
    """Up to three mistakes, each with its words and who made it."""
    makers = defaultdict(list)
    for path, result in results.items():
        if result.outcome in ("wrong", "fragile"):
            makers[result.mistake].append(path)
    for mistake in sorted(makers, key=lambda m: (not m, -len(makers[m])))[:3]:
        paths = makers[mistake]
        words = results[paths[0]].words
        label = "" if " " in mistake else f"{mistake or 'not recognised'}: "
        yield f"    {len(paths)} × {label}{words}"
        yield f"        {some(paths, 3)}"


def noted(notes: Notes) -> Iterator[str]:
    """Name every file that was left out, and a few of the others."""
    for note, paths in notes.items():
        most = len(paths) if note.startswith("Skipped") else 5
        yield f"{note}: {some(paths, most)}"
