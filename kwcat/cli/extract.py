"""kwcat extract"""

from pathlib import Path
from typing import Any

import click

import kwcat
from kwcat.base.options import DIVERSITY, PHRASE_WORDS, TOP_KEYWORDS
from kwcat.cli import shared


@click.command(context_settings={"show_default": True})
@click.argument("file")
@click.option("--column", metavar="NAME", help="The text column, if kwcat should not guess.")
@shared.sheet_option
@shared.encoding_option
@click.option("--top", default=TOP_KEYWORDS, metavar="N", help="Keywords for each document.")
@click.option("--max-words", default=PHRASE_WORDS, metavar="N", help="Words in a keyword.")
@click.option("--diversity", default=DIVERSITY, help="From 0 to 1, how much keywords differ.")
@click.option(
    "-o",
    "--output",
    "outputs",
    multiple=True,
    type=click.Path(path_type=Path),
    help="Write a .csv, .tsv or .json file. May be repeated.",
)
@shared.format_option
@shared.model_options
@click.option("--documents", is_flag=True, hidden=True, expose_value=False)  # As for categorize.
def extract(file: str, outputs: tuple[Path, ...], output_format: str, **options: Any) -> None:
    """Find the keywords of each document in FILE, with KeyBERT.

    FILE is a table, a text file with one document a line, a folder of text files, or - for
    standard input.

    \b
      kwcat extract articles/
      kwcat extract tickets.csv --column body --top 3 -o keywords.csv
    """
    from kwcat.outputs.extracted import FILE_ENCODINGS, FORMATS, extraction_summary, save_extracted
    from kwcat.outputs.files import check_outputs

    check_outputs(outputs, [file], suffixes=FILE_ENCODINGS)
    reading = {name: options.pop(name) for name in ("column", "sheet", "encoding")}
    table = kwcat.read_keywords(file, documents=True, **reading)
    found = kwcat.extract_keywords(table, **options)
    save_extracted(table, found, outputs)
    if output_format != "text":
        click.echo(FORMATS[output_format](table, found).encode(errors="replace"), nl=False)
    elif not outputs:
        click.echo(FORMATS["text"](table, found), nl=False)
    click.echo(extraction_summary(table, found, outputs), err=output_format != "text")
