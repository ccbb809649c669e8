"""kwcat validate"""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

import kwcat
from kwcat.base.errors import import_extra
from kwcat.base.options import ALGORITHM_NAMES, POINT_INDEX_NAMES
from kwcat.cli.flags import flagged
from kwcat.cli.shared import encoding_option, format_option, sheet_option


def _choice(*choices: str) -> click.Choice:
    return click.Choice(choices, case_sensitive=False)


@click.command()
@click.argument("points")
@click.option(
    "--ignore", multiple=True, metavar="COLUMN", help="Leave a column out. May be repeated."
)
@click.option("--keep", multiple=True, metavar="COLUMN", help="Use one named like a label or id.")
@sheet_option
@encoding_option
@click.option("--scale", type=_choice("none", "minmax", "standard"), help="Rescale each feature.")
@click.option("--min-k", type=int, metavar="N", help="The fewest clusters to try (2).")
@click.option("--max-k", type=int, metavar="N", help="The most to try (the root of the row count).")
@click.option("--algorithm", type=_choice("auto", *ALGORITHM_NAMES), help="auto is a fast k-means.")
@click.option(
    "--index",
    multiple=True,
    type=_choice("auto", *POINT_INDEX_NAMES, "csai"),
    help="May be repeated. auto is all but csai.",
)
@click.option("--knee", type=_choice("second-difference", "l-method"), help="How to find a bend.")
@click.option("--seed", type=int, metavar="N", help="For random steps.")
@click.option("--swaps", type=int, metavar="N", help="Random Swap's trials at each count.")
@click.option("--sample", type=int, metavar="N", help="The most points that sc and dunn compare.")
@click.option(
    "-o",
    "--output",
    "--plot",
    "outputs",
    multiple=True,
    type=click.Path(path_type=Path),
    help="Write the curves as .csv, .tsv or .json, or plot them as .png, .svg or .pdf.",
)
@format_option
def validate(points: str, outputs: tuple[Path, ...], output_format: str, **options: Any) -> None:
    """Find how many clusters numeric data has, by each index.

    POINTS has one point a row: a table, a workbook or numbers between spaces, or - for standard
    input. Columns of text, labels and ids are left out.

    \b
      kwcat validate points.csv
      kwcat validate wine.csv --scale minmax --algorithm ward --plot curves.png
    """
    from kwcat.inputs.points import read_points
    from kwcat.outputs import scores
    from kwcat.outputs.files import check_outputs

    check_outputs(outputs, [points], suffixes=scores.VALIDATION_WRITERS)
    if any(path.suffix.lower() in scores.PLOT_SUFFIXES for path in outputs):
        import_extra("matplotlib", "plots", "Plotting")
    reading = {name: options.pop(name) for name in ("ignore", "keep", "sheet", "encoding")}
    data, notes = read_points(points, **reading)
    result = kwcat.validate(data, **{k: value for k, value in options.items() if value is not None})
    result = replace(result, notes=flagged([*notes, *result.notes]))
    scores.save_validation(result, outputs)
    click.echo(scores.VALIDATION_FORMATS[output_format](result), nl=False)
    click.echo(scores.validation_summary(result, outputs), err=output_format != "text")
