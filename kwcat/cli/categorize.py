"""kwcat categorize"""

from pathlib import Path
from typing import Any

import click

import kwcat
from kwcat.cli import shared


@click.command()
@click.argument("file")
@shared.input_options
@shared.output_options
@click.option(
    "--explain",
    multiple=True,
    metavar="KEYWORD",
    help="Say why it is where it is. May be repeated.",
)
@shared.grouping_options
@shared.similarity_options
@shared.chat_options
def categorize(
    file: str,
    outputs: tuple[Path, ...],
    output_format: str,
    explain: tuple[str, ...],
    **options: Any,
) -> None:
    """Group the keywords of FILE into named categories.

    FILE is a list, table or workbook, or - for standard input.

    \b
      kwcat categorize tags.txt
      kwcat categorize export.csv -o out.xlsx -o report.html
    """
    from kwcat.outputs.files import check_outputs

    check_outputs(outputs, [file])
    reading = shared.take_reading_options(options)
    table = kwcat.read_keywords(file, documents=options["documents"], **reading)
    if table.split:
        check_outputs(outputs, [file], split=True)
    shared.deliver(kwcat.categorize(table, **options), outputs, output_format, explain)
