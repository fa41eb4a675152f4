"""The errors of a table: no best fit, no single one, or no sure way to read it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from lrlib.analysis.text import key, listed, suggestion

type Choices = dict[str, dict[str, Any]]
WAY_OUT = "or add a penalty such as l2=1."


class ColumnsError(ValueError):
    """A fault that can be traced to some `columns`."""

    def __init__(self, columns: Sequence[str]) -> None:
        super().__init__(list(columns))
        self.columns = list(columns)


class SeparationError(ColumnsError):
    """Some rows can be classified without error, so the best weights are infinite."""

    def __str__(self) -> str:
        return (
            f"The classes are separated by {listed(self.columns)}. Some or all rows "
            "can be predicted with certainty, so the weights grow for ever and no best "
            f"fit exists. Remove a column that gives the answer away, {WAY_OUT}"
        )


class CollinearityError(ColumnsError):
    """A column is a combination of others, so many fits are equally good."""

    def __str__(self) -> str:
        return (
            f"There is no single best fit, because of collinearity in "
            f"{listed(self.columns)}: a column is constant or a combination of others "
            "(as one must be with more columns than rows). "
            f"Remove the redundant ones, {WAY_OUT}"
        )


class TableError(ValueError):
    """A `cause`, and `choices`: each way out, with the arguments that take it.

    `option` names an argument that can settle it, if its value cannot be foreseen.
    """

    def __init__(self, cause: str, choices: Choices | None = None, option: str = ""):
        super().__init__(cause, choices, option)
        self.cause, self.choices, self.option = cause, choices or {}, option

    def __str__(self) -> str:
        other = [f"Use {self.option}= to say which."] if self.option else []
        return "\n".join([self.cause, *offers(self.choices), *other])


def offers(choices: Choices) -> list[str]:
    return [f"To {way}, pass {spelt(how)}." for way, how in choices.items()]


def spelt(arguments: Mapping[str, Any]) -> str:
    """Keyword arguments as they would be typed."""
    return ", ".join(f"{name}={value!r}" for name, value in arguments.items())


def skipping(rows: list[Any]) -> Choices:
    """The choice of leaving some rows out, if they are few enough to list."""
    which = f"row {rows[0]}" if len(rows) == 1 else f"those {len(rows)} rows"
    return {f"leave out {which}": {"skip_rows": rows}} if len(rows) <= 100 else {}


def find(wanted: object, names: Iterable[str], kind: str, option: str = "") -> str:
    """The name that is meant, or an error that suggests one."""
    names = list(names)
    matches = [name for name in names if name == wanted]
    matches = matches or [name for name in names if key(name) == key(wanted)]
    if len(matches) == 1:
        return matches[0]
    cause = f"There is no {kind} {wanted!r}.{suggestion(wanted, names)}"
    raise TableError(cause, option=option)
