"""Every page, as a reader meets it."""

import re
from urllib.parse import unquote, urldefrag

import pytest
from playwright.sync_api import expect

import lrlib
from benchmarks.served import DESKTOP, reach
from tests.analysis.test_analyze import PEOPLE
from tests.lessons.reading import LESSONS, ROOT, cells, each_lesson
from tools.book.cells import tagged
from tools.book.places import SITE

DOCS = [path.stem for path in sorted((ROOT / "docs").glob("*.md"))]
PAGES = [
    "index",
    *(f"notebooks/{path.stem}" for path in LESSONS),
    *(f"docs/{name}" for name in [*DOCS, "reference"]),
]
PICTURES = """all => Promise.all(all.map(async (picture) => {
    picture.loading = "eager";
    await picture.decode();
    const source = picture.parentElement.querySelector("source");
    if (!source) return [picture.alt, 1];
    const narrow = picture.currentSrc === new URL(source.srcset, location).href;
    const drawn = (narrow ? source : picture).getAttribute("width");
    return [picture.alt, picture.clientWidth / drawn];
}))"""
NOTEBOOK_TALK = re.compile(
    "Not tried yet|The solution stands in for|Still picture|Run this cell|Kernel →"
)


@pytest.mark.parametrize("name", PAGES)
def test_a_page_renders_and_fits_a_phone(name, visit, book):
    page = visit(f"{name}.html")
    expect(page.locator(".math:not(:has(.katex))")).to_have_count(0)
    assert page.locator(".katex-error, details[open] pre").count() == 0
    assert page.locator('.katex [style*="#cc0000"]').count() == 0  # an unknown command
    prose = page.locator("article p:not(:has(code))").all_text_contents()
    assert [text for text in prose if "$" in text or "**" in text] == []
    for alt, scale in page.locator("article img:not([alt=''])").evaluate_all(PICTURES):
        assert " " in alt
        assert scale > 0.9, alt  # the lettering keeps its size
    for kind in ("explorer", "exercise"):
        for i in range(page.locator(f".book-{kind}").count()):
            part = reach(page, kind, i)
            for control in part.locator("input, select, button").all():
                box = control.bounding_box()
                assert 0 <= box["x"] <= 390 - box["width"]
                assert min(box["width"], box["height"]) >= 24
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    for link in page.locator("a[href]").evaluate_all("all => all.map(a => a.href)"):
        if link.startswith(book):
            path, fragment = urldefrag(link.removeprefix(book))
            target = (SITE / unquote(path)).read_bytes()
            assert not fragment or f'id="{fragment}"'.encode() in target, link


@each_lesson
def test_a_lesson_has_every_picture_and_nothing_meant_for_a_notebook(path):
    html = (SITE / "notebooks" / f"{path.stem}.html").read_text("utf-8")
    outputs = [output for cell in cells(path, "code") for output in cell.outputs]
    assert html.count("<picture") == sum(
        "image/png" in o.get("data", {}) for o in outputs
    )
    assert not NOTEBOOK_TALK.search(html)
    for cell in cells(path):
        if tagged(cell, "notebook-only"):
            assert max(re.findall(r"[A-Za-z ,]+", cell.source), key=len) not in html


def test_a_hint_unfolds(visit):
    fold = visit("00").locator("article details", has_text="Solution")
    expect(fold.locator("pre")).to_be_hidden()
    fold.locator("summary").click()
    expect(fold.locator("pre")).to_be_visible()


def test_search_finds_a_lesson_and_shows_an_excerpt_without_tex(visit):
    page = visit("01", DESKTOP)
    page.locator(".bd-sidebar-primary .search-button-field").click()
    page.locator("#pst-search-dialog input[name=q]").fill("eigenvalue")
    page.keyboard.press("Enter")
    result = page.locator("#search-results li", has_text="05 · Gradient descent").first
    expect(result.locator(".context")).to_contain_text("eigenvalue")
    expect(page.locator("#search-results li:not(:has(.context))")).to_have_count(0)
    assert "\\(" not in page.locator("#search-results").inner_text()


def test_the_reference_has_every_public_name(visit):
    headings = visit("docs/reference.html").locator("article h3").all_text_contents()
    assert {text.rstrip("#") for text in headings} == set(lrlib.__all__)


def test_opened_from_disk_a_lesson_has_stills_and_says_what_it_needs(browser):
    page = browser.new_page(offline=True)
    page.goto((SITE / "notebooks" / f"{LESSONS[0].stem}.html").as_uri())
    expect(page.locator(".book-explorer")).to_contain_text("need a web server")
    assert page.locator(".book-explorer img").evaluate_all(PICTURES)


def test_a_saved_report_fits_a_phone(browser):
    page = browser.new_page(viewport={"width": 390, "height": 800}, offline=True)
    name = "A very long question, as a survey tool would put it in its header?"
    page.set_content(
        lrlib.analyze(PEOPLE.rename(columns={"age": name}), "left").to_html()
    )
    right = page.locator("td").evaluate_all(
        "all => all.map(cell => cell.getBoundingClientRect().right)"
    )
    assert max(right) <= 390
