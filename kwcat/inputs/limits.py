"""How much input kwcat accepts. Anything larger is refused before the work starts."""

from kwcat.base.errors import KwcatError

MAX_ROWS = 1_000_000  # So that every result fits on one sheet of a workbook.
MAX_LINES = 10 * MAX_ROWS  # Empty lines count, and so does each line of indented JSON.
MAX_COLUMNS = 16_000
MAX_CELLS = 50_000_000
MAX_BYTES = 512 * 2**20  # After unpacking.
MAX_DEPTH = 100  # Of lists and objects in JSON.
MAX_KEYWORD_LENGTH = 5_000
MAX_DOCUMENT_LENGTH = 5_000_000


def check_limit(source: str, count: int, limit: int, things: str) -> None:
    if count > limit:
        advice = "Remove what is not needed, or split it into parts."
        raise KwcatError(f"{source} has more than {limit:,} {things}, which is the limit. {advice}")
