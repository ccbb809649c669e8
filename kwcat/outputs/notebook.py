"""A result as a short table, for a notebook, the Python prompt or a page without JavaScript."""

from dataclasses import dataclass

from kwcat.outputs.templates import render_template
from kwcat.outputs.wording import amount, headline, item_noun, one_line, unplaced_rows
from kwcat.result.data import Result

MAX_CATEGORIES = 30
MAX_MEMBERS = 8


@dataclass(frozen=True)
class Line:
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
        lines=_lines(result, limit, width=130),
    )


def text_table(result: Result) -> str:
    lines = _lines(result, MAX_CATEGORIES // 2, width=55)
    name, size, volume = (
        max((len(getattr(line, column)) for line in lines), default=0)
        for column in ("name", "size", "volume")
    )
    rows = (
        f"  {line.name:<{name}}  {line.size:>{size}}  "
        + (f"{line.volume:>{volume}}  " if volume else "")
        + line.members
        for line in lines
    )
    return "\n".join([f"<Categories: {headline(result)}>", *map(str.rstrip, rows)])


def _lines(result: Result, limit: int, width: int) -> list[Line]:
    used = [category for category in result.categories if category.size]
    lines = [
        Line(
            one_line(category.name, 40),
            f"{category.size:,}",
            "" if category.volume is None else amount(category.volume),
            _first_members(result, category.members.tolist(), width),
        )
        for category in used[:limit]
    ]
    if rest := used[limit:]:
        size = sum(category.size for category in rest)
        lines.append(Line(f"… {len(rest):,} more", f"{size:,}", "", ""))
    if unplaced := unplaced_rows(result):
        members = _first_members(result, unplaced, width)
        lines.append(Line("(not placed)", f"{len(unplaced):,}", "", members))
    return lines


def _first_members(result: Result, places: list[int], width: int) -> str:
    distinct = list(dict.fromkeys(result.keywords[place] for place in places))
    shown = [one_line(keyword, width) for keyword in distinct[:MAX_MEMBERS]]
    while len(" · ".join(shown)) > width:
        shown.pop()
    return " · ".join(shown) + (" · …" if len(shown) < len(distinct) else "")
