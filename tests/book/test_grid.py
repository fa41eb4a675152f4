"""Which settings are recorded."""

from math import prod

from nbformat.v4 import new_code_cell, new_markdown_cell

from lrlib import choice, log_slider, notches, slider
from tools.book.cells import prose_about
from tools.book.recording.dials import dial
from tools.book.recording.grid import MOST, named, thinned


def weights(count):
    return [dial(slider("θ", -5, 5, 0.3, step=0.1)) for _ in range(count)]


def test_a_small_explorer_keeps_every_notch():
    dials = [*weights(1), dial(choice("scale", ["odds", "log"]))]
    assert thinned(dials, "", []) == dials


def test_a_large_one_keeps_its_start_its_ends_and_what_the_prose_names():
    dials = [*weights(1), dial(log_slider("α", 0.001, 1000, 0.1))]
    weight, rate = thinned(dials, "Try −4.9, and $10^{-2}$. At about 5, 25.1 too.", [])
    assert len(weight.values) * len(rate.values) <= MOST
    assert {"-5.0", "-4.9", "5.0"} <= {*weight.words}
    assert {"0.001", "0.01", "5.01", "25.1", "1000"} <= {*rate.words}
    assert (weight.values[weight.start], rate.words[rate.start]) == (0.3, "0.1")


def test_three_numbers_in_a_row_set_three_sliders_in_order():
    assert named(weights(3), "Try −0.7, 3.7, 0.9 for a fit.") == [{43}, {87}, {59}]


def test_a_short_slider_stays_whole_and_a_played_one_stays_long():
    seeds, steps = dial(notches("seed", range(5), 0)), dial(slider("n", 1, 14, 1, 1))
    kept = thinned([*weights(2), seeds, steps], "", played=[3])
    assert kept[2] == seeds
    assert len(kept[3].values) >= 7
    assert prod(len(each.values) for each in kept) < 2 * MOST


def test_the_prose_is_that_beside_the_explorer_or_pointing_back_to_it():
    text, code = new_markdown_cell, new_code_cell("")
    cells = [text("1\n\n## Here\n\n2"), code, text("3"), text("4"), code]
    cells += [text("5\n\nGo back to the slider: 6")]
    assert [*filter(str.isdigit, prose_about(cells, 1))] == [*"2346"]
