"""The `lrlib` command: copy and open the lessons, and show progress or the manual."""

import argparse
import io
import sys
from collections.abc import Sequence
from pathlib import Path

from lrlib.teaching.course import lessons as lessons
from lrlib.teaching.course import manual
from lrlib.teaching.handout import SOLUTION, without_solutions
from lrlib.teaching.writing import place

FOLDER = "logistic-regression"


def copy(folder: Path, solutions: bool = True) -> None:
    """Add the lessons that the folder lacks, and say what was left alone."""
    folder.mkdir(parents=True, exist_ok=True)
    added, same, edited, solved = 0, 0, [], []
    for lesson in lessons():
        content, target = lesson.read_bytes(), folder / lesson.name
        content = content if solutions else without_solutions(content)
        if place(content, target):
            added += 1
        elif (there := target.read_bytes() if target.is_file() else b"") == content:
            same += 1
        elif not solutions and SOLUTION.search(there.decode(errors="replace")):
            solved.append(lesson.name)
        else:
            edited.append(lesson.name)
    kind = "" if solutions else ", without solutions"
    print(f"Copied {added} lesson{'s' * (added != 1)} to {folder}{kind}.")
    if same:
        print(f"Left alone, already up to date: {same}.")
    if edited:
        print(
            "Left alone, because yours differ from the course's:", *edited, sep="\n  "
        )
        print("For a fresh copy of one, rename yours and run this again.")
    if solved:
        print("Left alone, and still holding solutions:", *solved, sep="\n  ")
        sys.exit(f"lrlib: {folder} is not fit to hand out. Use a new folder.")


def show_manual(page: str | None) -> None:
    if page:
        print(manual()[page].read_text(encoding="utf-8"), end="")
        return
    for name, path in manual().items():
        title = path.read_text(encoding="utf-8").partition("\n")[0].lstrip("# ")
        print(f"lrlib manual {name:18}{title}")
    print(f"The pages are Markdown files in {path.parent}.")


def home(word: str) -> Path:
    return Path(word).expanduser()


def seconds(word: str) -> float:
    if not (number := float(word)) > 0:
        raise ValueError(word)
    return number


def parser() -> argparse.ArgumentParser:
    whole = argparse.ArgumentParser(
        prog="lrlib",
        description="A course on logistic regression. No notebook is overwritten.",
    )
    commands = whole.add_subparsers(dest="command", required=True)
    where = f"default: this folder if it has lessons, or else {FOLDER}"

    add = commands.add_parser("copy", help="put the lessons in a folder").add_argument
    add("folder", type=home, metavar="DIR")
    add("--no-solutions", action="store_true", help="make a hand-out, with hints only")

    add = commands.add_parser(
        "lab",
        help="do that, and open JupyterLab on lesson 00",
        epilog="Other options, such as --port=9000, go to JupyterLab.",
    ).add_argument
    add("folder", type=home, nargs="?", metavar="DIR", help=where)

    add = commands.add_parser(
        "progress",
        help="show how one learner, or a class, did in the exercises",
        epilog="It is for practice, not exams. See `lrlib manual teaching`.",
    ).add_argument
    add(
        "paths", type=home, nargs="*", metavar="PATH", help=f"files or folders; {where}"
    )
    add("--csv", type=home, metavar="FILE", help="write a row for each exercise")
    add("--view", choices=["learner", "class"], help="default: as the files suggest")
    add("--rerun", action="store_true", help="run them: this runs other people's code")
    limit = "for each notebook under --rerun; default: %(default)s"
    add("--timeout", type=seconds, default=120, metavar="SECONDS", help=limit)

    add = commands.add_parser(
        "manual", help="list its pages, or print one"
    ).add_argument
    add("page", nargs="?", choices=manual())
    return whole


def main(arguments: Sequence[str] | None = None) -> None:
    words, options = list(sys.argv[1:] if arguments is None else arguments), list[str]()
    if words[:1] == ["lab"] and not {"-h", "--help"} & set(words):
        words, options = apart(words)
    given = parser().parse_args(words)
    here = any(Path(lesson.name).exists() for lesson in lessons())
    usual = Path("." if here else FOLDER)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a folder's name may be in any script
        sys.stdout.reconfigure(errors="backslashreplace")
    if given.command == "manual":
        show_manual(given.page)
    elif given.command == "progress":
        from lrlib.teaching.progress import progress  # it imports every exercise

        limit = given.timeout if given.rerun else None
        progress(given.paths or [usual], given.csv, given.view, limit)
    else:
        folder = given.folder or usual
        try:
            copy(folder, solutions=given.command == "lab" or not given.no_solutions)
        except OSError as error:
            sys.exit(f"lrlib: cannot put the lessons in {folder}: {error.strerror}.")
        if given.command == "lab":
            open_lab(folder, options)


def apart(words: list[str]) -> tuple[list[str], list[str]]:
    """Our words, and JupyterLab's: its options, with any values that they take."""
    from jupyterlab.labapp import LabApp

    ours, theirs = list[str](), list[str]()
    for before, word in zip(["", *words], words, strict=False):
        named = before.startswith("-") and "=" not in before
        value = named and before.lstrip("-") not in LabApp.flags
        (theirs if word.startswith("-") or value else ours).append(word)
    return ours, theirs


def open_lab(folder: Path, options: list[str]) -> None:
    from jupyterlab.labapp import LabApp  # slow to import, and `copy` has no need of it

    as_root = [] if "--allow-root" in options else ["--allow-root"]  # as in a container
    sys.stdout.flush()
    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={folder.resolve()}",
            f"--LabApp.default_url=/lab/tree/{lessons()[0].name}",
            *as_root,
            *options,
        ]
    )
