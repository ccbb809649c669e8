"""A result as one HTML page that needs no other file and makes no request."""

import base64
import hashlib
import json
from importlib.resources import files

from kwcat.outputs.notebook import html_table
from kwcat.outputs.report_data import report_data
from kwcat.outputs.templates import render_template
from kwcat.outputs.wording import headline, item_noun, printable
from kwcat.result.data import Result

# In the order in which they are joined into one style sheet and one script.
STYLES = ("page.css", "treemap.css", "lists.css", "curves.css", "media.css")
SCRIPTS = ("page.js", "view.js", "treemap.js", "lists.js", "curves.js", "csv.js", "main.js")


def render_report(result: Result) -> str:
    """The page. It holds keywords, volumes and categories, and no other column of the input."""
    style, script = _join(STYLES), _join(SCRIPTS)
    data = json.dumps(report_data(result), ensure_ascii=False, separators=(",", ":"))
    table = result.table
    page = render_template(
        "report.html",
        source=printable(table.path.name) if table.path else "",
        headline=headline(result),
        noun=item_noun(result),
        volume_name=table.weight_column if result.weights is not None else None,
        # The notes on reading a file quote its title rows and other columns.
        notes=[printable(note) for note in result.notes if note not in table.notes],
        plain_table=html_table(result, limit=500),
        data=data.replace("<", r"\u003c"),
        script=script,
        style=style,
        digest=_digest,
    )
    return page.encode(errors="backslashreplace").decode()  # UTF-8 has no lone surrogates.


def _join(names: tuple[str, ...]) -> str:
    return "\n".join(
        files("kwcat.outputs").joinpath("web", name).read_text("utf-8") for name in names
    )


def _digest(source: str) -> str:
    """How a content security policy names the one script or style that it allows."""
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
