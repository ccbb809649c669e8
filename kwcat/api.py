"""What users call and hold: thin functions and methods over the layers below."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import fields
from functools import wraps
from os import PathLike
from typing import TYPE_CHECKING, Any, ParamSpec

from numpy.typing import ArrayLike

from kwcat import pipeline
from kwcat.base.arrays import Floats
from kwcat.base.errors import KwcatError
from kwcat.base.options import CHAT_SETTINGS, Chat, Namer, Options, checked_options, given_settings
from kwcat.inputs.table import as_table, as_texts
from kwcat.result import edits
from kwcat.result.data import Result
from kwcat.result.explanation import Explanation, explain
from kwcat.similarity.encoders import Embedder
from kwcat.text.language import resolve_language
from kwcat.validity import validation

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Arguments = ParamSpec("Arguments")


def categorize(
    keywords: Iterable[str],
    *,
    weights: Iterable[float] | None = None,
    vectors: ArrayLike | None = None,
    distances: ArrayLike | None = None,
    k: int | None = None,
    min_k: int | None = None,
    max_k: int | None = None,
    detail: str = "normal",
    index: str = "auto",
    algorithm: str = "auto",
    seed: int = 0,
    similarity: str = "auto",
    model: Any = None,
    ic: str = "semcor-add1",
    language: str = "auto",
    device: str = "cpu",
    cache: bool = True,
    documents: bool = False,
    namer: Namer | None = None,
    llm: Chat | None = None,
    llm_budget: int | None = None,
    by: str | None = None,
) -> Categories:
    """Group keywords into named categories, and choose how many there are.

    `weights` are volumes, one a keyword. `vectors` (one row a keyword) or `distances` (a square
    matrix) take the place of kwcat's own similarity. `namer` is a function that names a group.
    `llm` is a chat model to ask: its name at OPENAI_BASE_URL, or a function from a prompt to its
    answer. The others are the options of `kwcat categorize`.

    >>> categorize(["apple", "hammer", "pear", "saw", "plum", "drill"]).labels.tolist()
    [0, 1, 0, 1, 0, 1]
    """
    options = checked_options(given_settings(locals()))
    table = as_table(keywords, weights, documents)
    if llm is None:
        return _held(pipeline.categorize(table, options, vectors, distances))
    if vectors is not None or distances is not None:
        raise KwcatError("A chat model reads the keywords. Leave `vectors` and `distances` out.")
    from kwcat.chat import categorizing

    return _held(categorizing.categorize(table, options))


def load(
    source: Any,
    *,
    column: str | None = None,
    category_column: str | None = None,
    split: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    **settings: Any,
) -> Categories:
    """Categories from a file, a data frame, a list of names, or a dict of names and examples.

    `column` and `category_column` name the table's columns, which are otherwise found. `split` is
    what sets apart several examples in a cell. `settings`, such as `model`, go on to `assign`.

    >>> load({"fruit": ["apple", "pear"], "tools": []}).names
    ['fruit', 'tools']
    """
    from kwcat.assignment.loading import load_categories
    from kwcat.assignment.placing import with_settings
    from kwcat.inputs.taxonomy import read_taxonomy

    options = with_settings(Options(), settings)
    found = read_taxonomy(source, column, category_column, split, sheet, encoding)
    return _held(load_categories(found, source, options))


def embed(texts: Iterable[str], *, model: Any = None, language: str = "auto") -> Floats:
    """One unit vector a text, from the sentence model that `categorize` would use."""
    found = as_texts(texts)
    return Embedder(Options(model=model, language=resolve_language(found, language)))(found)


class Categories(Result):
    """Named categories. Each method that changes them returns a new result."""

    def assign(
        self,
        keywords: Iterable[str],
        *,
        weights: Iterable[float] | None = None,
        threshold: float | None = None,
        grow: bool = False,
        independent: bool = False,
        seed: int | None = None,
        similarity: str | None = None,
        model: Any = None,
        ic: str | None = None,
        language: str | None = None,
        device: str | None = None,
        cache: bool | None = None,
        documents: bool | None = None,
        namer: Namer | None = None,
        llm: Chat | None = None,
        llm_budget: int | None = None,
        by: str | None = None,
    ) -> Categories:
        """New keywords, sorted into these categories, which do not change.

        A keyword whose fit is below `threshold` gets the label −1, or with `grow` a new category.
        The default threshold follows from the categories. New keywords help to place each other,
        unless `independent`. The others are as in `categorize`, and None keeps this result's,
        except that a chat model is asked only if this call gives `llm`.
        """
        settings = {name: own for name, own in given_settings(locals()).items() if own is not None}
        if settings.keys().isdisjoint(CHAT_SETTINGS):
            from kwcat.assignment.placing import assign
        else:
            from kwcat.chat.assigning import assign

        return _held(assign(self, keywords, weights, threshold, grow, independent, settings))

    def combined(self) -> Categories:
        """After `assign`, the old rows and the new ones together: the next table."""
        from kwcat.assignment.next_table import combine

        return _held(combine(self))

    def recut(self, k: int) -> Categories:
        """The same keywords in exactly `k` categories, cut afresh from the tree, without edits.

        A chat model's categories are merged or divided instead, and it is not asked again.
        """
        return _held(pipeline.recut(self, k))

    def explain(self, keyword: str) -> Explanation:
        """Why a keyword is where it is: its neighbours, the runner-up, the common ancestor."""
        return explain(self, keyword)

    def rename(self, category: str | int, name: str) -> Categories:
        """Rename the category with this name or id. Giving it another's name merges the two."""
        return _held(edits.rename(self, category, name))

    def merge(self, *categories: str | int, name: str | None = None) -> Categories:
        """Join categories, given by name or id. The first keeps its id, and by default its name."""
        return _held(edits.merge(self, *categories, name=name))

    def move(self, keywords: str | Iterable[str], to: str | int) -> Categories:
        """Put keywords and their variants in a category, given by id or by a name, old or new."""
        return _held(edits.move(self, keywords, to))

    def save(self, *paths: str | PathLike[str]) -> None:
        """Write .csv, .tsv, .xlsx, .json or .html files, each in the format of its suffix.

        An old table that may hold corrections is kept beside the new one, as `name.old1.csv`.
        """
        from kwcat.outputs.files import save

        save((self, paths))

    def to_frame(self, *, tags: bool = False) -> Any:
        """The table as a pandas DataFrame. With `tags`, it has one row for each distinct tag."""
        from kwcat.outputs.tables import to_frame

        return to_frame(self, tags=tags)

    def plot_curves(self) -> Figure:
        """Each index's value at each count, and the count that it prefers."""
        from kwcat.outputs.plots import plot_curves

        return plot_curves(self.curves, self.chosen)

    def plot_dendrogram(self, branches: int = 60) -> Figure:
        """The tree behind the categories, down to at most `branches` tips."""
        from kwcat.outputs.category_plots import plot_dendrogram

        return plot_dendrogram(self, branches)

    def plot_map(self, top: int = 40) -> Figure:
        """The keywords in two dimensions, with the `top` largest categories labelled."""
        from kwcat.outputs.map_plot import plot_map

        return plot_map(self, top)

    def plot_sizes(self, top: int = 30) -> Figure:
        """The sizes and volumes of the `top` largest categories."""
        from kwcat.outputs.category_plots import plot_sizes

        return plot_sizes(self, top)

    def __repr__(self) -> str:
        from kwcat.outputs.notebook import text_table

        return text_table(self)

    def _repr_html_(self) -> str:
        from kwcat.outputs.notebook import html_table

        return html_table(self)


class Validation(validation.Validation):
    def plot(self) -> Figure:
        """A matplotlib figure of the curves, with each choice marked. Needs the extra `plots`."""
        from kwcat.outputs.plots import plot_curves

        return plot_curves(self.curves, self.chosen)


def _with_plot(find: Callable[Arguments, validation.Validation]) -> Callable[Arguments, Validation]:
    @wraps(find, assigned=["__doc__", "__name__", "__qualname__"])
    def found(*arguments: Arguments.args, **named: Arguments.kwargs) -> Validation:
        return Validation(**_data(find(*arguments, **named)))

    return found


validate = _with_plot(validation.validate)


def _held(result: Result) -> Categories:
    return Categories(**_data(result))


def _data(result: Any) -> dict[str, Any]:
    return {field.name: getattr(result, field.name) for field in fields(result)}
