"""kwcat evaluate"""

from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

import kwcat
from kwcat.base.errors import KwcatError
from kwcat.cli import shared

if TYPE_CHECKING:
    from kwcat.inputs.cells import Table


@click.command()
@click.argument("file")
@click.option("--labels", required=True, metavar="COLUMN", help="The column of known labels.")
@click.option("--predicted", metavar="COLUMN", help="The column to score, if not `category`.")
@click.option("--column", metavar="NAME", help="The keywords to categorize, if not guessed.")
@shared.sheet_option
@shared.encoding_option
@shared.format_option
@shared.grouping_options
@shared.similarity_options
def evaluate(
    file: str,
    labels: str,
    predicted: str | None,
    column: str | None,
    sheet: str | None,
    encoding: str | None,
    output_format: str,
    **options: Any,
) -> None:
    """Compare a grouping with known labels: AMI, ARI, NMI, purity and accuracy.

    It scores the `category` column of FILE. If there is none, or an option says how to group,
    it categorizes the keywords first.

    \b
      kwcat evaluate result.csv --labels aisle
      kwcat evaluate products.tsv --labels aisle --algorithm kmeans -k 20
    """
    from kwcat.inputs.columns import find_keyword_column
    from kwcat.inputs.files import read_table
    from kwcat.outputs.scores import render_scores
    from kwcat.outputs.wording import printable

    names = [name for name in (labels, predicted, column) if name]
    table = read_table(file, sheet=sheet, encoding=encoding, names=names)
    known = table.find_column(labels, "--labels")
    true = table.texts(known)
    if not any(true):
        raise KwcatError(f"{table.source} has no labels in {table.header[known]!r}.")
    scored = _scored_column(table, known, predicted, options)
    if scored is None:
        place = find_keyword_column(table, column, exclude=[known], documents=options["documents"])
        if place == known:
            raise KwcatError(f"{table.header[known]!r} cannot be both the labels and the keywords.")
        result = kwcat.categorize(table.texts(place), **options)
        groups = [result.names[label] or "" for label in result.labels]
        what = f"Categorized {table.header[place]!r} and scored that"
    else:
        groups, what = table.texts(scored), f"Scored {table.header[scored]!r}"

    used = [group for label, group in zip(true, groups, strict=True) if label]
    facts = {
        "items": len(used),
        "classes": len(set(true) - {""}),
        "groups": len(set(used) - {""}),
        "unlabelled": true.count(""),
        "unplaced": used.count(""),
    }
    click.echo(render_scores(kwcat.evaluate(true, groups), facts, output_format), nl=False)
    counts = ", ".join(f"{name} {count:,}" for name, count in facts.items() if count)
    summary = f"{what} against {table.header[known]!r}: {counts}."
    click.echo(printable(summary), err=output_format != "text")


def _scored_column(
    table: "Table", known: int, predicted: str | None, options: dict[str, Any]
) -> int | None:
    """The column that holds the grouping, or None if one is to be made."""
    source = click.get_current_context().get_parameter_source
    regroup = any(source(name) is ParameterSource.COMMANDLINE for name in options)
    if predicted is None:
        places = [i for i, name in enumerate(table.header) if name.lower() == "category"]
        return next((place for place in places if place != known and not regroup), None)
    if regroup:
        raise KwcatError("--predicted scores a column as it is, so it takes no grouping options.")
    return table.find_column(predicted, "--predicted")
