"""The results of `validate` and `evaluate` as text, CSV, JSON and pictures."""

from __future__ import annotations

import json
import math
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from click import style

from kwcat.outputs.plots import plot_curves
from kwcat.outputs.replacing import replacing, writing
from kwcat.outputs.wording import index_reading, index_title, printable

if TYPE_CHECKING:
    from kwcat.validity.validation import Validation

_SCORE_TITLES = {"ami": "AMI", "ari": "ARI", "nmi": "NMI"}


def validation_text(result: Validation) -> str:
    lines = [style(f"{'Index':<29} Count", bold=True)]
    for name, count in result.chosen.items():
        reading = index_reading(name) if count else "undefined in this range"
        edge = "*" if name in result.at_edge else " "
        lines.append(
            f"{name:<10} {index_title(name):<18} {count or '–':>5}{edge} {style(reading, dim=True)}"
        )
    return "\n".join(lines) + "\n\n"


def validation_summary(result: Validation, outputs: Iterable[Path] = ()) -> str:
    (n, d), counts = result.points.shape, result.counts
    headline = "No index chose a count."
    if result.count:
        votes = list(result.chosen.values()).count(result.count)
        by = f"{votes} of {len(result.chosen)} indices" if len(result.chosen) > 1 else "the index"
        headline = f"{result.count} cluster{'s' * (result.count > 1)}, by {by}."
        if 2 * votes < len(result.chosen):
            headline += " They disagree, so look at the curves: --plot curves.png"
    algorithm = "k-means" if result.algorithm == "auto" else result.algorithm
    lines = [
        f"Tried {counts[0]} to {counts[-1]} clusters with {algorithm}, "
        f"on {n:,} points with {d:,} feature{'s' * (d > 1)}.",
        *result.notes,
    ]
    if result.at_edge:
        lines.append(
            f"* At the edge of that range, so the best count may lie outside it: "
            f"{', '.join(result.at_edge)}."
        )
    if outputs:
        lines.append(f"Wrote {', '.join(map(str, outputs))}.")
    return "\n".join([style(headline, bold=True), *map(printable, lines)])


def validation_csv(result: Validation, separator: str = ",") -> str:
    """One row a count and one column an index. An undefined value is an empty cell."""
    rows = [["k", *result.curves]]
    for count in result.counts:
        values = [curve[count] for curve in result.curves.values()]
        rows.append([str(count), *("" if math.isnan(value) else str(value) for value in values)])
    return "".join(separator.join(row) + "\n" for row in rows)


def validation_json(result: Validation) -> str:
    """JSON has no NaN or infinity, so those values are null."""
    curves = {
        name: {count: value if math.isfinite(value) else None for count, value in curve.items()}
        for name, curve in result.curves.items()
    }
    content = {
        "points": len(result.points),
        "features": result.points.shape[1],
        "algorithm": result.algorithm,
        "min_k": result.counts[0],
        "max_k": result.counts[-1],
        "count": result.count,
        "chosen": result.chosen,
        "at_edge": result.at_edge,
        "notes": result.notes,
        "curves": curves,
        "labels": result.labels.tolist() if result.count else None,
    }
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in content.items())
    return "{" + ",\n".join(lines) + "}\n"


def _write_text(render: Callable[[Validation], str], result: Validation, file: BinaryIO) -> None:
    file.write(render(result).encode())


def _write_plot(kind: str, result: Validation, file: BinaryIO) -> None:
    plot_curves(result.curves, result.chosen).savefig(file, format=kind, dpi=150)


VALIDATION_FORMATS = {"text": validation_text, "csv": validation_csv, "json": validation_json}
PLOT_SUFFIXES = (".png", ".svg", ".pdf")
VALIDATION_WRITERS: dict[str, Callable[[Validation, BinaryIO], None]] = {
    ".csv": partial(_write_text, validation_csv),
    ".tsv": partial(_write_text, partial(validation_csv, separator="\t")),
    ".json": partial(_write_text, validation_json),
    **{suffix: partial(_write_plot, suffix[1:]) for suffix in PLOT_SUFFIXES},
}


def save_validation(result: Validation, paths: Iterable[Path]) -> None:
    """Write each path in the format of its suffix. If one cannot be made, none is changed."""
    origins = {path.expanduser(): "" for path in paths}
    with replacing(origins) as files:
        for path, file in zip(origins, files, strict=True):
            with writing(path):
                VALIDATION_WRITERS[path.suffix.lower()](result, file)


def render_scores(scores: Mapping[str, float], facts: Mapping[str, Any], form: str) -> str:
    """The scores of `evaluate`. CSV and JSON also hold the `facts` about what was scored."""
    if form == "text":
        titles = [_SCORE_TITLES.get(name, name.capitalize()) for name in scores]
        return "".join(f"{t:<9}{v:6.3f}\n" for t, v in zip(titles, scores.values(), strict=True))
    content = {**scores, **facts}
    if form == "json":
        return json.dumps(content) + "\n"
    return f"{','.join(content)}\n{','.join(map(str, content.values()))}\n"
