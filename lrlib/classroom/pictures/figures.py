"""Make a figure in the course's style and put it on the page.

Nothing here touches pyplot, so a learner's own plots keep their own settings.
"""

import textwrap
from base64 import b64encode
from collections.abc import Sequence
from html import escape
from io import BytesIO
from typing import Any, cast

import numpy as np
from IPython.core.getipython import get_ipython
from IPython.display import publish_display_data
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import findfont
from PIL import Image, ImageDraw, ImageFont

from lrlib.classroom.pictures.palette import BLUE, GREEN, INK, ORANGE, PINK

DPI = 120
SCREEN_DPI = 96

type Panels = Axes | Sequence[Axes]


def panels(count: int = 1, rows: int = 1, height: float = 3.4) -> Any:
    """One Axes, or a tuple of `count` of them, on a new white figure."""
    columns = count // rows
    figure = Figure(
        figsize=({1: 6.4, 2: 8.8}.get(columns, 9.6), height),
        dpi=DPI,
        facecolor="white",
        layout="constrained",
    )
    FigureCanvasAgg(figure)
    axes = tuple(figure.subplots(rows, columns, squeeze=False).flat)
    for ax in axes:
        ax.spines[["top", "right"]].set_visible(False)
        reset_colours(ax)
    return axes[0] if count == 1 else axes


def reset_colours(ax: Axes) -> None:
    """Start the palette again from its first colour."""
    ax.set_prop_cycle(color=[INK, BLUE, ORANGE, GREEN, PINK])


def canvas_of(axes: Panels) -> FigureCanvasAgg:
    """The canvas under the Axes that `panels` returned."""
    first = axes if isinstance(axes, Axes) else axes[0]
    return cast(FigureCanvasAgg, first.figure.canvas)


def add_legend(figure: Figure, rows: int = 1) -> None:
    """One legend for all the panels, below them, where it can hide no data."""
    entries: dict[str, Any] = {}
    for ax in figure.axes:
        handles, labels = ax.get_legend_handles_labels()
        entries.update(zip(labels, handles, strict=True))
    if entries and not figure.legends:
        figure.legend(
            list(entries.values()),
            list(entries),
            loc="outside lower center",
            ncols=-(-len(entries) // rows),
            frameon=False,
            columnspacing=1.2,
            handletextpad=0.4,
            fontsize=9.5,
        )


def render(canvas: FigureCanvasAgg) -> None:
    """Finish the figure and draw it."""
    add_legend(canvas.figure)
    canvas.draw()


def snapshot(canvas: FigureCanvasAgg) -> Image.Image:
    """A copy of what is on the canvas now."""
    return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")


def captioned(picture: Image.Image | None, caption: str, hint: str) -> Image.Image:
    """The picture with some lines written underneath."""
    picture = picture or Image.new("RGB", (800, 1), "white")
    width, height = picture.size
    lines = [
        (line, colour)
        for text, colour in [(caption, INK), (hint, "#666666")]
        for paragraph in text.splitlines()
        for line in textwrap.wrap(paragraph, width // 9)
    ]
    page = Image.new("RGB", (width, height + 23 * len(lines) + 14), "white")
    page.paste(picture)
    pen, font = ImageDraw.Draw(page), ImageFont.truetype(findfont("DejaVu Sans"), 16)
    for i, (line, colour) in enumerate(lines):
        pen.text((12, height + 6 + 23 * i), line, colour, font)
    return page


def stored(picture: Image.Image, alt: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """A picture as notebook data and metadata. 256 colours keep the file small."""
    png = BytesIO()
    # The default method merges pale greys with white.
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=200).save(png, "PNG")
    details = {"alt": alt, "width": picture.width * SCREEN_DPI // DPI}
    return {"image/png": png.getvalue(), "text/plain": alt}, {"image/png": details}


def in_a_browser() -> bool:
    """Whether a person ran this cell in a notebook, and not a script or a test."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    return "cellId" in request.get("metadata", {})


def as_html(data: dict[str, Any], details: dict[str, Any]) -> str:
    """A stored picture as an <img>, since JupyterLab ignores a PNG's own alt text."""
    alt, width = details["image/png"]["alt"], details["image/png"]["width"]
    source = f"data:image/png;base64,{b64encode(data['image/png']).decode()}"
    return f'<img src="{source}" alt="{escape(alt)}" width="{width}">'


def show(axes: Panels, alt: str) -> None:
    """Display a figure, with `alt` describing it for those who cannot see it."""
    render(canvas := canvas_of(axes))
    data, details = stored(snapshot(canvas), alt)
    if in_a_browser():
        publish_display_data(data | {"text/html": as_html(data, details)}, details)
    else:  # a stored lesson keeps its words where only screen readers will meet them
        publish_display_data(data, details)
        unseen = "font-size:1px; color:transparent"
        publish_display_data(
            {"text/html": f'<div style="{unseen}">{escape(alt)}</div>'}
        )
