import asyncio
import time

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lrlib import Explorer, datasets, panels, plots, points, slider, switch
from lrlib.classroom.pictures.figures import canvas_of, render, snapshot
from lrlib.classroom.widgets import kernel
from lrlib.classroom.widgets.explorer import outdate


def backdrop():
    ax = panels()
    ax.set(xlim=(0, 10), ylim=(0, 10))
    return ax


def dot(ax, x):
    ax.plot(x, 5, "o")
    ax.bar([x], [2], color="black")
    return f"x is {1 / (1 / x):g} <b>"


def explorer(draw=dot):
    return Explorer(backdrop, draw, "A dot.", x=slider("x", 0, 10, 3, step=1))


def test_a_frame_matches_a_full_redraw_and_leaves_no_trace():
    live = explorer()
    for x in [9, 1, 4]:
        live.controls["x"].value = x
    ax = backdrop()
    dot(ax, 4)
    render(canvas_of(ax))
    difference = np.abs(np.asarray(live.picture, int) - snapshot(canvas_of(ax)))
    assert np.mean(difference > 0) < 1e-3  # only where the bar meets the axis


def test_a_backdrop_is_drawn_once_for_each_of_its_settings():
    calls = []

    def counted(wide):
        calls.append(wide)
        return backdrop()

    live = Explorer(counted, dot, "", x=slider("x", 0, 9, 3, 1), wide=switch("wide"))
    for name, value in [("x", 4), ("wide", True), ("x", 5), ("wide", False)]:
        live.controls[name].value = value
    assert calls == [False, True]


def test_an_error_is_shown_with_its_line_and_then_clears():
    live = explorer()
    first = live.view.shown["jpeg"]
    live.controls["x"].value = 0
    assert isinstance(live.error, ZeroDivisionError)
    assert "ZeroDivisionError" in live.view.shown["caption"]
    assert "1 / (1 / x)" in live.view.shown["caption"]
    live.controls["x"].value = 3
    assert live.error is None
    assert live.view.shown["jpeg"] == first


def test_a_change_that_cannot_be_shown_is_an_error():
    assert "backdrop" in explorer(lambda ax, x: ax.set_xlim(0, x)).caption


def test_a_misspelt_control_is_refused():
    with pytest.raises(TypeError, match="'xx'"):
        Explorer(backdrop, dot, "", xx=slider("x", 0, 1, 1, 1))


def test_the_display_has_a_live_view_and_a_still(monkeypatch):
    shown = []
    monkeypatch.setattr(kernel, "publish_display_data", lambda *a: shown.append(a))
    explorer()._ipython_display_()
    ((data, metadata),) = shown
    assert "application/vnd.jupyter.widget-view+json" in data
    assert data["image/png"].startswith(b"\x89PNG")
    assert data["text/plain"] == "Explorer: A dot.\nx is 3 <b>"
    assert metadata["image/png"]["alt"] == "A dot."


@given(st.tuples(*[st.integers(-12, 12)] * 3), st.sampled_from([2, 3]))
def test_sides_tints_each_point_by_the_sign_of_its_score(theta, size):
    ax, theta = backdrop(), np.array(theta[:size], dtype=float)
    plots.sides(ax, theta)
    points = np.random.default_rng(0).uniform(0, 10, (30, 2))
    positive = theta[0] + points[:, : size - 1] @ theta[1:] >= 0
    covered = np.zeros(30, dtype=int)
    for patch in ax.patches:
        inside = patch.get_path().contains_points(points)
        is_orange = patch.get_facecolor()[0] > 0.5
        assert np.all(positive[inside] == is_orange)
        covered += inside
    assert np.all(covered == 1)


def test_an_unknown_feature_lists_the_known_ones():
    with pytest.raises(ValueError, match="petal length"):
        datasets.iris("petal")


def drawn_ahead(draw, *moves):
    """The settings at which `draw` runs, with a view watching and time to spare."""

    async def session():
        live = Explorer(
            backdrop, lambda ax, x, on: seen.append((x, on)) or draw(x), "", **controls
        )
        live.hear({"kind": "want", "watching": True})
        for x in moves:
            live.controls["x"].value = x
        await asyncio.sleep(0.6)

    seen = []
    controls = {"x": slider("x", 0, 1, 0.5, 0.1), "on": switch("on")}
    asyncio.run(session())
    return seen


def test_only_a_sliders_neighbours_are_drawn_ahead_the_likeliest_first(monkeypatch):
    monkeypatch.setattr("lrlib.classroom.widgets.explorer.QUICK", 5)
    assert drawn_ahead(str) == [(0.5, False), (0.6, False), (0.4, False)]
    assert [x for x, _ in drawn_ahead(str, 0.1 + 0.2)] == [0.5, 0.3, 0.2, 0.1, 0.4]


def test_drawing_ahead_hurries_after_a_step_and_not_after_a_jump(monkeypatch):
    monkeypatch.setattr("lrlib.classroom.widgets.explorer.QUICK", 5)
    delays = []
    monkeypatch.setattr(kernel, "when_idle", lambda _, delay: delays.append(delay))
    drawn_ahead(str, 0.6, 0.1, 0.2)
    at_rest, step, jump, next_step = delays
    assert step == next_step < jump == at_rest


def test_a_slow_function_is_never_run_unasked():
    assert drawn_ahead(lambda _: time.sleep(0.15)) == [(0.5, False)]


def test_a_cell_outdates_the_picture_and_its_backdrop():
    top = [10]
    live = Explorer(
        lambda: plots_to(top[0]),
        lambda ax, x: f"{ax.get_ylim()[1]:g}",
        "",
        x=switch("x"),
    )
    outdate()  # the cell that made it
    top[0] = 20
    assert live.caption == "10"
    outdate()
    assert live.caption == "20"


def plots_to(top):
    (ax := panels()).set_ylim(0, top)
    return ax


def test_a_click_adds_a_point_or_removes_the_nearest():
    clicks = points([(1, 0), (1.1, 0)])
    clicks.touch(3, 0.8, (0.2, 0.1))
    clicks.touch(1.08, 0.05, (0.2, 0.1))
    assert clicks.value == ((1, 0), (3, 1))


def test_only_a_slider_can_be_dragged_or_played():
    with pytest.raises(TypeError, match="'y' is not one of"):
        explorer().drag("x", "y")
