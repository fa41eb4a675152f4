"""Controls tied to a live picture."""

from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import partial
from io import StringIO
from typing import Any, Self
from weakref import WeakSet

import ipywidgets as widgets
from PIL import Image

from lrlib.classroom.pictures.figures import Panels, as_html, captioned, stored
from lrlib.classroom.widgets import kernel
from lrlib.classroom.widgets.controls import readout, stops, trait_of, value_at
from lrlib.classroom.widgets.pointers import Pointer
from lrlib.classroom.widgets.scene import Frame, Scene
from lrlib.classroom.widgets.view import View, packed

type Key = tuple[Any, ...]  # each control's setting, as the browser knows it
QUICK = 0.1  # seconds: a slower picture is never drawn unasked
CURRENT: "WeakSet[Explorer]" = WeakSet()  # those that have drawn since the last cell


class Explorer(widgets.VBox):  # type: ignore[misc]
    """Call `draw` whenever a control moves, and show what it drew.

    `backdrop()` makes Axes with `panels`, draws all that stays still, and returns
    them. `draw(axes)` adds the moving parts with ordinary matplotlib calls, and may
    return a caption. Each function also receives the controls that it names as
    parameters; a backdrop is drawn once for each setting of those it names. `alt`
    describes the picture. Follow it with `.drag(…)` or `.play(…)` to add those.
    """

    def __init__(
        self,
        backdrop: Callable[..., Panels],
        draw: Callable[..., str | None],
        alt: str,
        **controls: Any,
    ) -> None:
        self.scene, self.alt, self.controls = (
            Scene(backdrop, draw, controls),
            alt,
            controls,
        )
        self.pointers = {n: c for n, c in controls.items() if isinstance(c, Pointer)}
        self.names = [name for name in controls if name not in self.pointers]
        self.stops = {name: stops(controls[name]) for name in self.names}
        self.frames: dict[Key, Frame] = {}
        self.era, self.turn, self.sent = 0, 0, set[Key]()
        self.watched, self.new, self.last = False, True, self.key()
        listed = [
            {
                "name": n,
                "model": c.model_id,
                "trait": trait_of(c),
                "stops": self.stops[n][0],
            }
            for n, c in controls.items()
            if n in self.names
        ]
        tools = [
            {"kind": c.kind, "name": n, "label": c.description, "panel": c.panel}
            for n, c in self.pointers.items()
        ]
        self.view = View(setup={"alt": alt, "controls": listed, "tools": tools})
        self.view.on_msg(lambda _, news, __: kernel.soon(partial(self.hear, news)))
        row = widgets.Box(list(controls.values()), layout={"flex_flow": "row wrap"})
        super().__init__([row, self.view])
        for control in controls.values():
            control.observe(self.moved, "value")
        kernel.after_each_cell(outdate)
        self.update()

    def drag(self, x: str, y: str | float, panel: int = 0) -> Self:
        """Let a drag on a panel move the sliders that its axes stand for.

        If `y` is a number, the drag only goes across, at that height.
        """
        names = {"x": x, "y": y} if isinstance(y, str) else {"x": x}
        axes = {axis: self.slider(name) for axis, name in names.items()}
        words = " and ".join(self.controls[name].description for name in names.values())
        return self.equip(
            kind="drag", panel=panel, label=f"Drag {words}.", height=y, **axes
        )

    def play(self, name: str) -> Self:
        """Add buttons that play this slider from end to end, or move it one step."""
        return self.equip(kind="play", **self.slider(name))

    def slider(self, name: str) -> dict[str, Any]:
        if not self.stops.get(name, [None])[0]:
            raise TypeError(f"{name!r} is not one of this explorer's sliders.")
        return {"control": self.names.index(name), "values": self.stops[name][1]}

    def equip(self, **tool: Any) -> Self:
        self.view.setup = self.view.setup | {"tools": [*self.view.setup["tools"], tool]}
        return self

    def key(self) -> Key:
        """Where the controls are. A slider's rounding errors make no difference."""
        controls = [self.controls[name] for name in self.names]
        return tuple(
            c.index if trait_of(c) == "index" else value_at(c, c.value)
            for c in controls
        )

    def values(self, key: Key) -> dict[str, Any]:
        pairs = zip(self.names, key, strict=True)
        found = {
            name: value_at(self.controls[name], setting) for name, setting in pairs
        }
        return found | {name: control.value for name, control in self.pointers.items()}

    @property
    def frame(self) -> Frame:
        """The picture for the present settings, code and data."""
        if (key := self.key()) not in self.frames:
            self.frames[key] = self.scene.frame(self.values(key))
            CURRENT.add(self)
        return self.frames[key]

    picture = property(lambda self: self.frame.picture)
    caption = property(lambda self: self.frame.caption)
    error = property(lambda self: self.frame.error)

    def moved(self, change: Any) -> None:
        kernel.soon(partial(self.update, anew=change.owner in self.pointers.values()))

    def update(self, anew: bool = False) -> None:
        """Show the present frame, then draw its neighbours while the kernel is idle."""
        if anew:
            self.forget()
        key, self.turn = self.key(), self.turn + 1
        if not self.watched and key not in self.frames:
            self.view.send({"kind": "busy"})
        frame, neighbours = self.frame, [*self.neighbours(key)]
        if not (self.watched and key in self.sent):
            self.view.shown = self.message(key, frame)
        self.frames = {k: f for k, f in self.frames.items() if k in (key, *neighbours)}
        if frame.seconds < QUICK and self.watched:
            # Hurry only from notch to notch. Otherwise let the browser paint first.
            stepped = key in self.neighbours(self.last)
            self.draw_ahead(self.turn, neighbours, 0.002 if stepped else 0.05)
        self.last = key

    def message(self, key: Key, frame: Frame) -> dict[str, Any]:
        self.sent.update([key] if frame.picture else [])
        spots = {n: c.value for n, c in self.pointers.items() if c.kind == "handle"}
        return packed(frame) | {
            "key": key,
            "era": self.era,
            "turn": self.turn,
            "spots": spots,
        }

    def neighbours(self, key: Key) -> Iterator[Key]:
        """The settings most likely to come next, going by the last move."""
        moves = []
        for i, name in enumerate(self.names):
            if (
                settings := self.stops[name][0]
            ) and name not in self.scene.backdrop_names:
                at = min(range(len(settings)), key=lambda k: abs(settings[k] - key[i]))
                way = (key[i] > self.last[i]) - (key[i] < self.last[i])
                for rank, step in enumerate([way, 2 * way, -way] if way else [1, -1]):
                    if 0 <= at + step < len(settings):
                        moves.append(
                            (
                                not way,
                                rank,
                                (*key[:i], settings[at + step], *key[i + 1 :]),
                            )
                        )
        return (move[2] for move in sorted(moves, key=lambda move: move[:2]))

    def draw_ahead(self, turn: int, keys: list[Key], delay: float) -> None:
        """One frame at a time, so that a message from the learner never waits long."""

        def next_one() -> None:
            if turn == self.turn:
                with (
                    suppress(kernel.Overdue),
                    redirect_stdout(None),
                    redirect_stderr(StringIO()),
                ):
                    frame = self.scene.frame(self.values(keys[0]), limit=2 * QUICK)
                    if frame.seconds < QUICK:
                        self.frames[keys[0]], news = frame, self.message(keys[0], frame)
                        jpeg = news.pop("jpeg")
                        self.view.send(news | {"kind": "ahead"}, [jpeg])
                        self.draw_ahead(turn, keys[1:], delay)

        if keys := [key for key in keys if key not in self.sent]:
            kernel.when_idle(next_one, delay)

    def hear(self, news: dict[str, Any]) -> None:
        """Act on a message from the view."""
        if news["kind"] == "touch":
            self.pointers[news["name"]].touch(news["x"], news["y"], news["reach"])
        elif news["kind"] == "set":
            for i, setting in news["settings"]:
                control = self.controls[self.names[i]]
                setattr(control, trait_of(control), setting)
        else:  # it has come into sight, and lacks the present frame
            self.watched, self.sent = news["watching"], set()
            self.update()

    def forget(self) -> None:
        self.era, self.turn, self.frames, self.sent = (
            self.era + 1,
            self.turn + 1,
            {},
            set(),
        )

    def still(self) -> Image.Image:
        """The picture with its caption and settings written underneath."""
        shown = [self.controls[name] for name in self.names]
        settings = "; ".join(f"{c.description}: {readout(c)}" for c in shown)
        hint = f"Still picture{f' ({settings})' * bool(shown)}. "
        hint += "For the controls, run this cell and those above it."
        return captioned(self.picture, self.caption, hint)

    def __repr__(self) -> str:
        return f"Explorer: {self.alt}\n{self.caption}"

    def _ipython_display_(self) -> None:
        """The live view, and a still for wherever there is no running kernel."""
        data, details = stored(self.still(), self.alt)
        spare = as_html(data, details)
        kernel.display(self, data | {"text/plain": repr(self)}, details, spare)


def outdate(*_: object) -> None:
    """A cell may have changed any code or data. Each view will ask for a new frame."""
    for explorer in list(CURRENT):
        if not explorer.new:
            CURRENT.remove(explorer)
            explorer.forget()
            explorer.scene.stages.cache_clear()
            explorer.view.outdated = explorer.era
        explorer.new = False
