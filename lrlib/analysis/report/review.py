"""Look over a finished fit for what its reader should know."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import chi2, chi2_contingency

from lrlib.analysis.findings import Finding
from lrlib.analysis.report.levels import gist
from lrlib.analysis.report.screening import looks_like_a_code, tally
from lrlib.analysis.report.selection import Selection
from lrlib.analysis.tables.numbers import is_whole
from lrlib.analysis.validation import Validation
from lrlib.core.arrays import Array


def one_sided(chosen: Selection) -> Iterator[Finding]:
    """Levels, and all but one end of a scale, in which some class never occurs."""
    y, w, totals = chosen.y, chosen.weights, chosen.counts
    for name in chosen.inflation:
        if (x := chosen.table[name]).dtype == "category":
            levels = [f"{name}={level}" for level in x.cat.categories]
            counts = tally(x.cat.codes, y, w)
        else:
            levels = [f"{name} > {x.min():g}", f"{name} < {x.max():g}"]
            counts = [tally(x != end, y, w)[1] for end in (x.min(), x.max())]
        for level, row in zip(levels, counts, strict=True):
            if not row.all():
                k, n = row.argmax(), int(row.sum())
                luck = (totals[k] / totals.sum()) ** n
                leak = row[k] == n >= max(20, totals[k] / 2) and luck < 1e-6
                kind, k = ("one_sided_leak", k) if leak else ("one_sided", row.argmin())
                label = chosen.classes[k]
                yield Finding(kind, column=name, level=level, rows=n, label=label)


def about_columns(chosen: Selection, sided: list[Finding]) -> Iterator[Finding]:
    leaks = {"perfect": "leak_left_out", "telling_gaps": "leaky_gaps"}
    table, lost = chosen.reading.table, dict[str, Finding]()
    for name, why in chosen.left_out.items():
        nested = name not in table and why.terms > 1
        if why.kind in leaks:
            yield Finding(leaks[why.kind], column=name)
        elif chosen.asked or nested or why.kind == "made_constant":
            lost.setdefault(getattr(why, "column", name), why)
        elif why.kind == "named_id" and table[name].dropna().duplicated().mean() > 0.1:
            yield Finding("repeated_ids", column=name)
    for name, why in lost.items():
        yield Finding("lost", column=name, why=why, partly=name not in chosen.left_out)
    for name, share in chosen.leaks.items():
        if name not in chosen.left_out:
            yield Finding("leak", column=name, mistakes=share)
    by_column = {f.column: f for f in sided if f.kind == "one_sided_leak"}
    yield from (f for name, f in by_column.items() if name not in chosen.leaks)
    if high := {name: v for name, v in chosen.inflation.items() if v > 10}:
        yield Finding("collinearity", columns=[*high], wider=max(high.values()) ** 0.5)
    for name, level in chosen.references.items():
        sizes = np.bincount((x := chosen.table[name].cat).codes, chosen.weights)
        if (n := int(sizes[0])) < min(10, sizes.max() / 10):
            common = x.categories[int(sizes.argmax())]
            way = {f"compare {name!r} with {common!r}": {"reference": {name: common}}}
            yield Finding("rare_reference", way, column=name, level=level, rows=n)


def about_rows(chosen: Selection, groups: Any, tried: Validation) -> Iterator[Finding]:
    counts, n, index = chosen.counts, len(chosen.terms), chosen.table.index
    if (least := counts.min()) < 10 * n:
        rarest = chosen.classes[counts.argmin()]
        yield Finding("few_events", label=rarest, rows=least, terms=n, many=n > 1)
    if groups is not None and (again := pd.Index(groups).duplicated()).mean() >= 0.01:
        kind = "copies" if again.mean() > 0.05 else "few_copies"
        yield Finding(kind, rows=index[again].tolist())
    for name, gaps in chosen.gaps.items():
        table = tally(gaps, chosen.outcome.y, chosen.outcome.weights)
        rest, there = (table / table.sum(axis=1, keepdims=True))[:, ::-1]
        k = np.abs(there - rest).round(9).argmax()  # of two, the positive class
        chance = chi2_contingency(table).pvalue * len(chosen.gaps)
        if chance < 0.01 and abs(there[k] - rest[k]) > 0.1 and name in chosen.dropped:
            label, shares = chosen.classes[-1 - k], (there[k], rest[k])
            yield Finding("uneven_gaps", column=name, label=label, shares=shares)
    if (lost := sum(chosen.dropped.values())) > index.nunique() / 9:
        worst = max(chosen.dropped, key=chosen.dropped.__getitem__)
        yield Finding("many_gaps", column=worst, share=lost / (lost + index.nunique()))
    if tried.gain() < 2:
        wild, auc = tried.losses > 10, tried.performance.model["AUC"]
        if spoilt := 0 < wild.sum() <= 3 and tried.gain(~wild) >= 2:
            yield Finding("wild_rows", rows=index[tried.rows[wild]].tolist())
        if least < 100 and auc - 0.5 > 3 * np.sqrt(np.sum(1 / counts) / 12):
            yield Finding("few_rows", auc=auc)
        elif not spoilt:
            yield Finding("no_gain")


def guesses(chosen: Selection) -> Iterator[Finding]:
    """How columns were read, where the reader might have meant something else."""
    table, used = chosen.reading.table, [chosen.outcome.name, *chosen.table]
    yield from (
        f for f in chosen.reading.notes if vars(f).get("column", used[0]) in used
    )
    for name in used:
        x = table[name].dropna()
        way = {f"read {name!r} as categories": {"categorical": [name]}}
        if x.dtype == "category" and len({*map(gist, x.unique())}) < x.nunique():
            yield Finding("merged", column=name)
        elif name in chosen.inflation and name not in chosen.references and is_whole(x):
            if 2 < x.nunique() <= 6:
                yield Finding("few_values", way, column=name)
            elif looks_like_a_code(x.to_numpy(float), name in table.columns[:2]):
                yield Finding("code", way, column=name)
    if chosen.unlisted:
        yield Finding("unlisted", columns=chosen.unlisted)


def step_of(x: Array) -> float | None:
    """A round step by which rows really differ, or None for a column of 0 and 1."""
    if np.isin(x, (0, 1)).all():
        return None
    spread = min(np.ptp(np.quantile(x, [0.1, 0.9])) / 2 or np.inf, x.std())
    return float(max(10 ** np.floor(np.log10(spread)), is_whole(x)))


def headline(chosen: Selection, table: pd.DataFrame, steps: list[Any]) -> Finding:
    """The clearest coefficient, if it can be read alone and is more than luck."""
    table = table[np.arange(len(table)) % (len(steps) + 1) > 0]
    best = int(np.lexsort([-table["z"].abs(), table["p_value"]])[0])
    (k, j), row = divmod(best, len(steps)), table.iloc[best]
    term, X = chosen.terms[j], chosen.X[:: len(chosen.X) // 2000 + 1].T
    together = chi2.sf(np.sum(table["z"] ** 2), len(table)) < 0.005
    if len(table) > 1 and row["p_value"] * len(table) > 0.05 and not together:
        return Finding("no_headline", term=str(term), p=row["p_value"], n=len(table))
    amounts = [i for i in range(len(steps)) if steps[i] and steps[j] and i != j]
    tied = [i for i in amounts if follows(X[i], X[j]) or follows(X[j], X[i])]
    if tied or (steps[j] and chosen.inflation[term.column] > 10):
        others = [chosen.terms[i].column for i in tied]
        return Finding("tied_headline", column=term.column, others=others)
    return Finding(
        "headline",
        target=chosen.outcome.name,
        classes=(chosen.classes[k + 1], chosen.classes[0]),
        term=term,
        step=steps[j],
        logs=[(steps[j] or 1) * row[c] for c in ("coef", "ci_low", "ci_high")],
        adjusted=len(chosen.inflation) > 1,
        unsure=bool(row["p_value"] > 0.05),
    )


def follows(x: Array, other: Array) -> bool:
    """Whether the other column is a smooth curve in x, as age² is in age."""
    powers = np.vander((x - x.mean()) / (x.std() or 1), 4)
    left = other - powers @ np.linalg.lstsq(powers, other)[0]
    return len(np.unique(x)) > 4 and bool(left.var() < 0.002 * other.var())
