"""Draw an explorer at every planned setting: a backdrop, and a clear layer over it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from itertools import product
from typing import Any
from unittest.mock import patch

from lrlib.classroom.checker.clues import is_blank
from lrlib.classroom.pictures.figures import canvas_of
from lrlib.classroom.pictures.stage import Stage
from lrlib.classroom.widgets.explorer import Explorer
from lrlib.classroom.widgets.scene import Scene
from tools.book.recording.album import Album
from tools.book.recording.narrow import narrow
from tools.book.recording.plan import Plan

type Answers = Mapping[
    str, Callable[..., Any]
]  # the learner's functions, by their names
SHOWN = ("kind", "label", "words", "start")  # what the page knows of a dial


class Layered(Stage):
    def clear(self) -> None:
        """From now on, paint the moving parts on a transparent ground."""
        self.canvas.get_renderer().clear()
        self.pixels = self.canvas.copy_from_bbox(self.canvas.figure.bbox)

    def current_framing(self) -> list[dict[str, Any]]:
        """Only limits, since setting a label again would undo a phone's wrapping."""
        return [{"xlim": ax.get_xlim(), "ylim": ax.get_ylim()} for ax in self.all_axes]


class Camera:
    """Takes one layout of a scene. Each backdrop is drawn once."""

    def __init__(self, scene: Scene, album: Album, for_phone: bool) -> None:
        self.scene, self.album, self.for_phone = scene, album, for_phone
        self.stages: dict[tuple[Any, ...], tuple[int, Stage]] = {}
        self.backdrops: list[dict[str, Any]] = []

    def stage(self, values: Mapping[str, Any]) -> tuple[int, Stage]:
        given = {name: values[name] for name in self.scene.backdrop_names}
        if (key := tuple(given.values())) not in self.stages:
            axes = self.scene.backdrop(**given)
            if self.for_phone:
                narrow(canvas_of(axes).figure)
            stage = Layered(axes)
            self.stages[key] = len(self.backdrops), stage
            backdrop = self.album.whole(stage.canvas)
            self.backdrops.append(backdrop | {"panels": stage.panels})
            stage.clear()
        return self.stages[key]

    def take(self, values: Mapping[str, Any]) -> tuple[str, list[Any]]:
        """The caption, then the number of the backdrop and the name of the layer."""
        number, stage = self.stage(values)
        caption = stage.paint(self.scene.moving(values))
        return caption, [number, self.album.layer(stage.canvas)]


@contextmanager
def watched(names: dict[str, Any], answers: Answers) -> Iterator[list[Any]]:
    """A list that gains each of the learner's functions as it is called."""
    called: list[Any] = []

    def call(function: Any, *args: Any, **options: Any) -> Any:
        called.append(function)
        return function(*args, **options)

    with patch.dict(names, {name: partial(call, f) for name, f in answers.items()}):
        yield called


def film(
    explorer: Explorer, plan: Plan, album: Album, called: list[Any]
) -> dict[str, Any]:
    """All that the page needs. The frames count through the dials, the last fastest."""
    cameras = {
        layout: Camera(explorer.scene, album, layout == "narrow")
        for layout in ("wide", "narrow")
    }
    frames: list[dict[str, Any] | None] = []
    for setting in product(*(range(len(dial.values)) for dial in plan.dials)):
        called.clear()
        frame: dict[str, Any] = {}
        for layout, camera in cameras.items():
            frame["caption"], frame[layout] = camera.take(plan.values(setting))
        plan.limits |= {"own_code"} if called else set()
        frames.append(None if any(map(is_blank, called)) else frame)
    return {
        "alt": explorer.alt,
        "controls": [
            {"name": name} | {key: getattr(dial, key) for key in SHOWN}
            for name, dial in zip(plan.owners, plan.dials, strict=True)
        ],
        "tools": plan.tools,
        "backdrops": {layout: camera.backdrops for layout, camera in cameras.items()},
        "frames": frames,
    }


def poster(reel: dict[str, Any], album: Album) -> dict[str, Any]:
    """The first picture whole, for a page whose scripts have not run."""
    i = 0
    for control in reel["controls"]:
        i = i * len(control["words"]) + control["start"]
    frame, found = reel["frames"][i], {}
    for layout, backdrops in reel["backdrops"].items():
        number, layer = frame[layout] if frame else (0, None)
        under = backdrops[number]["file"]
        file = album.flattened(under, layer) if layer else under
        found[layout] = backdrops[number] | {"file": file}
    return found
