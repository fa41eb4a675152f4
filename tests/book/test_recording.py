"""A recording of a small lesson, against the explorers themselves."""

import json

import nbformat
import numpy as np
import pytest
from PIL import Image

from lrlib import panels
from tests.lessons.reading import play, set_to
from tools.book.recording.lesson import record
from tools.book.recording.narrow import narrow

CELLS = [
    """
from lrlib import Explorer, check, choice, panels, points, slider, switch

def backdrop(wide=False):
    axes = panels(2)
    for ax in axes:
        ax.set(xlim=(0, 20 if wide else 10), ylim=(0, 1), xlabel="x")
    axes[0].plot([1, 9], [0.2, 0.8], label="a line")
    return axes
""",
    """
def tint(axes, x, wide):
    axes[0].axvspan(0, x, color="red", alpha=0.3)
    return f"{x:g}, {wide}"

Explorer(backdrop, tint, "A tint.", x=slider("x", 2, 6, 4, step=2), wide=switch("wide"))
""",
    "def mine(p):\n    ...\ncheck('logit', mine)",
    """
ways = {"ours": lambda p: p, "yours": lambda p: mine(p)}
Explorer(backdrop, lambda _, way: str(way(1)), "Whose.", way=choice("way", ways))
""",
    """
count = lambda _, placed: str(len(placed))
Explorer(backdrop, count, "Points.", placed=points([(1, 1, 0), (2, 0, 1)], "ab"))
""",
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("recorded")
    cells = [*map(nbformat.v4.new_code_cell, CELLS)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), made / "lesson.ipynb")
    record(made / "lesson.ipynb", made)
    return made


def read(folder, name):
    return json.loads((folder / f"{name}.json").read_text())


def test_a_layer_over_its_backdrop_is_the_picture_that_a_notebook_shows(folder):
    reel, explorer = read(folder, "explorer-0"), play(CELLS).explorers[0]
    settings = [{"x": x, "wide": wide} for x in (2, 4, 6) for wide in (False, True)]
    for frame, values in zip(reel["frames"], settings, strict=True):
        number, layer = frame["wide"]
        names = reel["backdrops"]["wide"][number]["file"], layer
        under, over = (Image.open(folder / name).convert("RGBA") for name in names)
        recorded = np.asarray(Image.alpha_composite(under, over).convert("RGB"), int)
        assert over.getpixel((0, 0))[3] == 0
        with set_to(explorer, **values):
            assert frame["caption"] == explorer.caption
            assert np.abs(recorded - np.asarray(explorer.picture)).max() <= 2


def test_a_phones_panels_are_stacked_and_need_no_shrinking(folder):
    (backdrop, _) = read(folder, "explorer-0")["backdrops"]["narrow"]
    upper, lower = (panel["box"] for panel in backdrop["panels"])
    assert upper[1] + upper[3] < lower[1]
    assert backdrop["size"][0] <= 390


def test_a_setting_that_needs_the_learners_code_is_not_recorded(folder):
    ours, yours = read(folder, "explorer-1")["frames"]
    assert (ours["caption"], yours) == ("1", None)
    assert read(folder, "cells")["3"]["figures"][0]["limits"] == ["own_code"]


def test_any_one_point_can_be_removed(folder):
    assert [f["caption"] for f in read(folder, "explorer-2")["frames"]] == [*"211"]
    assert read(folder, "cells")["4"]["figures"][0]["limits"] == ["one_removal"]


def test_a_label_that_cannot_fit_a_phone_stops_the_build():
    ax = panels()
    ax.set_xlabel("unbreakable" * 8)
    with pytest.raises(ValueError, match="cut off"):
        narrow(ax.figure)
