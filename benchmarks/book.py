"""The book against its budgets: its build, its size, a first view and a slider."""

import shutil
import statistics
import subprocess
import time
from typing import Any

from playwright.sync_api import Browser

from benchmarks.browser import chromium
from benchmarks.served import DESKTOP, PHONE, reach, served
from tests.lessons.reading import LESSONS, lesson
from tools.book.places import RECORDED, ROOT, SITE

# Moves a slider one notch, and counts frames until the new picture is there to paint.
FRAMES = """async (part, way) => {
    const frame = () => new Promise(requestAnimationFrame);
    const [input, layer] = ["input", ".lrlib-layer"].map((s) => part.querySelector(s));
    const before = layer.src;
    input.valueAsNumber += way;
    input.dispatchEvent(new Event("input"));
    let count = 0;
    do await frame(), count++;
    while (layer.src === before || !layer.complete);
    return count;
}"""


def build_minutes() -> float:
    """With nothing recorded, and the tools already installed."""
    subprocess.run(
        ["make", "-s", "build/node_modules", "build/wheels"], cwd=ROOT, check=True
    )
    shutil.rmtree(RECORDED, ignore_errors=True)
    began = time.perf_counter()
    subprocess.run(["make", "-s", "site"], cwd=ROOT, check=True, stdout=subprocess.PIPE)
    return (time.perf_counter() - began) / 60


def first_view(browser: Browser, address: str, screen: dict[str, Any]) -> float:
    """Megabytes fetched, with an empty cache, until the network falls silent."""
    sizes: list[int] = []
    with browser.new_page(**screen) as page:
        page.on("response", lambda r: sizes.append(int(r.headers["content-length"])))
        page.goto(address, wait_until="networkidle")
    return sum(sizes) / 1e6


def frames(browser: Browser, address: str) -> list[int]:
    """Along lesson 05's first slider and back, resting so that its neighbours load."""
    counts = []
    with browser.new_page(**DESKTOP) as page:
        page.goto(address)
        explorer = reach(page, "explorer")
        for way in ([1] * 10 + [-1] * 10) * 2:
            page.wait_for_timeout(200)
            counts.append(explorer.evaluate(FRAMES, way))
    return counts


def check_seconds(browser: Browser, address: str) -> list[float]:
    """Two presses of Run on lesson 00's exercise, with a right answer."""
    times = []
    with browser.new_page(**DESKTOP) as page:
        page.goto(address)
        exercise = reach(page, "exercise")
        answer = 'check("score", lambda theta, x: theta[0] + theta[1] * x)'
        exercise.locator(".cm-content").fill(answer)
        for _ in range(2):
            began = time.perf_counter()
            exercise.get_by_role("button", name="Run").click()
            page.wait_for_function("() => document.querySelector('.book-output b')")
            times.append(time.perf_counter() - began)
    return times


def megabytes(pattern: str) -> float:
    return sum(p.stat().st_size for p in SITE.glob(pattern) if p.is_file()) / 1e6


def main() -> None:
    minutes = build_minutes()
    with served() as book, chromium() as browser:
        pages = {path: f"{book}notebooks/{path.stem}.html" for path in LESSONS}
        views = [
            first_view(browser, address, screen)
            for address in pages.values()
            for screen in (DESKTOP, PHONE)
        ]
        counts = frames(browser, pages[lesson("05")])
        first, later = check_seconds(browser, pages[lesson("00")])
    rows = [
        ("A lesson's first view, at most, MB", max(views), 1.5),
        ("A lesson's first view, median, MB", statistics.median(views), None),
        ("Frames until a loaded picture shows, at most", max(counts), 1),
        ("The whole site, MB", megabytes("**/*"), 200),
        ("`make site`, minutes", minutes, 10),
        ("Python, fetched at the first Run, MB", megabytes("_static/python/*"), None),
        ("The first Run, seconds", first, None),
        ("A later Run, seconds", later, None),
    ]
    print("| | Measured | Budget |")
    for name, value, budget in rows:
        print(f"| {name} | {value:.3g} | {budget or ''} |")
    if over := [name for name, value, budget in rows if budget and value > budget]:
        raise SystemExit(f"Over budget: {over}")


if __name__ == "__main__":
    main()
