"""A result as one HTML page that needs no other file and makes no request."""

import base64
import hashlib
import json
from importlib.resources import files

from kwcat.base.collector import uncollected
from kwcat.outputs.notebook import html_table
from kwcat.outputs.report_data import report_data
from kwcat.outputs.templates import render_template
from kwcat.outputs.wording import headline, item_noun, printable
from kwcat.result.data import Result

# In the order in which they are joined into one style sheet and one script.
STYLES = "base header map outline rows editing curves media".split()
SCRIPTS = """
page search corrections journal model view place treemap tiles map
picker commands selection rows outline header curves csv keys main
""".split()


@uncollected()
def render_report(result: Result) -> str:
    """The page. It holds keywords, volumes and categories, and no other column of the input."""
    style, script = _join(STYLES, "css"), _join(SCRIPTS, "js")
    data = json.dumps(report_data(result), ensure_ascii=False, separators=(",", ":"))
    data = data.replace("<", r"\u003c").encode(errors="backslashreplace").decode()
    table = result.table
    source = printable(table.path.name) if table.path else ""
    page = render_template(
        "report.html",
        source=source,
        headline=headline(result),
        noun=item_noun(result),
        volume_name=table.weight_column if result.weights is not None else None,
        # The notes on reading a file quote its title rows and other columns.
        notes=[printable(note) for note in result.notes if note not in table.notes],
        plain_table=html_table(result, limit=500),
        is_assigned=result.earlier is not None,
        data=data,
        # Browsers give all local files one store, so corrections are filed under the content.
        identity=_digest(source + data),
        script=script,
        style=style,
        digest=_digest,
    )
    return page.encode(errors="backslashreplace").decode()  # UTF-8 has no lone surrogates.


def _join(names: list[str], suffix: str) -> str:
    folder = files("kwcat.outputs") / "web"
    return "\n".join((folder / f"{name}.{suffix}").read_text("utf-8") for name in names)


def _digest(source: str) -> str:
    """How a content security policy names the one script or style that it allows."""
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
