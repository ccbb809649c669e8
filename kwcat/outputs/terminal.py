"""A result as text for a person to read."""

import shutil
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from click import style

from kwcat.outputs.files import written_paths
from kwcat.outputs.wording import (
    amount,
    counted,
    headline,
    item_noun,
    one_line,
    printable,
    unplaced_rows,
)
from kwcat.result.data import Category, Result
from kwcat.result.explanation import Explanation
from kwcat.result.sheets import renamed_column_notes

MAX_LISTED = 600  # Keywords. A longer list shows only the start of each category.
FIRST_FEW = 12
MAX_BRIEF = 25  # Categories that are shown when the whole result went to a file.
WEAK_MARK = " (?)"


def render_categories(result: Result, *, brief: bool = False) -> str:
    """Each category with its members. `brief` keeps to the largest, and their first members."""
    limit = FIRST_FEW if brief or len(result.keywords) > MAX_LISTED else MAX_LISTED
    used = [category for category in result.categories if category.size]
    shown = used[:MAX_BRIEF] if brief else used
    blocks = [_category(result, category, limit) for category in shown]
    if len(shown) < len(used):
        blocks.append(style(f"… and {counted(len(used) - len(shown), 'more category')}", dim=True))
    if unplaced := unplaced_rows(result):
        members = _members(result, unplaced, limit)
        blocks.append(
            f"{style('Not placed', bold=True, fg='yellow')}  {len(unplaced):,}\n{members}"
        )
    return "\n\n".join(blocks) + "\n"


def render_summary(result: Result, outputs: Iterable[Path] = ()) -> str:
    table, noun = result.table, item_noun(result)
    lines = []
    if table.column:
        volumes = f' and volumes from "{table.weight_column}"' if table.weight_column else ""
        lines.append(f'Took {noun}s from "{table.column}"{volumes}.')
    if any(result.chosen.values()):
        choices = (f"{index} {count or '–'}" for index, count in result.chosen.items())
        lines.append(f"Count by index: {', '.join(choices)}.")
    if weak := int(result.weak.sum()):
        lines.append(f"{counted(weak, 'weak fit')}, marked{WEAK_MARK}.")
    lines += [*result.notes, *renamed_column_notes(result)]
    if outputs:
        lines.append(f"Wrote {', '.join(map(str, written_paths(outputs, bool(table.split))))}.")
    elif len(result.keywords) > MAX_LISTED:
        lines.append("For every row, write a file: -o result.xlsx")
    return "\n".join([style(f"{headline(result)}.", bold=True), *map(printable, lines)])


def _category(result: Result, category: Category, limit: int) -> str:
    facts = counted(category.size, item_noun(result))
    if category.volume is not None:
        facts += f", volume {amount(category.volume)}"
    title = style(printable(category.name), bold=True, fg="cyan")
    members = _members(result, category.members.tolist(), 3 if result.options.documents else limit)
    return f"{title}  {style(facts, dim=True)}\n{members}"


def _members(result: Result, places: Sequence[int], limit: int) -> str:
    """Repeats are shown once, and no keyword is broken across lines."""
    width = min(shutil.get_terminal_size().columns, 110)
    repeats = Counter((result.keywords[place], bool(result.weak[place])) for place in places)
    shown = list(repeats.items())[:limit]
    items = [
        (one_line(keyword, width - 12) if result.options.documents else printable(keyword))
        + (f" ×{times:,}" if times > 1 else "")
        + (WEAK_MARK if weak else "")
        for (keyword, weak), times in shown
    ]
    if rest := len(places) - sum(times for _, times in shown):
        items.append(f"… {rest:,} more")
    lines = [f"  {items[0]}"]
    for item in items[1:]:
        if len(lines[-1]) + len(item) + 3 < width:
            lines[-1] += f" · {item}"
        else:
            lines.append(f"  {item}")
    return "\n".join(lines)


def render_explanation(explanation: Explanation) -> str:
    neighbours = [
        f"{near.keyword} ({near.similarity:.2f}, in {near.category})"
        for near in explanation.neighbours
    ]
    rows = [
        ("category", f"{explanation.category}, with fit {explanation.fit:.2f}"),
        ("runner-up", explanation.runner_up or "none"),
        *(("" if place else "nearest", text) for place, text in enumerate(neighbours)),
    ]
    if explanation.ancestor:
        rows.append(("WordNet", f"like {explanation.relative}, a kind of {explanation.ancestor}"))
    lines = [printable(f"  {title:9}  {text}") for title, text in rows]
    return "\n".join([style(printable(explanation.keyword), bold=True, fg="cyan"), *lines, ""])
