"""Ways to run a lesson as a notebook. Binder and Colab need a public repository."""

import re
from pathlib import Path
from typing import Any

import nbformat

BRANCH = "colab"  # the Pages workflow puts the copies there


def repository(address: str) -> str:
    """OWNER/REPO, from an address on GitHub. No address gives ""."""
    found = re.fullmatch(
        r"(?:https://github\.com/)?([\w-]+/[\w.-]+?)(?:\.git)?/?", address.strip()
    )
    if address.strip() and not found:
        raise ValueError(f"{address!r} is not like https://github.com/OWNER/REPO")
    return found[1] if found else ""


def colab(repo: str, file: str) -> str:
    return f"https://colab.research.google.com/github/{repo}/blob/{BRANCH}/{file}"


def buttons(repo: str, file: str) -> dict[str, str]:
    if not repo:
        return {}
    binder = f"https://mybinder.org/v2/gh/{repo}/HEAD?urlpath=lab/tree/notebooks/{file}"
    return {"Binder": binder, "Colab": colab(repo, file)}


def colab_copy(repo: str, path: Path) -> Any:
    """The lesson, with a cell that installs the course and links that stay in Colab."""
    notebook = nbformat.read(path, 4)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = re.sub(
                r"(?<=\]\()\w+\.ipynb", lambda link: colab(repo, link[0]), cell.source
            ).replace("](../", f"](https://github.com/{repo}/blob/HEAD/")
    install = f"%pip install --quiet git+https://github.com/{repo}"
    first = nbformat.v4.new_code_cell(f"# Run this first, in each session.\n{install}")
    first.id = "install"
    notebook.cells.insert(1, first)
    return notebook
