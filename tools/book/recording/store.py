"""Keep each lesson's recording until the lesson, or any code behind it, changes."""

import re
import shutil
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from tools.book.places import RECORDED, ROOT
from tools.book.recording.lesson import record

CODE = ("lrlib/**/*.py", "tools/book/recording/*.py", "tools/book/cells.py")
LIBRARIES = ("matplotlib", "numpy", "pillow", "scikit-learn", "statsmodels")
CONTROL = re.compile(rb"(slider|notches|play)\(")


def fingerprint(lesson: Path) -> str:
    files = [lesson, *(path for each in CODE for path in sorted(ROOT.glob(each)))]
    versions = " ".join(map(version, LIBRARIES)).encode()
    return sha256(b"".join([*map(Path.read_bytes, files), versions])).hexdigest()


def refresh(lesson: Path) -> None:
    folder, now = RECORDED / lesson.stem, fingerprint(lesson)
    stamp = folder.with_suffix(".stamp")
    if folder.exists() and stamp.exists() and stamp.read_text() == now:
        return
    stamp.unlink(missing_ok=True)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    record(lesson, folder)
    stamp.write_text(now)
    print(f"Recorded {lesson.stem}", flush=True)


def refresh_all(lessons: Sequence[Path]) -> None:
    """On every core. Those with the most controls go first, lest one finish late."""
    order = sorted(lessons, key=lambda path: -len(CONTROL.findall(path.read_bytes())))
    with ProcessPoolExecutor() as pool:
        list(pool.map(refresh, order))
