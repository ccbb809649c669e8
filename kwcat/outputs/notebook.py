"""A result as a short table, for a notebook, the Python prompt or a page without JavaScript."""

from dataclasses import astuple, dataclass

from kwcat.outputs.templates import render_template
from kwcat.outputs.wording import (
    NO_PARENT,
    amount,
    by_parent,
    headline,
    item_noun,
    one_line,
    unplaced_rows,
)
from kwcat.result.data import Result

MAX_CATEGORIES = 30
MAX_MEMBERS = 8


@dataclass(frozen=True)
class Line:
    parent: str  # Only on the first line under it.
    name: str
    size: str
    volume: str
    members: str


def html_table(result: Result, limit: int = MAX_CATEGORIES) -> str:
    return render_template(
        "table.html",
        headline=headline(result),
        noun=item_noun(result),
        has_volumes=result.weights is not None,
        has_parents=any(result.parents),
        lines=_lines(result, limit, width=130),
    )


def text_table(result: Result) -> str:
    lines = [astuple(line) for line in _lines(result, MAX_CATEGORIES // 2, width=55)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    rows = (
        "".join(
            f"  {cell:{side}{width}}"
            for cell, side, width in zip(line, "<<>><", widths, strict=True)
            if width
        )
        for line in lines
    )
    return "\n".join([f"<Categories: {headline(result)}>", *map(str.rstrip, rows)])


def _lines(result: Result, limit: int, width: int) -> list[Line]:
    lines = []
    if unplaced := unplaced_rows(result):
        members = _first_members(result, unplaced, width)
        lines.append(Line("", "(not placed)", f"{len(unplaced):,}", "", members))
    used = [category for category in result.categories if category.size]
    for parent, own in by_parent(result, used[:limit]).items():
        heading = one_line(parent or NO_PARENT, 30) if any(result.parents) else ""
        lines += [
            Line(
                heading if category is own[0] else "",
                one_line(category.name, 40),
                f"{category.size:,}",
                "" if category.volume is None else amount(category.volume),
                _first_members(result, category.members.tolist(), width),
            )
            for category in own
        ]
    if rest := used[limit:]:
        size = sum(category.size for category in rest)
        lines.append(Line("", f"… {len(rest):,} more", f"{size:,}", "", ""))
    return lines


def _first_members(result: Result, places: list[int], width: int) -> str:
    distinct = list(dict.fromkeys(result.keywords[place] for place in places))
    shown = [one_line(keyword, width) for keyword in distinct[:MAX_MEMBERS]]
    while len(" · ".join(shown)) > width:
        shown.pop()
    return " · ".join(shown) + (" · …" if len(shown) < len(distinct) else "")
