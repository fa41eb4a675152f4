"""What a lesson says that an explorer will show is what it shows.

Each claim quotes the lesson, with a {name} for every number. The numbers are read from
the lesson itself. Those named after a control set it, and the rest must turn up in the
caption.
"""

import re

import pytest

from tests.lessons.reading import lesson, prose, set_to, untouched

CLAIMS = [
    ("01", 2, "Now try {t0}, {t1}, {t2}. … the boundary is where it began", "490 of"),
    ("01", 2, "Try {t0}, {t1}, {t2} for a good fit", "508 of 569"),
    ("03", 0, "The best is near {t0} and {t1},", "0.4416. The best possible is 0.4416"),
    ("05", 0, "**{alpha}, too slow.**", "Too slow"),
    ("05", 0, "**{alpha}, about right.**", "Converged"),
    ("05", 0, "**{alpha}, oscillating.**", "Oscillating"),
    ("05", 0, "**{alpha}.** The path leaves the map", "Oscillating"),
    ("05", 0, "= {alpha}$ settles and the next notch", "Converged"),
    ("05", 0, "the next notch, {alpha}, does not", "Oscillating"),
    ("06", 0, "It is {cost} at {threshold},", "= {cost}."),
    ("06", 0, "but only {cost} at {threshold}.", "= {cost}."),
    ("06", 0, "and {cost} on the dashed line", "= {cost}.", {"threshold": 0.1}),
    ("07", 0, "oscillate first, at about {alpha},", "versicolor: oscillating"),
    ("07", 0, "the others are still fine at {alpha}.", "setosa: converged"),
    ("07", 0, "the others are still fine at {alpha}.", "virginica: converged"),
    ("08", 1, "{length} cm by {width} cm", "virginica, 0.53.   softmax: versi"),
    ("09", 0, "at a gap of {gap} there is no best fit", "no best fit exists"),
    ("09", 1, "Degree {degree} does best", "validation 0.22"),
    ("09", 1, "degree at {degree} and raise $\\lambda$ to {l2}.", "validation 0.28"),
    ("09", 1, "Go on to {l2}, and see", "validation 0.51"),
    ("10", 0, "Up to {beta}, each notch gets closer", "θ₀ = -12.6"),
    ("10", 1, "A batch of {size} is batch descent", "batch 6e-02, mini-batch 6e-02"),
    ("10", 1, "Set the stretch to {stretch}.", "Newton 1e-08"),
    ("11", 1, "Go from {size} rows to", "Typical standard error 0.30"),
    ("11", 1, " rows to {size}, and on to", "error 0.15"),
    (
        "11",
        1,
        "{size} rows and a true weight of {weight}. … only {n}%",
        "{n}% of those",
    ),
    ("12", 0, "recall is up to {n}%", "Recall {n}%"),
    ("12", 0, "Slide $w$ back to {w} and", "Recall 72%, AUC 0.980"),
    (
        "13",
        0,
        "Slide down to {columns},",
        "42% if the columns are chosen from all rows",
    ),
    ("13", 0, "Slide down to {columns},", "rows, and 42%"),
    ("15", 1, "At {degrees} °F it cuts the slope from … to {slope}.", "Slope {slope}."),
    ("16", 1, "At {threshold}, the discount reaches {n}%", "Men: sensitivity {n}%"),
    ("16", 1, "will quit, and {n}% of the women", "Women: sensitivity {n}%"),
    ("16", 1, "reaches {n}% … threshold by {lower} closes", "Women: sensitivity {n}%"),
    ("16", 1, "by {lower} closes … and {n}% for women", "precision {n}%"),
    ("17", 0, "With {units} units, seed {seed} levels off at a loss of {J},", "{J}"),
    ("17", 0, "and seed {seed} at {J},", "J = {J}"),
    ("17", 0, "with {units}, every seed gets all {n} right", "{n} of {n}"),
]


def numbers_in(text, quote):
    pattern = re.escape(quote).replace("…", ".*?")
    pattern = re.sub(r"\\{(\w+)\\}", r"(?P<\1>−?\\d+(?:\\.\\d+)?)", pattern)
    found = re.search(pattern, " ".join(text.split()))
    assert found, f"The lesson no longer says {quote!r}"
    return {name: n.replace("−", "-") for name, n in found.groupdict().items()}


@pytest.mark.parametrize("claim", CLAIMS, ids=lambda claim: f"{claim[0]} {claim[2]}")
def test_the_explorer_shows_what_the_prose_says(claim):
    number, index, quote, shown, *implied = claim
    explorer = untouched(lesson(number)).explorers[index]
    said = numbers_in(prose(lesson(number)), quote)
    settings = {name: float(n) for name, n in said.items() if name in explorer.controls}
    with set_to(explorer, **settings, **dict(*implied)):
        assert shown.format(**said) in explorer.caption


@pytest.mark.parametrize(
    ("number", "index", "settings", "shown"),
    [
        ("01", 1, {"extra": -40}, "line 46.6 °F, sigmoid 64.8 °F"),
        ("01", 0, {"scale": "log-odds"}, "[1.3, 1.26, 1.23, 1.58, 2.26]"),
        ("05", 0, {"alpha": 12.6, "steps": 2}, "Overshot"),
        ("05", 1, {"place": (-6, -3)}, "Converged"),
        ("10", 0, {"beta": 0.99}, "θ₀ = -18.3"),
        ("05", 0, {"alpha": 0.1, "steps": 1000}, "J is 0.2906"),
        ("05", 0, {"alpha": 1}, "J is 0.2906"),
        ("05", 0, {"alpha": 31.6, "steps": 5}, "Overshot"),
        ("05", 0, {"alpha": 10}, "After 40 steps"),
        ("07", 0, {"alpha": 4}, "versicolor: unfinished"),
        ("09", 0, {"gap": -0.05}, "with no penalty"),
        ("09", 1, {"degree": 1}, "validation 0.36"),
        ("09", 1, {"degree": 7}, "validation 0.52"),
        ("11", 1, {"size": 1600}, "95% of those catch"),
        ("15", 0, {"shape": "log"}, "1817 held out"),
        ("15", 0, {"shape": "8 knots"}, "1816 held out"),
        ("15", 0, {"shape": "16 knots"}, "1828 held out"),
        ("15", 1, {"degrees": 35}, "influence is 0.000"),
        ("17", 0, {"units": 3}, "120 of 120"),
        ("18", 0, {"placed": ((1, 1, 0), (2, 2, 1))}, "refuses"),
        ("12", 0, {"corrected": True}, "Mean prediction 0.10, log loss 0.108"),
    ],
)
def test_other_settings_that_a_learner_may_find(number, index, settings, shown):
    with set_to(untouched(lesson(number)).explorers[index], **settings) as explorer:
        assert shown in explorer.caption
