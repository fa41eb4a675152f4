"""`lrlib progress`: read notebooks, say how they did, and write that as a CSV file."""

import os
import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NoReturn

from lrlib.teaching.handins import HandIn, Notes, gather, is_notebook
from lrlib.teaching.review import complete, remark, without_copies
from lrlib.teaching.summary import for_class, for_learner, noted
from lrlib.teaching.writing import is_sheet, place, printable, sheet

WARNING = (
    "--rerun runs other people's code, with your rights and in no sandbox. "
    "Each notebook has {:g} s."
)
SEVERAL = "Read as several learners' hand-ins. If they are one's, add --view learner."
PRACTICE = "This is for practice, not exams: results can be forged, and answers found."


def say(lines: Iterable[str]) -> None:
    try:
        print("".join(f"{printable(line)}\n" for line in lines), end="", flush=True)
    except BrokenPipeError:  # as under `head`; the CSV file is still wanted
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def stop(reason: str) -> NoReturn:
    sys.exit(printable(f"lrlib: {reason}."))


def vet(paths: Sequence[Path], csv: Path | None) -> None:
    """Refuse a slip before any time is spent."""
    for path in paths:
        if not os.path.lexists(path):
            stop(f"there is no file or folder {path}")
    if csv is None:
        return
    if is_notebook(csv):
        stop(f"--csv takes the name of the file to write, and {csv} is a notebook's")
    if os.path.lexists(csv) and not is_sheet(csv):
        stop(f"{csv} exists, and was not written by --csv. Choose another name")
    if not csv.parent.is_dir():
        stop(f"cannot write {csv}, as there is no folder {csv.parent}")


def is_one_learner(handins: list[HandIn]) -> bool:
    """Whether they lie in one folder, with no lesson twice."""
    folders = {os.path.abspath(handin.path.parent) for handin in handins}
    return len(folders) == 1 and len({h.lesson for h in handins}) == len(handins)


def save(handins: list[HandIn], csv: Path) -> None:
    rows = [
        (str(handin.path), handin.lesson, r.exercise, r.outcome, r.mistake)
        for handin in handins
        for r in handin.results.values()
    ]
    try:
        if not place(sheet(rows), csv, replace=is_sheet(csv)):
            stop(f"{csv} has changed meanwhile, and is left alone")
    except OSError as error:
        stop(f"cannot write {csv}: {error.strerror}")
    say([f"Wrote {len(rows)} row{'s' * (len(rows) != 1)} to {csv}."])


def progress(
    paths: Sequence[Path], csv: Path | None, view: str | None, limit: float | None
) -> None:
    """With a time limit the notebooks are run. With none they are only read."""
    vet(paths, csv)
    notes: Notes = defaultdict(list)
    if not (handins := gather(paths, notes)):
        say(noted(notes))
        stop(f"found no lesson in {', '.join(map(str, paths))}")
    if limit is not None:
        from lrlib.teaching.rerun import rerun  # slow to import

        say([WARNING.format(limit)])
        try:
            rerun(handins, limit, notes)
        except KeyboardInterrupt:
            stop("interrupted, and nothing was written")
    complete(handins)
    remark(handins, notes)
    counted = without_copies(handins, notes)
    if view == "learner" or (view is None and is_one_learner(counted)):
        say([*for_learner(counted), *noted(notes)])
    else:
        say([SEVERAL, ""] if view is None else [])
        say([*for_class(counted), *noted(notes), PRACTICE])
    if csv:
        save(handins, csv)
