"""Serve the built book on this machine only, under a folder as GitHub Pages does."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import Locator, Page

from tools.book.places import SITE

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {
    "viewport": {"width": 390, "height": 800},
    "has_touch": True,
    "is_mobile": True,
}


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def served() -> Iterator[str]:
    """The book's address. Nothing is compressed."""
    handler = partial(Quiet, directory=SITE.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{SITE.name}/"
        finally:
            server.shutdown()


def reach(page: Page, kind: str, index: int = 0) -> Locator:
    """Scroll to an "explorer" or an "exercise", and wait until it is alive."""
    part = page.locator(f".book-{kind}").nth(index)
    part.evaluate("part => part.scrollIntoView({block: 'start', behavior: 'instant'})")
    part.locator(".lrlib-picture, .cm-content").wait_for()
    return part
