"""Each lesson's Run All on one core: seconds with kernel start-up, and peak memory.

Linux only, since it pins the kernel to a core and reads its peak from /proc.
"""

import os
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

LESSONS = Path(__file__).parents[1] / "notebooks"
PEAK = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"


def main() -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})  # the kernel inherits this
    os.chdir(tempfile.mkdtemp())  # the project writes a file
    for path in sorted(LESSONS.glob("*.ipynb")):
        notebook = nbformat.read(path, 4)
        notebook.cells.append(nbformat.v4.new_code_cell(PEAK))
        began = time.perf_counter()
        NotebookClient(notebook, extra_arguments=["--log-level=ERROR"]).execute()
        seconds = time.perf_counter() - began
        megabytes = int(notebook.cells[-1].outputs[0].text) * 1024 / 1e6
        print(f"{path.stem:28} {seconds:4.1f} s {megabytes:4.0f} MB")


if __name__ == "__main__":
    main()
