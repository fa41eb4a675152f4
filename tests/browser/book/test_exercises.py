"""Exercises in the page, on the Pyodide that the book serves."""

import json
import re

import pytest
from playwright.sync_api import expect

from benchmarks.served import DESKTOP, reach
from tests.lessons.reading import LESSONS, SOLUTION, cells, lesson, prose
from tools.book.cells import exercise_of
from tools.book.places import SITE

SLOW = {"timeout": 60_000}
RIGHT = 'def f(theta, x):\n    return theta[0] + theta[1] * x\ncheck("score", f)'
ASK = """(request) => new Promise((resolve) => {
    window.python ??= new Worker("_static/python/worker.js", { type: "module" });
    python.onmessage = ({ data }) => data.started || resolve(data.result ?? data);
    python.postMessage(request);
})"""


def run(exercise, source=None):
    if source is not None:
        exercise.locator(".cm-content").press("Control+a")
        exercise.page.keyboard.insert_text(source)
    exercise.get_by_role("button", name="Run").click()
    return exercise.locator(".book-output")


def solutions(path):
    """Each exercise's cell with the folded solution in it, and any file it works on."""
    everything, sources, files = cells(path), {}, {}
    for i, cell in enumerate(everything):
        if name := exercise_of(cell):
            solution = SOLUTION.search("".join(c.source for c in everything[i:]))[1]
            if "load()" in cell.source:
                sources[name], files["my_logistic.py"] = cell.source, solution
            else:
                sources[name] = cell.source.replace("\ncheck(", f"\n{solution}check(")
    return {"sources": sources, "files": files}


def test_every_folded_solution_passes(visit):
    page, failures, count = visit("index.html"), {}, 0
    for path in LESSONS:
        steps = json.loads((SITE / "recorded" / path.stem / "names.json").read_text())
        for name in (answers := solutions(path))["sources"]:
            result = page.evaluate(ASK, answers | {"name": name, "steps": steps})
            failures |= {} if result.get("passed") else {name: result}
            count += 1
    assert failures == {}
    assert count == sum(path.read_text("utf-8").count('"check(') for path in LESSONS)


def test_every_untouched_cell_runs_and_is_not_tried_yet(visit):
    page = visit("index.html")
    for path in LESSONS[:-1]:  # the project's starter is in a test of its own
        steps = json.loads((SITE / "recorded" / path.stem / "names.json").read_text())
        sources = {exercise_of(c): c.source for c in cells(path) if exercise_of(c)}
        for name in sources:
            request = {"name": name, "steps": steps, "sources": sources, "files": {}}
            (feedback,) = page.evaluate(ASK, request)["feedback"]
            assert "Not tried yet" in feedback, name


def test_a_mistake_is_named_and_a_pass_outlasts_a_reload(visit, screen):
    exercise = reach(page := visit("00", screen), "exercise")
    assert [url for url in page.asked if "/python/" in url] == []
    wrong = run(exercise, RIGHT.replace("theta[0] + ", ""))
    expect(wrong).to_contain_text("The intercept theta[0] is left out.", **SLOW)
    expect(page.locator(".book-tally")).to_have_count(0)
    expect(run(exercise, RIGHT)).to_contain_text("✓ Right.")
    page.reload()
    expect(reach(page, "exercise")).to_contain_text("theta[0] + theta[1] * x")
    expect(exercise).to_contain_text("✓ Passed")
    page.goto(page.url.replace(LESSONS[0].stem, LESSONS[1].stem))
    expect(page.locator(".bd-sidenav a:has(.book-tally)")).to_have_text(
        re.compile("00 · Start here.*✓ 1/1")
    )


def test_an_endless_loop_is_stopped_and_python_then_works_again(visit):
    exercise = reach(page := visit("00"), "exercise")
    page.clock.install()
    output = run(exercise, RIGHT.replace("return", "while True: pass\n    return"))
    expect(output).to_have_text("Running…", **SLOW)
    exercise.get_by_role("button", name="Stop").click()
    expect(output).to_have_text("You stopped it.")
    expect(run(exercise)).to_have_text("Running…", **SLOW)
    page.clock.fast_forward(16_000)
    expect(output).to_contain_text("Stopped after 15 seconds")
    expect(run(exercise, RIGHT)).to_contain_text("✓ Right.", **SLOW)


def test_an_answer_can_call_an_earlier_one_and_its_text_stays_text(visit):
    page, tag = visit("01", DESKTOP), "<img src=x onerror=alert(1)>"
    reach(page, "exercise").locator(".cm-content").fill(f"tag = {tag!r}")
    source = "print(tag)\ncheck('sigmoid', lambda z: {}[tag])\nraise ValueError(tag)"
    output = run(reach(page, "exercise", 2), source)
    expect(output).to_contain_text(f"ValueError: {tag}", **SLOW)
    expect(output).to_contain_text(f"KeyError: '{tag}'")
    assert output.locator("img").count() == 0
    run(reach(page, "exercise", 2), "x = 1\nnp.linalg.inv([[0]])")
    expect(output).to_contain_text(
        "line 2:  np.linalg.inv"
    )  # and not a line of NumPy's


def test_the_projects_stages_share_one_file_that_can_be_downloaded(visit):
    page, (source,) = visit("18", DESKTOP), solutions(lesson("18"))["files"].values()
    last, first = reach(page, "exercise", 3), reach(page, "exercise")
    expect(run(first)).to_contain_text("Not tried yet. Write fit", **SLOW)
    expect(run(first, source)).to_contain_text("✓ Right.", **SLOW)
    expect(run(last)).to_contain_text("✓ Right.", **SLOW)
    expect(last.locator(".cm-content")).not_to_contain_text("NotImplementedError")
    with page.expect_download() as download:
        last.get_by_role("button", name="Download").click()
    assert download.value.suggested_filename in prose(lesson("18"))
    assert download.value.path().read_text("utf-8") == source


def test_starting_again_can_be_undone(visit):
    exercise = reach(page := visit("00"), "exercise")
    (editor := exercise.locator(".cm-content")).fill("mine = 1")
    page.reload()
    reach(page, "exercise").get_by_role("button", name="Start again").click()
    expect(editor).to_contain_text("Your code goes here")
    exercise.get_by_role("button", name="Undo").click()
    expect(editor).to_have_text("mine = 1")


@pytest.mark.parametrize("early", [False, True], ids=["once asked", "before asked"])
def test_a_failed_download_of_python_can_be_tried_again(visit, early):
    exercise = reach(page := visit("00"), "exercise")
    page.context.route("**/numpy.zip", lambda route: route.abort())
    if early:  # Python is asked nothing until this file has come
        page.context.route("**/names.json", lambda route: None, times=1)
    expect(run(exercise, RIGHT)).to_contain_text("could not be loaded", **SLOW)
    page.context.unroute("**/numpy.zip")
    expect(run(exercise)).to_contain_text("✓ Right.", **SLOW)
