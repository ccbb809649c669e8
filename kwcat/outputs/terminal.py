"""A result as text for a person to read."""

import shutil
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from click import style

from kwcat.outputs.files import written_paths
from kwcat.outputs.wording import (
    NO_PARENT,
    amount,
    by_parent,
    counted,
    headline,
    item_noun,
    one_line,
    printable,
    shown_choices,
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
    blocks = []
    if unplaced := unplaced_rows(result):
        title = style("Not placed", bold=True, fg="yellow")
        blocks.append(f"{title}  {len(unplaced):,}\n{_members(result, unplaced, limit)}")
    used = [category for category in result.categories if category.size]
    shown = used[:MAX_BRIEF] if brief else used
    totals = Counter(result.parents[category.label] for category in used)
    for parent, own in by_parent(result, shown).items():
        if any(totals):
            blocks.append(_parent(parent or NO_PARENT, len(own), totals[parent]))
        blocks += [_category(result, category, limit) for category in own]
    if len(shown) < len(used):
        blocks.append(style(f"… and {counted(len(used) - len(shown), 'more category')}", dim=True))
    return "\n\n".join(blocks) + "\n"


def render_summary(result: Result, outputs: Iterable[Path] = ()) -> str:
    table, noun = result.table, item_noun(result)
    lines = []
    if table.column:
        volumes = f' and volumes from "{table.weight_column}"' if table.weight_column else ""
        lines.append(f'Took {noun}s from "{table.column}"{volumes}.')
    if table.split:
        lines.append(_tag_counts(result))
    if choices := _choices(result):
        lines.append(f"Count by index: {choices}.")
    if weak := int(result.weak.sum()):
        lines.append(f"{counted(weak, 'weak fit')} to review, marked{WEAK_MARK}.")
    lines += [*result.notes, *renamed_column_notes(result)]
    if outputs:
        lines.append(f"Wrote {', '.join(map(str, written_paths(outputs, bool(table.split))))}.")
    elif len(result.keywords) > MAX_LISTED:
        lines.append("For every row, write a file: -o result.xlsx")
    return "\n".join([style(f"{headline(result)}.", bold=True), *map(printable, lines)])


def _tag_counts(result: Result) -> str:
    typed, cleaned = (len(set(tags) - {""}) for tags in (result.keywords, result.canonical))
    merged = f", or {cleaned:,} with their spellings merged" if cleaned < typed else ""
    return f"{counted(typed, 'distinct tag')}{merged}."


def _choices(result: Result) -> str:
    """The count of each index that was tried. Empty if none has one."""
    chosen = shown_choices(result)
    found = ", ".join(f"{index} {count}" for index, count in chosen.items() if count)
    lost = ", ".join(index for index, count in chosen.items() if not count)
    return f"{found}; {lost} found none" if found and lost else found


def _parent(name: str, shown: int, total: int) -> str:
    facts = f"{shown:,} of " * (shown < total) + counted(total, "category")
    return f"{style(f'── {printable(name)} ──', bold=True, fg='magenta')}  {style(facts, dim=True)}"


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
        ("category", f"{explanation.category or 'none'}, with fit {explanation.fit:.2f}"),
        *[("about", ", under ".join(explanation.about))] * bool(explanation.about),
        ("runner-up", explanation.runner_up or "none"),
        *(("" if place else "nearest", text) for place, text in enumerate(neighbours)),
    ]
    if explanation.ancestor:
        rows.append(("WordNet", f"like {explanation.relative}, a kind of {explanation.ancestor}"))
    lines = [printable(f"  {title:9}  {text}") for title, text in rows]
    return "\n".join([style(printable(explanation.keyword), bold=True, fg="cyan"), *lines, ""])
