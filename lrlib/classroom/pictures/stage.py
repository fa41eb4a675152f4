"""Redraw only what moves. This is what makes a slider quick.

Most of a figure's drawing time goes on axes, ticks and labels, which never change.
A Stage draws those once and keeps the pixels. Each frame pastes them back and draws
only the artists that were added since.
"""

from collections.abc import Callable
from typing import Any

from PIL import Image

from lrlib.classroom.pictures import figures


class Stage:
    """A finished backdrop, ready to have moving parts drawn over it."""

    def __init__(self, axes: figures.Panels) -> None:
        self.axes = axes
        self.canvas = figures.canvas_of(axes)
        self.all_axes = self.canvas.figure.axes
        figures.render(self.canvas)
        self.pixels = self.canvas.copy_from_bbox(self.canvas.figure.bbox)
        self.fixed = {artist for ax in self.all_axes for artist in ax.get_children()}
        for ax in self.all_axes:
            ax.set_autoscale_on(False)
        self.framing = self.current_framing()
        self.panels = [self.place(ax) for ax in self.all_axes]

    def place(self, ax: Any) -> dict[str, Any]:
        """A panel's left, top, width and height as shares of all, and its limits."""
        box = ax.get_position()
        shares = [
            round(float(v), 4) for v in (box.x0, 1 - box.y1, box.width, box.height)
        ]
        return {
            "box": shares,
            "x": [*map(float, ax.get_xlim())],
            "y": [*map(float, ax.get_ylim())],
        }

    def current_framing(self) -> list[dict[str, Any]]:
        """The settings that are baked into the kept pixels."""
        names = ["xlim", "ylim", "title", "xlabel", "ylabel"]
        return [{n: getattr(ax, f"get_{n}")() for n in names} for ax in self.all_axes]

    def frame(
        self, draw: Callable[[figures.Panels], str | None]
    ) -> tuple[Image.Image, str]:
        """The backdrop with what `draw` adds to it, and the caption it returns."""
        caption = self.paint(draw)
        return figures.snapshot(self.canvas), caption

    def paint(self, draw: Callable[[figures.Panels], str | None]) -> str:
        """Leave that frame on the canvas, and return its caption."""
        try:
            caption = draw(self.axes)
            if self.current_framing() != self.framing:
                for ax, framing in zip(self.all_axes, self.framing, strict=True):
                    ax.set(**framing)
                raise ValueError(
                    "The draw function changed a limit, a title or an axis label. "
                    "Set those in the backdrop function."
                )
            self.canvas.restore_region(self.pixels)
            for ax in self.all_axes:
                for artist in sorted(self.added(ax), key=lambda a: a.get_zorder()):
                    ax.draw_artist(artist)
            return "" if caption is None else str(caption)
        finally:
            for ax in self.all_axes:
                for artist in self.added(ax):
                    artist.remove()
                ax.containers.clear()
                figures.reset_colours(ax)

    def added(self, ax: Any) -> list[Any]:
        """The artists on this Axes that are not part of the backdrop."""
        return [artist for artist in ax.get_children() if artist not in self.fixed]
