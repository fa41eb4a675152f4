"""Fit a table, and gather what there is to say about the fit."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from lrlib.analysis.errors import SeparationError, TableError, find
from lrlib.analysis.estimate import Estimate
from lrlib.analysis.findings import Finding
from lrlib.analysis.report import probes, review
from lrlib.analysis.report.outcome import Outcome
from lrlib.analysis.report.page import Report
from lrlib.analysis.report.selection import Selection
from lrlib.analysis.tables.options import several
from lrlib.analysis.tables.reading import Reading
from lrlib.analysis.validation import Validation


def analyze(
    table_or_path: Any,
    target: str,
    positive: Any = None,
    features: Iterable[str] | None = None,
    categorical: Iterable[str] = (),
    weights: str | bool | None = None,
    trials: str | bool | None = None,
    reference: Mapping[str, Any] | None = None,
    **options: Any,
) -> Report:
    """Fit `target` from a DataFrame's or a file's other columns, and report on it.

    `positive` names one class to set against the rest, or is a rule such as ">=6".
    `features` lists the columns to use, and `categorical` those whose numbers are only
    codes. `weights` is a column of counts, and `trials` one of which the target counts
    the successes. `reference` maps a column to the level that others are compared with.
    Other options are those of `read_table`. Long work prints its progress.
    """
    say, name = partial(print, flush=True), ""
    size = len(table_or_path) if isinstance(table_or_path, bytes | memoryview) else 0
    if isinstance(table_or_path, str | Path):
        path = Path(table_or_path).expanduser()
        name, size = path.name, path.stat().st_size
    if size > 2_000_000:
        say(f"Reading {size / 1e6:.0f} MB")
    reading = Reading(table_or_path, options | {"categorical": several(categorical)})
    features = None if features is None else several(features)
    asked = {"target": target, "positive": positive, "features": features}
    asked |= {"weights": weights, "trials": trials, "reference": reference}
    return report_on(reading, name, say, **asked)


def choose(reading: Reading, asked: Mapping[str, Any]) -> Selection:
    """The rows and columns to fit, once every question about the table is answered."""
    table, get = reading.table, asked.get
    if table.empty or table.shape[1] < 2:
        cause = f"The table has {len(table)} rows and {table.shape[1]} columns. A fit "
        cause += "needs rows, a target and another column."
        raise TableError(cause, option="separator" if len(table) else "")
    guess = "encoding" * any(note.kind == "encoding" for note in reading.notes)
    column = partial(find, names=table.columns, kind="column", option=guess)
    target = column(asked["target"])
    counts, trials = (get(role) and column(get(role)) for role in ("weights", "trials"))
    roles = [name for name in (target, counts, trials) if name]
    features = list(dict.fromkeys(map(column, several(get("features")))))
    if not isinstance(get("reference"), Mapping | None):
        raise TableError("A reference is given as {column: level}.")
    bases = {column(name): level for name, level in (get("reference") or {}).items()}
    for name in {*roles} & {*features}:
        raise TableError(f"{name!r} is the target or a count, so cannot be a feature.")
    reading.check_summaries(table[target].notna().to_numpy())
    for name in filter(reading.doubts.get, roles):
        raise reading.doubts[name]
    if trials is None and get("positive") is None:
        probes.ask_about_trials(table, target)
    if table[target].dtype.kind in "iuf" and str(get("positive")).strip()[:1] in "<>≤≥":
        probes.ask_about_rule(table[target], reading.options)
    sizes = [table[name] if name else None for name in (counts, trials)]
    outcome = Outcome(table[target], get("positive"), bases.get(target), *sizes)
    if counts is None and not trials:
        probes.ask_about_counts(table, target, features)
    outcome.check()
    named = None if get("features") is None else features
    return Selection(reading, outcome, roles, named, bases)


def report_on(
    reading: Reading, file: str, progress: Callable[[str], None], **asked: Any
) -> Report:
    """The work of `analyze`, on a table that has been read."""
    if slow := reading.table.size > 500_000:
        progress("Choosing rows and columns")
    X, y = (chosen := choose(reading, asked)).X, chosen.y
    slow |= X.size * X.shape[1] * (len(chosen.classes) - 1) ** 2 > 2e7
    say = progress if slow else lambda _: None
    say(f"Fitting {X.shape[1]:,} terms to {len(y):,} rows")
    names = [*map(str, chosen.terms)]
    estimate = partial(Estimate, X, y, names, weights=chosen.weights)
    sided = list(review.one_sided(chosen))
    try:
        fit, separating = estimate(firth=bool(sided)), []
    except SeparationError as error:
        fit, separating = estimate(firth=True), error.columns
    found = list(review.about_columns(chosen, sided))
    found += [Finding("separation", levels=sided, columns=separating)] * fit.firth
    found += probes.lone_rows(chosen, fit)
    tried = Validation(fit, groups := probes.copies(chosen), say)
    found += [*review.about_rows(chosen, groups, tried), *review.guesses(chosen)]
    given = {k: v for k, v in (asked | reading.options).items() if several(v)}
    return Report(chosen, fit, tried, found, file, given)
