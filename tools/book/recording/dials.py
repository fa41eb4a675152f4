"""An explorer's controls as lists of settings, which is all that a recording needs."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lrlib.classroom.widgets.controls import stops

PLACES = 41  # for a pointer, across its panel


@dataclass(frozen=True)
class Dial:
    """`values` are what a function gets. `start` is a place in that list."""

    kind: str  # "slider", "menu", "switch" or "point"
    label: str
    values: list[Any]
    words: list[str]
    start: int

    def only(self, kept: list[int]) -> "Dial":
        values, words = ([each[i] for i in kept] for each in (self.values, self.words))
        return Dial(self.kind, self.label, values, words, kept.index(self.start))


def written(value: float, form: str = ".3r") -> str:
    """A number as its slider shows it."""
    if form.endswith("r"):
        return np.format_float_positional(value, 3, fractional=False, trim="-")
    return format(value, form)


def dial(control: Any) -> Dial | None:
    """A slider, menu or switch. Nothing else has a list of settings."""
    label, values = control.description, stops(control)[1]
    if hasattr(control, "options"):
        options = [*control._options_values], [*control._options_labels]
        return Dial("slider" if values else "menu", label, *options, control.index)
    if values:
        return numbers(label, values, control.value, control.readout_format)
    if isinstance(control.value, bool):
        return Dial("switch", label, [False, True], ["off", "on"], int(control.value))
    return None


def numbers(label: str, values: list[Any], start: Any, form: str = ".3r") -> Dial:
    """A slider may start between two notches. That start replaces the nearer one."""
    i = int(np.argmin(np.abs(np.subtract(values, start))))
    values = [*values[:i], start, *values[i + 1 :]]
    return Dial("slider", label, values, [written(v, form) for v in values], i)


def across(limits: tuple[float, float]) -> list[float]:
    places = np.linspace(min(limits), max(limits), PLACES).round(12)
    return [float(f"{place:.6g}") for place in places]


def handle_dials(control: Any, ax: Any) -> list[Dial]:
    """A handle becomes two sliders, one for each axis of its panel."""
    x, y = control.value
    return [
        numbers(ax.get_xlabel() or "across", across(ax.get_xlim()), x),
        numbers(ax.get_ylabel() or "up", across(ax.get_ylim()), y),
    ]


def changed_places(control: Any, ax: Any) -> list[tuple[Any, ...]]:
    """Each point that a click may remove and then, on a line, each that it may add."""
    on_a_line = all(len(point) == 2 for point in control.value)
    free = [(x, y) for x in across(ax.get_xlim()) for y in (0, 1) if on_a_line]
    return [*dict.fromkeys([*control.value, *free])]


def points_dial(control: Any, ax: Any) -> Dial:
    """The starting points as they are, and then after any one click."""
    values = [start := control.value]
    for place in changed_places(control, ax):
        i = start.index(place) if place in start else None
        values.append((*start, place) if i is None else start[:i] + start[i + 1 :])
    return Dial("point", "Reset the points", values, [""] * len(values), 0)
