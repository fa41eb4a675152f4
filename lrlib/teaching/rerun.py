"""Run hand-ins afresh, each in a scratch folder. Their own files are only read."""

import os
import re
import shutil
from collections.abc import Iterator
from multiprocessing.pool import ThreadPool
from pathlib import Path
from tempfile import TemporaryDirectory

from tqdm import tqdm

from lrlib.teaching.course import Cell, sources, text
from lrlib.teaching.handins import HandIn, Notes, Unusable, cells_of, is_notebook, read
from lrlib.teaching.kernel import Stopped, kernel_in
from lrlib.teaching.results import Result, results_in
from lrlib.teaching.review import COPY

AT_ONCE = min(4, os.cpu_count() or 1)
A_FOLDER_EACH = "Give each learner a folder"


def has_rival(handin: HandIn) -> bool:
    """Whether another learner's hand-in of this lesson may lie in the same folder."""
    for path in filter(is_notebook, handin.path.parent.iterdir()):
        own = COPY.sub("", path.stem) == COPY.sub("", handin.path.stem)
        if own or path.name.startswith("."):
            continue
        try:
            if read(path).lesson == handin.lesson:
                return True
        except Unusable:
            return True
    return False


def bring_modules(handin: HandIn, code: str, scratch: Path) -> Iterator[str]:
    """Copy the Python files that its code names, and yield why any is left behind."""
    beside = {p.name: p for p in handin.path.parent.glob("*.py") if p.is_file()}
    for name in sorted(set(re.findall(r"\w+\.py\b", code)) - beside.keys()):
        yield f"Run without {name}, which does not lie beside it"
    for name in sorted(beside.keys() & {f"{w}.py" for w in re.findall(r"\w+", code)}):
        if has_rival(handin):
            yield f"Run without {name}, which may be another's. {A_FOLDER_EACH}"
        else:
            shutil.copyfile(beside[name], scratch / name)


def run(handin: HandIn, limit: float) -> Iterator[str]:
    """Replace its results with fresh ones, and yield anything to report."""
    unreached = {name: Result(name, mistake="not_reached") for name in handin.results}
    done: list[Cell] = []
    with TemporaryDirectory(prefix="lrlib-", ignore_cleanup_errors=True) as scratch:
        try:
            cells = cells_of(handin.path.read_bytes())
            yield from bring_modules(handin, sources(cells, "code"), Path(scratch))
            with kernel_in(Path(scratch), limit) as kernel:
                for cell in cells:
                    if cell["cell_type"] == "code":
                        outputs = kernel.run(text(cell["source"]))
                        done.append(cell | {"outputs": outputs})
            unreached = {name: Result(name) for name in unreached}
        except (OSError, Stopped, Unusable) as why:
            yield f"Stopped early, as {why}"
    for output in (output for cell in done for output in cell["outputs"]):
        if output.get("ename") == "ModuleNotFoundError":
            yield f"An import failed ({output['evalue']})"
    handin.results = unreached | results_in(done)


def rerun(handins: list[HandIn], limit: float, notes: Notes) -> None:
    def finish(handin: HandIn) -> list[str]:
        return list(dict.fromkeys(run(handin, limit)))

    with ThreadPool(AT_ONCE) as pool:
        bar = tqdm(pool.imap(finish, handins), total=len(handins), unit="notebook")
        for said, handin in zip(bar, handins, strict=True):
            for note in said:
                notes[note].append(handin.path)
