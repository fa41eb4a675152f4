"""The scripts, Python and licences that the book serves. It asks no other site."""

import json
import os
import shutil
import subprocess
import sysconfig
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from tools.book.places import MODULES, ROOT, WHEELS

SCRIPTS, HERE = ROOT / "site" / "scripts", Path(__file__).parent
PYODIDE = (
    *("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"),
    *("pyodide-lock.json", "python_stdlib.zip"),
)
REPLACED = {
    "cell.py": HERE / "browser" / "cell.py",
    "lrlib/analysis/solver/optimum.py": HERE / "browser" / "best_fit.py",
}
NOTICE = """Pyodide is under the Mozilla Public License 2.0, https://mozilla.org/MPL/2.0/.
It is served unchanged. Its source is at https://github.com/pyodide/pyodide."""
PYTHONS = "See https://docs.python.org/3/license.html."


def bundle(entry: str, target: Path, *options: str) -> None:
    options = ("--bundle", "--minify", "--log-level=warning", *options)
    command = [MODULES / ".bin" / "esbuild", SCRIPTS / entry, f"--outfile={target}"]
    settings = os.environ | {"NODE_PATH": str(MODULES)}
    subprocess.run([*map(str, command), *options], check=True, env=settings)


def scripts(static: Path, exercises: dict[str, list[str]]) -> None:
    bundle("book.js", static / "book.js", f"--define:EXERCISES={json.dumps(exercises)}")
    bundle("maths.js", static / "maths.js")
    bundle("excerpts.js", static / "excerpts.js")
    bundle("editor.js", static / "editor.js", "--format=esm")
    shutil.copy(ROOT / "lrlib" / "classroom" / "widgets" / "view.css", static)
    katex = MODULES / "katex" / "dist"
    shutil.copy(katex / "katex.min.css", static)
    older = shutil.ignore_patterns("*.ttf", "*.woff")
    shutil.copytree(katex / "fonts", static / "fonts", ignore=older)


def wheel() -> Path:
    (found,) = WHEELS.glob("numpy-*.whl")
    return found


def python(folder: Path) -> None:
    folder.mkdir()
    shutil.copy(SCRIPTS / "worker.js", folder)
    shutil.copy(wheel(), folder / "numpy.zip")
    for name in PYODIDE:
        shutil.copy(MODULES / "pyodide" / name, folder)
    sources = [*ROOT.glob("lrlib/**/*.py"), ROOT / "lrlib" / "__init__.pyi"]
    files = {path.relative_to(ROOT).as_posix(): path for path in sources} | REPLACED
    with ZipFile(folder / "course.zip", "w", ZIP_DEFLATED) as archive:
        for name, path in sorted(files.items()):
            archive.writestr(name, path.read_bytes())


def licences() -> Iterator[tuple[str, str]]:
    yield "Pyodide", NOTICE
    own = Path(sysconfig.get_path("stdlib")) / "LICENSE.txt"
    yield "Python", own.read_text("utf-8") if own.exists() else PYTHONS
    with ZipFile(wheel()) as archive:
        for name in archive.namelist():
            if ".dist-info/licenses/" in name and not name.endswith("/"):
                yield name, archive.read(name).decode()
    for path in sorted([*MODULES.glob("*/LICENSE"), *MODULES.glob("@*/*/LICENSE")]):
        yield path.parent.relative_to(MODULES).as_posix(), path.read_text("utf-8")


def add_assets(static: Path, exercises: dict[str, list[str]]) -> None:
    scripts(static, exercises)
    python(static / "python")
    texts = [f"==== {name} ====\n\n{text}" for name, text in licences()]
    (static / "licences.txt").write_text("\n\n".join(texts), "utf-8")
