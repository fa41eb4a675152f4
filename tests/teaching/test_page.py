"""What the teaching page says of the lessons, and its example."""

import re

from lrlib import check
from lrlib.teaching.course import manual
from tests.lessons.reading import LESSONS, cells

PAGE = manual()["teaching"].read_text(encoding="utf-8")
MINUTES = dict(re.findall(r"^\| (\d\d) [A-Z][^|]+\| (\d+) \|", PAGE, re.M))
IN_WORDS = {"120": "Two sittings, of about an hour each", "240": "two hours for each"}


def test_each_lessons_time_is_the_one_that_it_states():
    for path in LESSONS:
        minutes = MINUTES[path.name[:2]]
        stated = IN_WORDS.get(minutes, f"About {minutes} minutes")
        assert stated in cells(path)[0].source, path.name
    short = sum(int(MINUTES[f"0{n}"]) for n in (0, 1, 3, 4, 5, 6, 7))
    assert f"takes {short} minutes" in PAGE


def test_the_example_exercise_names_its_mistake():
    exec(re.search(r"```python\n(.*?)```", PAGE, re.S)[1], names := {})
    assert check(names["odds"], lambda p: 1 / (1 / p - 1)).passed
    assert check(names["odds"], lambda p: 1 / p - 1).mistake == "upside_down"
