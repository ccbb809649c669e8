"""Turn a list of keywords into named categories, and choose how many there are."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from kwcat.base.errors import KwcatError as KwcatError

if TYPE_CHECKING:
    from kwcat.api import Categories as Categories
    from kwcat.api import categorize as categorize
    from kwcat.api import embed as embed
    from kwcat.api import load as load
    from kwcat.api import validate as validate
    from kwcat.clustering.algorithms import clusterings as clusterings
    from kwcat.estimator import KeywordCategorizer as KeywordCategorizer
    from kwcat.inputs.keywords import read_keywords as read_keywords
    from kwcat.similarity.extraction import extract_keywords as extract_keywords
    from kwcat.similarity.jiang_conrath import jiang_conrath_matrix as jiang_conrath_matrix
    from kwcat.similarity.jiang_conrath import word_similarity as word_similarity
    from kwcat.validity.evaluation import evaluate as evaluate

# Imported on first use, so that `import kwcat` and `kwcat --help` load no numeric library.
_HOMES = {
    "Categories": "api",
    "categorize": "api",
    "load": "api",
    "embed": "api",
    "clusterings": "clustering.algorithms",
    "KeywordCategorizer": "estimator",
    "evaluate": "validity.evaluation",
    "extract_keywords": "similarity.extraction",
    "validate": "api",
    "read_keywords": "inputs.keywords",
    "jiang_conrath_matrix": "similarity.jiang_conrath",
    "word_similarity": "similarity.jiang_conrath",
}
__all__ = ["KwcatError", *_HOMES]


def __getattr__(name: str) -> Any:
    if name == "validity":
        return import_module("kwcat.validity")
    if name in _HOMES:
        return getattr(import_module(f"kwcat.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'kwcat' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "validity"]
