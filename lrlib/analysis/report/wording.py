"""Findings in words, from sentences.toml."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from string import Formatter
from typing import Any

import numpy as np

from lrlib.analysis.errors import offers
from lrlib.analysis.findings import Finding
from lrlib.analysis.text import listed

type Controls = (
    Mapping[str, str] | None
)  # the control on screen that stands for an argument
WORDS = tomllib.loads(Path(__file__).with_name("sentences.toml").read_text("utf-8"))
TITLES = {kind: title for kind, (title, _) in WORDS["warnings"].items()}
SENTENCES = {k: text for k, (_, text) in WORDS["warnings"].items()} | WORDS["others"]


class Writer(Formatter):
    def format_field(self, value: Any, spec: str) -> str:
        if spec.startswith("?"):
            return spec[1:] if value else ""
        if spec == ";":
            more = [f"and {len(value) - 6} more"] * (len(value) > 6)
            return "; ".join([*map(sentence, value[:6]), *more])
        if spec == "rows":
            many = f"{len(value):,} rows ({listed(value)})"
            return many if value[1:] else f"row {listed(value)}"
        if isinstance(value, Finding):
            return sentence(value)
        return listed(value) if isinstance(value, list) else format(value, spec)


def sentence(finding: Finding, controls: Controls = None) -> str:
    use = partial(re.sub, r"{use:(\w+)}", lambda found: means(found[1], controls))
    return Writer().format(use(SENTENCES[finding.kind]), **vars(finding))


def means(argument: str, controls: Controls) -> str:
    return f"“{controls[argument]}”" if controls else f"{argument}="


def advice(finding: Finding, controls: Controls = None) -> str:
    """The sentence, and how to choose otherwise. On screen, that is a button."""
    ways = [] if controls else offers(finding.choices)
    return " ".join([sentence(finding, controls), *ways])


def titled(finding: Finding) -> str:
    return f"{TITLES[finding.kind]}: {advice(finding)}"


def figure(value: float) -> str:
    """Three significant digits, with no exponent at everyday sizes."""
    return f"{value:,.0f}" if 999.5 <= abs(value) < 1e7 else f"{value:#.3g}".rstrip(".")


def ratio(coefficient: float) -> str:
    """An odds ratio, with enough digits to tell it from 1."""
    if abs(coefficient) > 27.7:
        return "over 1e+12" if coefficient > 0 else "under 1e-12"
    if 0 < abs(coefficient) < 0.05:
        decimals = min(1 - int(np.floor(np.log10(abs(coefficient)))), 10)
        return f"{np.exp(coefficient):.{decimals}f}"
    return figure(np.exp(coefficient))


def headline(f: Finding) -> str:
    if f.kind in SENTENCES:
        return sentence(f)
    rows = f"higher by {f.step:,.10g}" if f.step else "1 rather than 0"
    if f.term.level is not None:
        rows = f"{f.term.level!r} rather than {f.term.reference!r}"
    others = ", and the other columns are the same" * f.adjusted
    doubt = " That includes 1, so there may be no link." * f.unsure
    middle, low, high = map(ratio, f.logs)
    return (
        f"In rows where {f.term.column!r} is {rows}{others}, the odds that "
        f"{f.target!r} is {f.classes[0]!r} rather than {f.classes[1]!r} are "
        f"multiplied by {middle} (95% interval {low} to {high}).{doubt} These are "
        "odds, not probabilities, and a link need not be a cause."
    )


def summary(report: Any, controls: Controls = None) -> str:
    unit = "rows" if sum(report.counts) == report.n_rows else "examples"
    pairs = zip(report.classes, report.counts, strict=True)
    base, *rest = (f"{name!r} ({count:,} {unit})" for name, count in pairs)
    if rest[1:]:
        return f"A softmax fit compares each of {', '.join(rest)} with {base}."
    how = means("positive", controls) + repr(report.classes[0]) * (not controls)
    guess = f" That is a guess, from sort order alone. To turn it round, use {how}."
    return f"The positive class is {rest[0]}, against {base}.{guess * report.guessed}"


def intervals(report: Any) -> str:
    how = "by profile likelihood" if report.firth else "Wald's"
    if "profiled" in (table := report.coefficients):
        terms = listed(table.index[table["profiled"]].tolist()) or "no term"
        how += f" for {terms}, and Wald's for the rest"
    return f"Intervals and p-values are {how}."


def columns(report: Any, controls: Controls = None) -> Iterator[tuple[str, str, str]]:
    """Each column's name, how it was read, and its values."""
    for name, (low, middle, high) in report.model.spans.items():
        values = f"from {low:,.6g} to {high:,.6g}, median {middle:,.6g}"
        ones, total = report.model.ones.get(name), sum(report.counts)
        values = f"1 ({ones:,}), 0 ({total - ones:,})" if ones else values
        yield name, "an amount", values
    for name, levels in report.model.levels.items():
        first, *rest = (f"{level} ({count:,})" for level, count in levels.items())
        yield name, "categories", f"{', '.join(rest)}; against the reference, {first}"
    for name, why in report.omitted.items():
        yield name, "left out", sentence(why, controls)
