"""Each lesson in a real JupyterLab, where a widget can fail unseen by Python."""

import shutil

import pytest
from playwright.sync_api import expect

from benchmarks.browser import command, jupyterlab
from tests.analysis.test_analyze import people
from tests.lessons.reading import LESSONS, cells, each_lesson, lesson

expect.set_options(timeout=20_000)
FAULTS = [
    ".jupyter-widgets-error-widget",
    "[data-mime-type='application/vnd.jupyter.stderr']",
    "[data-mime-type='application/vnd.jupyter.error']",
    "mjx-merror",
]


@pytest.fixture(scope="module")
def open_notebook(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    for path in LESSONS:
        shutil.copy(path, folder)
    with jupyterlab(folder) as opener:
        yield opener


@pytest.fixture
def run(open_notebook):
    """Open a lesson and run all its cells. Its kernel is stopped afterwards."""
    pages = []

    def opened(path):
        pages.append(page := open_notebook(path.name))
        command(page, "notebook:run-all-cells")
        return page

    yield opened
    for page in pages:
        page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
        page.close()


def cell_with(page, path, words):
    (i,) = [i for i, cell in enumerate(cells(path)) if cell.source.startswith(words)]
    cell = page.locator(".jp-Notebook .jp-Cell").nth(i)
    cell.scroll_into_view_if_needed()
    return cell


def move_every_control(explorer):
    picture = explorer.locator("img.lrlib-picture")
    expect(picture).to_be_visible()
    picture.scroll_into_view_if_needed()
    expect(explorer.locator(".lrlib-stale")).to_have_count(0)
    controls = explorer.locator(".noUi-handle, select, input[type=checkbox]").all()
    pads = explorer.locator(".lrlib-pad").all()
    assert controls or pads
    cut = "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.innerText)"
    assert explorer.locator(".widget-label").evaluate_all(cut) == []
    for pad in pads:
        before = picture.get_attribute("src")
        pad.click(position={"x": 40, "y": 30})
        expect(picture).not_to_have_attribute("src", before)
    for control in controls:
        before = picture.get_attribute("src")
        if now := control.get_attribute("aria-valuenow"):
            at_the_start = now == control.get_attribute("aria-valuemin")
            control.press("ArrowRight" if at_the_start else "ArrowLeft")
        elif control.get_attribute("type") == "checkbox":
            control.click()
        else:
            control.select_option(index=1)
        expect(picture).not_to_have_attribute("src", before)
    expect(explorer).not_to_contain_text("could not be drawn")


@each_lesson
def test_it_runs_and_every_control_answers(path, run):
    page = run(path)
    for i, cell in enumerate(cells(path)):
        shown = page.locator(".jp-Notebook .jp-Cell").nth(i)
        shown.scroll_into_view_if_needed()
        if cell.cell_type == "markdown":
            expect(shown.locator(".jp-RenderedMarkdown")).not_to_contain_text("$")
        elif "Explorer(" in cell.source:
            move_every_control(shown)
        assert shown.locator(", ".join(FAULTS)).count() == 0, cell.source


def test_an_exercise_can_be_solved(run):
    page = run(path := lesson("00"))
    cell = cell_with(page, path, "def my_score")
    expect(cell).to_contain_text("Not tried yet")
    for answer, verdict in [
        ("theta[1] * x", "Not yet"),
        ("theta[0] + theta[1] * x", "✓"),
    ]:
        code = f'def my_score(theta, x): return {answer}\ncheck("score", my_score)'
        cell.locator(".cm-content").fill(code)
        page.keyboard.press("Control+Enter")
        expect(cell.locator(".jp-OutputArea")).to_contain_text(verdict)


def test_a_50_mb_file_goes_from_upload_to_report(run, tmp_path):
    odd = "<b>$是否$</b>"
    table = people(100_000).rename(columns={"left": odd}).assign(pad="x" * 500)
    table = table.astype({"age": object})
    table.loc[7, "age"] = "forty"
    table.to_csv(file := tmp_path / "staff.csv", index=False)
    assert file.stat().st_size > 50e6
    page = run(path := lesson("13"))
    cell = cell_with(page, path, "Workbench(")
    cell.locator("input[type=file]").set_input_files(file)
    expect(cell.get_by_role("status")).to_contain_text("100,000 rows", timeout=120_000)
    cell.get_by_label("target").select_option(label=odd)
    cell.get_by_role("button", name="as missing").click()
    report = cell.locator(".lrlib-report")
    expect(report).to_contain_text(f"Predicting {odd}", timeout=120_000)
    expect(report).to_contain_text("Rows kept: 99,999")
    expect(cell.locator("pre").last).to_contain_text("missing={'age': ['forty']}")
    assert (
        report.locator("img").evaluate_all("all => all.map(i => i.naturalWidth)")
        == [320] * 3
    )
    with page.expect_download() as download:
        cell.get_by_text("Download the report").click()
    assert "Rows kept: 99,999" in download.value.path().read_text(encoding="utf-8")


def test_a_displayed_report_keeps_dollar_signs_as_text(run):
    page = run(path := lesson("13"))
    cell = cell_with(page, path, "eggs =")
    code = 'analyze(penguins.rename(columns={"sex": "$a$ <i>"}), "$a$ <i>")'
    cell.locator(".cm-content").fill(code)
    page.keyboard.press("Control+Enter")
    expect(cell.locator(".lrlib-report")).to_contain_text("Predicting $a$ <i>")
    page.wait_for_timeout(1000)  # time enough for MathJax to pounce, if it would
    assert cell.locator("mjx-container").count() == 0


def test_the_report_is_that_of_the_last_choices(run, tmp_path):
    people(250_000).to_csv(file := tmp_path / "staff.csv", index=False)
    cell = cell_with(run(path := lesson("13")), path, "Workbench(")
    cell.locator("input[type=file]").set_input_files(file)
    expect(cell.get_by_role("status")).to_contain_text("250,000 rows", timeout=60_000)
    for pause in (0, 150, 600):
        for target, positive in [("left", "no"), ("town", "York")]:
            cell.get_by_label("target").select_option(label=target)
            cell.get_by_label("positive class").fill(positive)
            cell.get_by_label("positive class").press("Enter")
            cell.page.wait_for_timeout(pause)
        expect(cell.locator(".lrlib-report")).to_contain_text(
            "positive class is 'York'"
        )
        expect(cell.get_by_label("positive class")).to_have_value("York")
