"""kwcat assign"""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

import kwcat
from kwcat.cli import shared
from kwcat.cli.flags import as_flags, flagged

# By argument of `load`, the option that gives it.
TABLE_OPTIONS = {
    "column": "keyword_column",
    "category_column": "category_column",
    "split": "table_split",
    "sheet": "table_sheet",
    "encoding": "table_encoding",
}


@click.command()
@click.argument("file")
@click.option("--categories", required=True, metavar="TABLE", help="The categories to sort into.")
@click.option("--grow", is_flag=True, help="Make new categories of the keywords that fit nowhere.")
@click.option(
    "--threshold",
    type=float,
    metavar="FIT",
    help="The least fit to be placed; 0 places all. By default it follows from TABLE.",
)
@click.option(
    "--next-table",
    "next_tables",
    multiple=True,
    type=click.Path(path_type=Path),
    help="Write the rows of TABLE and the new ones together: the next TABLE, or its .html report.",
)
@click.option("--keyword-column", metavar="NAME", help="TABLE's column of keywords.")
@click.option("--category-column", metavar="NAME", help="TABLE's column of categories.")
@click.option("--table-split", metavar="SEP", help="What separates examples in a cell of TABLE.")
@click.option("--table-sheet", metavar="NAME", help="The sheet, if TABLE is a workbook.")
@click.option("--table-encoding", metavar="NAME", help="TABLE's encoding, such as cp1252.")
@click.option("--independent", is_flag=True, help="Place each keyword as if it came alone.")
@click.option("--documents", is_flag=True, help="FILE and TABLE hold long texts.")
@shared.input_options
@shared.output_options
@shared.similarity_options
@shared.chat_options
def assign(
    file: str,
    categories: str,
    outputs: tuple[Path, ...],
    next_tables: tuple[Path, ...],
    output_format: str,
    **options: Any,
) -> None:
    """Sort the keywords of FILE into existing categories.

    TABLE is any table with a keyword and a category column, such as a corrected result of
    `kwcat categorize`, or just a list of category names.

    \b
      kwcat assign new.csv --categories corrected.xlsx
      kwcat assign new.csv --categories week1.xlsx --grow --next-table week2.xlsx
    """
    from kwcat.outputs.files import check_outputs, written_paths

    if file == categories == "-":
        raise kwcat.KwcatError("Only one of FILE and --categories can be standard input.")
    check_outputs([*outputs, *next_tables], [file, categories])
    given = {name: options.pop(own) for name, own in TABLE_OPTIONS.items()}
    try:
        earlier = kwcat.load(categories, documents=options["documents"], **given)
    except kwcat.KwcatError as error:
        raise kwcat.KwcatError(as_flags(str(error), assign, TABLE_OPTIONS)) from error
    notes = flagged(earlier.notes, TABLE_OPTIONS)
    earlier = replace(earlier, notes=notes, table=replace(earlier.table, notes=notes))
    reading = shared.take_reading_options(options)
    table = kwcat.read_keywords(file, documents=options["documents"], **reading)
    check_outputs([*written_paths(outputs, bool(table.split)), *next_tables], [file, categories])
    shared.deliver(earlier.assign(table, **options), outputs, output_format, (), next_tables)
