"""The tables that kwcat itself writes. The readers import this file, so it imports none of them."""

import os
from pathlib import Path

# The columns that kwcat adds to a table.
RESULT_COLUMNS = ("category", "category_id", "subcategory", "fit")
RUNNER_UP_COLUMN = "runner_up"
ALL_CATEGORIES_COLUMN = "all_categories"
POINTER_COLUMN = "keyword_column"  # Names the keyword column where it would not be found again.
TAG_SHEET = "Tags"


def is_result_header(header: list[str]) -> bool:
    """Whether kwcat wrote the table."""
    return {"category", "category_id", "fit"} <= set(header)


def tag_table_path(path: str | os.PathLike[str]) -> Path:
    """Where the table with one row a tag lies, beside a CSV or TSV file."""
    return Path(path).with_suffix(f".tags{Path(path).suffix}")
