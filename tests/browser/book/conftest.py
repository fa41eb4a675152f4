"""The book that `make site` has built, served on this machine."""

import pytest

from benchmarks.browser import chromium
from benchmarks.served import DESKTOP, PHONE, served
from tests.lessons.reading import lesson


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def book():
    with served() as address:
        yield address


@pytest.fixture(params=[DESKTOP, PHONE], ids=["desktop", "phone"])
def screen(request):
    return request.param


@pytest.fixture
def visit(browser, book):
    """Opens a page, or a lesson by its number. `page.asked` lists its requests.

    None may be for another site or a missing file, and no script may fail.
    """
    contexts, asked, faults = [], [], []

    def opened(name, screen=PHONE):
        contexts.append(context := browser.new_context(**screen))
        context.on("request", lambda request: asked.append(request.url))
        context.on("response", lambda r: r.status >= 400 and faults.append(r.url))
        page = context.new_page()
        page.asked = asked
        page.on("pageerror", lambda error: faults.append(error))
        name = f"notebooks/{lesson(name).stem}.html" if name.isdigit() else name
        page.goto(book + name)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults + [url for url in asked if not url.startswith(book)] == []
