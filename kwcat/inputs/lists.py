"""Plain lists: one keyword a line, with or without Markdown's bullets and headings."""

import re
from itertools import pairwise

from kwcat.inputs.cells import Table
from kwcat.inputs.layout import Hints, heads_list

_BULLET = re.compile(r"(?:[-*+–](?:\s+|$)|[•◦▪‣]\s*|(\d{1,6})[.)]\s+)(?:\[[ xX]\]\s+)?")
_RULE = re.compile(r"([-=*_─])(?:\s*\1){2,}")
_HEADING = re.compile(r"#{2,6}\s.*|#\s+[^a-z\d].*")  # People do search for "# of employees".
_SENTENCE = r"[^a-z\s]\S*(?: \S+){4,}[.!?]"
_MARKUP = re.compile(rf"(?!{_BULLET.pattern})(?:(?:#+ |> |!\[|```|<!--).*|.*(:|\*\*)|{_SENTENCE})")
_WRAPPED = re.compile(r"(\*\*?|`)([^*`]+)\1:?|\[([^\]]+)\]\(\S+\)|\[\[([^\]]+)\]\]")


def has_bullets(lines: list[str]) -> bool:
    """Whether half the items have a bullet, or all count up. "2. bundesliga" is a keyword."""
    texts = [text for line in lines[:500] if (text := line.strip()) and not _RULE.fullmatch(text)]
    marks = [_BULLET.match(text) for text in texts if not _MARKUP.fullmatch(text)]
    numbers = [int(mark[1]) for mark in marks if mark and mark[1]]
    count_up = 2 in numbers and all(b in (1, a + 1) for a, b in pairwise([0, *numbers]))
    count_up &= all(a != b for a, b in pairwise(map(_item, texts)))  # As in "1. liga", "2. liga".
    bullets = sum(map(bool, marks)) - (0 if count_up and all(marks) else len(numbers))
    return bullets > 1 and 2 * bullets >= len(marks)


def read_list(lines: list[str], markdown: bool, hints: Hints) -> Table:
    """One row a line. A line is left out only if it is marked as something else."""
    is_bulleted = has_bullets(lines) or (markdown and any(map(_BULLET.match, lines)))
    source, names, items, headings = hints.source, hints.names, {}, {}
    for number, text in enumerate(map(str.strip, lines), 1):
        if not text or _RULE.fullmatch(text):
            continue
        if _HEADING.fullmatch(text) or (is_bulleted and _MARKUP.fullmatch(text)):
            headings[number] = text
        elif text := _item(text) if is_bulleted or markdown else text:
            items[number] = text
    if "category" in names and (outline := _outline(items, headings)):
        return Table(source, ["keyword", "category"], list(outline.values()), list(outline))
    shown = ", ".join(map(str, list(headings)[:8])) + "…" * (len(headings) > 8)
    notes = (f"Left out as headings or remarks: line {shown}.",) if headings else ()
    texts, numbers = list(items.values()), list(items)
    if texts and heads_list(texts[:200], names):
        return Table(source, texts[:1], list(zip(texts[1:])), numbers[1:], notes=notes)
    return Table(source, ["keyword"], list(zip(texts)), numbers, has_header=False, notes=notes)


def _outline(items: dict[int, str], headings: dict[int, str]) -> dict[int, tuple[str, str]]:
    """By line, examples and the categories that head them. It takes two such headings."""
    titles = {number: text for number, text in headings.items() if text[-1] not in ".!?"}
    rows, name = {}, ""
    for number, following in pairwise([*sorted(items | titles), 0]):
        if number in titles:
            name = _item(titles[number].strip("# ")).removesuffix(":")
        # A name without examples is a category too, unless it is a title over deeper headings.
        is_title = titles.get(following, "").count("#") > titles.get(number, "").count("#")
        if number in items or not (following in items or is_title):
            rows[number] = items.get(number, ""), name
    return rows if len({name for text, name in rows.values() if text and name}) > 1 else {}


def _item(text: str) -> str:
    return without_emphasis(text[bullet.end() :] if (bullet := _BULLET.match(text)) else text)


def without_emphasis(text: str) -> str:
    """The text of a whole item that Markdown sets in bold, as code or as a link."""
    marked = _WRAPPED.fullmatch(text)
    return marked[marked.lastindex or 0].strip() if marked else text
