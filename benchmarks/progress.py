"""`lrlib progress`, start-up included, on one hand-in and on a large class's."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.fits import race
from lrlib.cli import lessons


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        calls = {}
        for count in (1, 500):
            for i in range(count):
                folder = Path(scratch, str(count), f"learner{i}")
                folder.mkdir(parents=True)
                lesson = lessons()[i % len(lessons())]
                (folder / lesson.name).write_bytes(lesson.read_bytes() + b"\n" * i)
            command = [sys.executable, "-m", "lrlib", "progress", str(folder.parent)]
            run = partial(subprocess.run, command, check=True, capture_output=True)
            calls[f"{count} notebooks"] = run
        for name, took in race(calls).items():
            print(f"progress, {name}: {took:.2f} s")


if __name__ == "__main__":
    main()
