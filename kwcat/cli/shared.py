"""The options that several commands take, and how a result leaves the program."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from kwcat.base.options import (
    ALGORITHM_NAMES,
    DETAILS,
    INDEX_NAMES,
    LLM_BUDGET,
    SIMILARITIES,
    Options,
)
from kwcat.cli.flags import flagged

if TYPE_CHECKING:
    from kwcat.api import Categories

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
READING = ("column", "weight", "split", "sheet", "encoding")


def _together(*options: Decorator) -> Decorator:
    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _choice(flag: str, choices: Iterable[str], help: str) -> Decorator:
    default = getattr(Options, flag.lstrip("-"))
    return click.option(
        flag, type=click.Choice(list(choices), case_sensitive=False), default=default, help=help
    )


sheet_option = click.option("--sheet", metavar="NAME", help="The sheet of a workbook.")
encoding_option = click.option("--encoding", metavar="NAME", help="Such as cp1252.")
format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "csv", "json"], case_sensitive=False),
    default="text",
    help="What to print on standard output.",
)
input_options = _together(
    click.option("--column", metavar="NAME", help="The keyword column, if kwcat should not guess."),
    click.option("--weight", metavar="NAME", help="The volume column, or none."),
    click.option("--split", metavar="SEP", help="What separates several tags in one cell."),
    sheet_option,
    encoding_option,
)
output_options = _together(
    click.option(
        "-o",
        "--output",
        "outputs",
        multiple=True,
        type=click.Path(path_type=Path),
        help="Write a .csv, .tsv, .xlsx, .json or .html file. May be repeated.",
    ),
    format_option,
)
ic_option = click.option(
    "--ic",
    metavar="semcor-add1|semcor|PATH",
    default=Options.ic,
    help="The corpus counts behind Jiang-Conrath.",
)
model_options = _together(
    click.option("--model", metavar="NAME_OR_PATH", help="A sentence model or word-vector file."),
    click.option("--language", metavar="CODE", default="auto", help="Such as en, de or mixed."),
    click.option("--device", metavar="NAME", default=Options.device, help="Such as cpu or cuda."),
    click.option("--cache/--no-cache", default=True, help="Keep vectors and answers for reuse."),
)
similarity_options = _together(
    _choice("--similarity", SIMILARITIES, "How keywords are compared."), ic_option, model_options
)
chat_options = _together(
    click.option("--llm", metavar="MODEL", help="Send keywords to this model at OPENAI_BASE_URL."),
    click.option(
        "--llm-budget",
        type=int,
        metavar="N",
        help=f"Send at most N distinct keywords. By default {LLM_BUDGET:,}.",
    ),
    click.option("--by", metavar="TEXT", help='With --llm, what to group by: "search intent".'),
)
grouping_options = _together(
    click.option("-k", type=int, metavar="N", help="Make exactly N categories."),
    click.option("--min-k", type=int, metavar="N", help="Make at least N categories."),
    click.option("--max-k", type=int, metavar="N", help="Make at most N categories."),
    _choice("--detail", DETAILS, "Half or twice as many categories as normal."),
    _choice("--index", INDEX_NAMES, "What chooses the count."),
    _choice(
        "--algorithm", ("auto", *ALGORITHM_NAMES), "A textbook algorithm in place of the default."
    ),
    click.option("--seed", type=int, default=Options.seed, metavar="N", help="For random steps."),
    click.option("--documents", is_flag=True, help="Group long texts by their KeyBERT keywords."),
)


def take_reading_options(options: dict[str, Any]) -> dict[str, Any]:
    """Remove and return those of a command's options that `read_keywords` takes."""
    return {name: options.pop(name) for name in READING}


def deliver(
    result: "Categories",
    outputs: tuple[Path, ...],
    output_format: str,
    explain: Iterable[str] = (),
    next_tables: tuple[Path, ...] = (),
) -> None:
    """Write the files, then print the result. Only text shares standard output with a summary."""
    from kwcat.outputs.files import save
    from kwcat.outputs.terminal import render_categories, render_explanation, render_summary

    explanations = [render_explanation(result.explain(keyword)) for keyword in explain]
    result = replace(
        result,
        notes=flagged(result.notes),
        table=replace(result.table, notes=flagged(result.table.notes)),
    )
    save((result, outputs), (result.combined() if next_tables else result, next_tables))
    if output_format != "text":
        from kwcat.outputs.tables import for_standard_output, to_csv, to_json

        text = {"csv": to_csv, "json": to_json}[output_format](result)
        click.echo(for_standard_output(text).encode(), nl=False)
    elif not explanations:
        click.echo(render_categories(result, brief=bool(outputs)))
    if next_tables:
        note = f"Wrote the old and new rows together to {', '.join(p.name for p in next_tables)}."
        result = replace(result, notes=(*result.notes, note))
    summary = "\n".join([*explanations, render_summary(result, outputs)])
    click.echo(summary, err=output_format != "text")
