"""A folder of pictures, each named by its pixels, so that none is kept twice."""

from dataclasses import dataclass
from hashlib import sha1
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from lrlib.classroom.pictures.figures import SCREEN_DPI, render, snapshot
from tools.book.recording.narrow import narrow, panel_places

# How hard lossless WebP tries. For 8% more bytes, a layer is packed in half the time.
CAREFUL = {"method": 3, "quality": 25}
HASTY = {"method": 1, "quality": 0, "exact": True}


@dataclass(frozen=True)
class Album:
    folder: Path

    def keep(self, picture: Image.Image, effort: dict[str, int] = CAREFUL) -> str:
        name = f"{sha1(picture.tobytes()).hexdigest()[:12]}.webp"
        if not (path := self.folder / name).exists():
            picture.save(path, "WEBP", lossless=True, **effort)
        return name

    def layer(self, canvas: Any) -> str:
        """What is on the canvas, with its transparency, packed in haste."""
        return self.keep(Image.fromarray(np.asarray(canvas.buffer_rgba())), HASTY)

    def whole(self, canvas: Any) -> dict[str, Any]:
        """What is on the canvas, its size on a screen and its number of panels."""
        size = canvas.figure.get_size_inches() * SCREEN_DPI
        return {
            "file": self.keep(snapshot(canvas)),
            "size": [*map(round, size)],
            "count": len(panel_places(canvas.figure)),
        }

    def still(self, canvas: Any) -> dict[str, Any]:
        """A finished figure, as it is and then for a phone."""
        render(canvas)
        wide = self.whole(canvas)
        narrow(canvas.figure)
        render(canvas)
        return {"wide": wide, "narrow": self.whole(canvas)}

    def flattened(self, *names: str) -> str:
        """One picture of a backdrop and its layer."""
        under, over = (Image.open(self.folder / name).convert("RGBA") for name in names)
        return self.keep(Image.alpha_composite(under, over).convert("RGB"))
