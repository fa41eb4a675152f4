"""Run cells in a new process, with a time limit, and keep what `check` says."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty
from subprocess import DEVNULL
from typing import Any

from jupyter_client.blocking.client import BlockingKernelClient
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

type Output = dict[str, Any]
GRACE = 5  # seconds that an interrupted cell has to stop
MOST = 200  # outputs kept for a cell, since an endless loop may print for ever


class Stopped(Exception):
    """Why the rest of a notebook was not run."""


class Kernel:
    """A cell is interrupted after a quarter of the limit, so that the rest can run."""

    def __init__(
        self, manager: KernelManager, client: BlockingKernelClient, limit: float
    ) -> None:
        self.manager, self.client, self.limit = manager, client, limit
        self.deadline = time.monotonic() + limit

    def run(self, code: str) -> list[Output]:
        request = self.client.execute(code, allow_stdin=False, stop_on_error=False)
        outputs: list[Output] = []
        if not self.listen(request, outputs, self.limit / 4):
            self.manager.interrupt_kernel()
            if not self.listen(request, outputs, GRACE):
                raise Stopped("a cell would not stop")
        return outputs

    def listen(self, request: str, outputs: list[Output], seconds: float) -> bool:
        """Collect the cell's outputs for so long. Return whether it has finished."""
        end = time.monotonic() + seconds
        while (now := time.monotonic()) < end:
            if now > self.deadline:
                raise Stopped(f"it took over {self.limit:g} s")
            try:
                message = self.client.get_iopub_msg(timeout=0.2)
            except Empty:
                if not self.manager.is_alive():
                    raise Stopped("its Python process ended") from None
                continue
            kind, content = message["msg_type"], message["content"]
            if message["parent_header"].get("msg_id") != request:
                continue
            if content.get("execution_state") == "idle":
                return True
            if kind in ("stream", "display_data", "execute_result", "error"):
                outputs[MOST:] = [content | {"output_type": kind}]
        return False


@contextmanager
def kernel_in(folder: Path, limit: float) -> Iterator[Kernel]:
    """A kernel of this Python, whatever the notebook asks for. It ends by force."""
    manager = KernelManager(
        kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
        connection_file=str(folder / ".kernel.json"),
    )
    settings = {"IPYTHONDIR": str(folder / ".ipython"), "OMP_NUM_THREADS": "1"}
    quiet = dict.fromkeys(["stdout", "stderr"], DEVNULL)
    manager.start_kernel(cwd=str(folder), env=os.environ | settings, **quiet)
    client = manager.blocking_client()
    try:
        client.start_channels(stdin=False, hb=False, control=False)
        try:
            client.wait_for_ready(timeout=60)
        except RuntimeError:
            raise Stopped("Python did not start") from None
        yield Kernel(manager, client, limit)
    finally:
        client.stop_channels()
        with suppress(ProcessLookupError):
            manager.shutdown_kernel(now=True)
