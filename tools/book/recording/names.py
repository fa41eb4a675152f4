"""Code that gives an answer in the page the names that its lesson has made so far."""

import ast
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

LARGEST = 2500  # entries of an array


def literal(value: Any) -> str | None:
    """Code for a number or a small array, however it was computed."""
    if isinstance(value, np.ndarray | np.generic):
        if value.size > LARGEST or value.dtype.kind not in "biufU":
            return None
        code = f"np.array({value.tolist()!r}, {str(value.dtype)!r})[()]"
        return f"(lambda np, nan, inf: {code})(__import__('numpy'), 1e999 * 0, 1e999)"
    if isinstance(value, float):
        return f"float('{value!r}')"
    return repr(value) if isinstance(value, int | str) else None


def definitions(
    source: str, names: Mapping[str, Any]
) -> Iterator[tuple[str, str | None]]:
    """Each name that a cell binds, with code for it, or None if there is none."""
    for line in ast.parse(source).body:
        if isinstance(line, ast.Import | ast.ImportFrom):
            for alias in list(line.names):
                line.names = [alias]
                yield alias.asname or alias.name.partition(".")[0], ast.unparse(line)
        elif isinstance(line, ast.FunctionDef | ast.ClassDef):
            yield line.name, ast.unparse(line)
        elif isinstance(line, ast.Assign):
            for name in stored(line):
                if code := literal(names.get(name)):
                    yield name, f"{name} = {code}"
                else:
                    yield name, ast.unparse(line) if callable(names.get(name)) else None


def stored(line: ast.Assign) -> list[str]:
    return [
        node.id
        for target in line.targets
        for node in ast.walk(target)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    ]
