"""An explorer's controls. All follow a drag and answer to the keyboard."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

import ipywidgets as widgets
import numpy as np


def look(label: str) -> dict[str, Any]:
    """The label and size that all controls share."""
    return {
        "description": label,
        "style": {"description_width": f"max(130px, {len(label)}ch)"},
        "layout": {"width": "420px", "max_width": "98%"},
    }


def slider(
    label: str, low: float, high: float, value: float, step: float
) -> widgets.FloatSlider:
    """Evenly spaced values, shown with as many decimals as the step has."""
    decimals = len(np.format_float_positional(step).partition(".")[2])
    return widgets.FloatSlider(
        value,
        min=low,
        max=high,
        step=step,
        readout_format=f".{decimals}f",
        **look(label),
    )


def log_slider(
    label: str, low: float, high: float, value: float, per_decade: int = 10
) -> widgets.FloatLogSlider:
    """Values that grow tenfold every `per_decade` notches."""
    return widgets.FloatLogSlider(
        value,
        min=np.log10(low),
        max=np.log10(high),
        step=1 / per_decade,
        readout_format=".3r" if low >= 1e-4 else ".1e",
        **look(label),
    )


def notches(label: str, values: Sequence[Any], value: Any) -> widgets.SelectionSlider:
    """A slider that stops only at the values listed."""
    return widgets.SelectionSlider(options=values, value=value, **look(label))


def choice(label: str, options: Sequence[str] | Mapping[str, Any]) -> widgets.Dropdown:
    """A menu of names, or of names mapped to values. The first is chosen."""
    return widgets.Dropdown(options=options, **look(label))


def switch(label: str, value: bool = False) -> widgets.Checkbox:
    """On or off."""
    return widgets.Checkbox(value, **look(label))


def announce(line: widgets.HTML, text: str) -> None:
    """Put text on a line that screen readers follow. It stays text."""
    style = "line-height:1.5; white-space:pre-wrap; max-width:900px; font-size:14px"
    line.value = f'<div role="status" style="{style}">{escape(text)}</div>'


def trait_of(control: Any) -> str:
    """The name under which the browser knows a control's setting."""
    return "index" if hasattr(control, "options") else "value"


def stops(control: Any) -> tuple[list[Any], list[Any]]:
    """A slider's every setting as the browser knows it, and as a function gets it."""
    if isinstance(control, widgets.SelectionSlider):
        values = [value_at(control, i) for i in range(len(control.options))]
        return [*range(len(values))], values
    sliders = widgets.FloatSlider, widgets.IntSlider, widgets.FloatLogSlider
    if not isinstance(control, sliders) or not control.step:
        return [], []
    count = min(int((control.max - control.min) / control.step + 1e-6) + 1, 10_000)
    values = [control.min + i * control.step for i in range(count)]
    values = [control.base**v for v in values] if hasattr(control, "base") else values
    return ([value_at(control, value) for value in values],) * 2


def value_at(control: Any, setting: Any) -> Any:
    """What a function gets for a setting. The browser's rounding errors are removed."""
    if hasattr(control, "options") and isinstance(setting, int):
        return control._options_values[setting]
    if hasattr(control, "options"):
        return control.value
    if isinstance(setting, float):
        tiny = (
            isinstance(control, widgets.FloatSlider)
            and abs(setting) < 1e-9 * control.step
        )
        return 0.0 if tiny else float(f"{setting:.12g}")
    return setting


def readout(control: Any) -> str:
    """A control's setting in words."""
    if isinstance(control.value, bool):
        return "on" if control.value else "off"
    number = (
        f"{control.value:.4g}" if isinstance(control.value, float) else control.value
    )
    return str(getattr(control, "label", None) or number)
