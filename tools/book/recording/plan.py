"""What to record of an explorer: its dials, and the tools that work them."""

from collections.abc import Sequence
from math import prod
from typing import Any

from lrlib.classroom.widgets.explorer import Explorer
from tools.book.recording.dials import (
    Dial,
    changed_places,
    dial,
    handle_dials,
    points_dial,
)
from tools.book.recording.grid import MOST, thinned


class Plan:
    """`limits` says what the notebook can do and the recording cannot, by id."""

    def __init__(self, explorer: Explorer, prose: str) -> None:
        self.starts = explorer.values(explorer.key())
        self.owners: list[str] = []  # the control that each dial belongs to
        self.limits: set[str] = set()
        self.places: dict[str, list[Any]] = {}  # where each click on points lands
        every: list[Dial] = []
        for name in explorer.controls:
            found = self.dials_of(explorer, name)
            every += found
            self.owners += [name] * len(found)
        tools = explorer.view.setup["tools"]
        played = [explorer.names[t["control"]] for t in tools if t["kind"] == "play"]
        self.dials = thinned(every, prose, [*map(self.owners.index, played)])
        self.tools = [
            self.tool(tool, explorer.names)
            for tool in tools
            if tool["kind"] != "points" or tool["name"] in self.owners
        ]

    def dials_of(self, explorer: Explorer, name: str) -> list[Dial]:
        control = explorer.controls[name]
        if name not in explorer.pointers:
            found = dial(control)
            self.limits |= set() if found else {"control"}
            return [found] if found else []
        ax = explorer.scene.stage(self.starts).all_axes[control.panel]
        if control.kind == "handle":
            return handle_dials(control, ax)
        clicks, others = points_dial(control, ax), map(dial, explorer.controls.values())
        if prod(len(each.values) for each in (clicks, *others) if each) > MOST:
            self.limits.add("points")
            return []
        self.places[name] = changed_places(control, ax)
        adds = len(self.places[name]) > len({*control.value})
        self.limits.add("one_click" if adds else "one_removal")
        return [clicks]

    def axis(self, i: int) -> dict[str, Any]:
        return {"control": i, "values": self.dials[i].values}

    def tool(self, tool: dict[str, Any], names: list[str]) -> dict[str, Any]:
        """One of the view's tools, with the recorded notches in place of all."""

        def recorded(axis: dict[str, Any]) -> dict[str, Any]:
            return self.axis(self.owners.index(names[axis["control"]]))

        if tool["kind"] == "play":
            return tool | recorded(tool)
        if tool["kind"] == "drag":
            return tool | {way: recorded(tool[way]) for way in "xy" if way in tool}
        i = self.owners.index(tool["name"])
        if tool["kind"] == "handle":
            return tool | {"kind": "drag", "x": self.axis(i), "y": self.axis(i + 1)}
        return tool | {"control": i, "places": self.places[tool["name"]]}

    def values(self, setting: Sequence[int]) -> dict[str, Any]:
        """What the explorer's functions get, with each dial at this notch."""
        given: dict[str, list[Any]] = {}
        for name, each, i in zip(self.owners, self.dials, setting, strict=True):
            given.setdefault(name, []).append(each.values[i])
        return self.starts | {
            name: tuple(parts) if parts[1:] else parts[0]
            for name, parts in given.items()
        }
