"""Lay a figure out again for a phone, so that its lettering keeps its size."""

import textwrap
from math import ceil
from typing import Any

from matplotlib.gridspec import GridSpec

from lrlib.classroom.pictures.figures import add_legend

WIDTH = 3.9  # inches; a 390 px screen then shows 10 points as about 12 px
DPI = 150
HEIGHTS = {1: 3.0, 2: 2.8}  # of a panel, in inches, by how many there are
LOWEST = 2.35
LEGEND_ROW = 0.22
TILES = 5  # panels across, where there are too many to stack
LETTERS = 14  # to an inch


def panel_places(figure: Any) -> dict[Any, Any]:
    """Each panel's place in its grid. A colour bar has none."""
    return {ax: spec for ax in figure.axes if (spec := ax.get_subplotspec())}


def narrow(figure: Any) -> None:
    """Stack the panels, and wrap the labels and the legend."""
    places = panel_places(figure)
    rows, columns = next(iter(places.values())).get_geometry()[:2]
    count = rows * columns
    across = TILES if count > 6 else 1
    down = ceil(count / across)
    each = HEIGHTS.get(count, LOWEST) if across == 1 else 1.2 * WIDTH / across
    grid = GridSpec(down, across, figure)
    for ax, spec in places.items():
        ax.set_subplotspec(grid[spec.num1])
        ax.title.set_text(wrapped(ax.get_title(), 0.7 * WIDTH))
        ax.set_xlabel(wrapped(ax.get_xlabel(), 0.8 * WIDTH))
        ax.set_ylabel(wrapped(ax.get_ylabel(), 0.75 * each))
    figure.set_dpi(DPI)
    figure.set_size_inches(WIDTH, down * each)
    figure.set_figheight(down * each + LEGEND_ROW * fit_legend(figure))
    check_fit(figure)


def check_fit(figure: Any) -> None:
    """Stop the build, rather than publish a label that is cut off."""
    figure.draw_without_rendering()
    frame, texts = figure.bbox.padded(2), [*figure.legends]
    for ax in figure.axes:
        texts += [ax.title, ax.xaxis.label, ax.yaxis.label] if ax.axison else []
    for text in texts:
        box = text.get_window_extent()
        if box.width and frame.count_contains(box.corners()) < 4:
            raise ValueError(f"On a phone, {text} would be cut off. Shorten it.")


def wrapped(text: str, inches: float) -> str:
    """In lines of about equal length."""
    lines = ceil(len(text) / (LETTERS * inches))
    if lines < 2 or "$" in text or "\n" in text:
        return text
    widths = range(len(text) // lines, len(text))
    tries = (textwrap.wrap(text, width, break_long_words=False) for width in widths)
    return "\n".join(next((each for each in tries if len(each) <= lines), [text]))


def fit_legend(figure: Any) -> int:
    """Give the legend as many columns as there is room for. Return its rows."""
    count = 0
    for legend in list(figure.legends):
        legend.remove()
    add_legend(figure)
    if figure.legends:
        count = len(figure.legends[0].get_texts())
    for rows in range(1, count + 1):
        figure.legends[0].remove()
        add_legend(figure, rows)
        if figure.legends[0].get_window_extent().width < 0.98 * figure.bbox.width:
            return rows
    return count
