"""Recorded explorers, worked by keyboard, mouse and finger."""

import json
from math import isclose

import pytest
from playwright.sync_api import expect

from benchmarks.served import DESKTOP, PHONE, reach
from tests.lessons.reading import cells, each_lesson, lesson, prose
from tests.lessons.test_claims import CLAIMS, numbers_in
from tools.book.places import SITE

LAYERS = "part => [...part.querySelectorAll('.lrlib-stage img')].map(i => i.src).join()"


def caption(explorer):
    return explorer.locator(".lrlib-caption")


def press(explorer, screen, across, down):
    """Click or tap at these shares of the panel that takes a pointer."""
    pad = explorer.locator(".lrlib-pad")
    box = pad.bounding_box()
    place = {"x": across * box["width"], "y": down * box["height"]}
    (pad.tap if screen is PHONE else pad.click)(position=place)


@each_lesson
def test_every_control_of_every_explorer_moves_its_picture(path, visit):
    page = visit(path.name[:2], DESKTOP)
    count = sum("\nExplorer(" in cell.source for cell in cells(path, "code"))
    expect(page.locator(".book-explorer")).to_have_count(count)
    for i in range(count):
        explorer = reach(page, "explorer", i)
        assert explorer.locator("input, select, .lrlib-pad").count()
        for control in explorer.locator("input, select").all():
            before, kind = explorer.evaluate(LAYERS), control.get_attribute("type")
            if kind == "range":
                control.press("End" if control.input_value() == "0" else "Home")
            else:
                control.click() if kind else control.select_option(index=1)
            page.wait_for_function(
                f"([part, before]) => ({LAYERS})(part) !== before",
                arg=[explorer.element_handle(), before],
                timeout=5000,
            )


@pytest.mark.parametrize("claim", CLAIMS, ids=lambda claim: f"{claim[0]} {claim[2]}")
def test_each_setting_that_the_prose_names_was_recorded(claim):
    number, index, quote, shown, *implied = claim
    folder = SITE / "recorded" / lesson(number).stem
    reel = json.loads((folder / f"explorer-{index}.json").read_text())
    said, place = numbers_in(prose(lesson(number)), quote), 0
    for control in reel["controls"]:
        notch, words = control["start"], control["words"]
        if (wanted := (said | dict(*implied)).get(control["name"])) is not None:
            near = [isclose(float(w), float(wanted), rel_tol=0.005) for w in words]
            notch = near.index(True)
        place = place * len(words) + notch
    assert shown.format(**said) in reel["frames"][place]["caption"]


def test_play_runs_to_the_end_and_back_takes_one_step(visit, screen):
    explorer = reach(visit("05", screen), "explorer")
    steps = explorer.get_by_label("steps", exact=True)
    expect(caption(explorer)).to_contain_text("After 100 steps")
    explorer.get_by_role("button", name="Play").click()
    expect(caption(explorer)).to_contain_text("After 1,000 steps")
    expect(explorer.get_by_role("button", name="Play")).to_be_visible()
    explorer.get_by_role("button", name="Back").click()
    expect(steps).to_have_attribute("aria-valuetext", "300")


def test_a_handle_goes_where_it_is_put(visit, screen):
    explorer = reach(visit("05", screen), "explorer", 1)
    press(explorer, screen, 0.2, 0.5)  # the panel runs from -6 to 4, and 13 down to -3
    expect(explorer.locator(".book-readout")).to_have_text(["-4", "5"])
    explorer.locator(".lrlib-ring").press("ArrowRight")
    expect(explorer.locator(".book-readout").first).to_have_text("-3.5")


def test_one_point_can_be_added_and_taken_back(visit, screen):
    explorer = reach(visit("03", screen), "explorer", 1)
    before = caption(explorer).inner_text()
    press(explorer, screen, 0.9, 0.9)
    expect(caption(explorer)).not_to_have_text(before)
    explorer.get_by_role("button", name="Reset").click()
    expect(caption(explorer)).to_have_text(before)


def test_what_was_not_recorded_says_so_and_links_to_a_notebook(visit):
    explorer = reach(visit("05"), "explorer", 2)
    explorer.get_by_label("gradient", exact=True).select_option("yours")
    expect(caption(explorer)).to_contain_text("needs the notebook")
    for number, words in [("05", "of your own"), ("09", "points"), ("13", "a file")]:
        note = visit(number).locator(".book-note:has(a)", has_text=words)
        expect(note).to_be_visible()


def test_on_a_phone_the_controls_stay_in_sight_over_the_last_panel(visit):
    explorer = reach(visit("05"), "explorer")
    explorer.evaluate(
        "part => part.scrollIntoView({block: 'end', behavior: 'instant'})"
    )
    expect(explorer.get_by_label("learning rate α")).to_be_in_viewport(ratio=1)


def test_pictures_are_fetched_as_wanted_and_a_lost_one_is_tried_again(visit):
    explorer = reach(page := visit("05"), "explorer")
    assert sum(url.endswith(".webp") for url in page.asked) < 20
    rate = explorer.get_by_label("learning rate α")
    page.route("**/*.webp", lambda route: route.abort())
    rate.press("End")
    expect(caption(explorer)).to_contain_text("could not be loaded")
    page.unroute("**/*.webp")
    rate.press("Home")
    rate.press("End")
    expect(caption(explorer)).to_contain_text("Oscillating")
