"""The settings of a run, as the command line and the API both give them."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from numbers import Integral
from typing import Any

from kwcat.base.errors import KwcatError, check_choice

Namer = Callable[[list[str]], str]
Chat = str | Callable[[str], str]  # A model's name, or a function from a prompt to its answer.

OWN_SIMILARITY = "own"  # In a result: the user's vectors or distances, which no new keyword has.
SIMILARITIES = ("auto", "wordnet", "embedding", "tfidf")
TOP_KEYWORDS, PHRASE_WORDS, DIVERSITY = 5, 2, 0.3  # What a document is reduced to.
CHAT_SETTINGS = ("llm", "llm_budget", "by")
LLM_BUDGET = 5_000
DETAILS = {"coarse": 0.5, "normal": 1.0, "fine": 2.0}  # Times the chosen count.
# The keys of the tables of algorithms and indices, which `--help` cannot afford to import.
ALGORITHM_NAMES = (
    "single", "average", "complete", "ward", "kmeans", "random-swap", "kmedoids", "gmm", "spectral",
)  # fmt: skip
POINT_INDEX_NAMES = (
    "ball_hall", "ch", "hartigan", "kl", "xu", "wb", "dunn", "dbi", "sc", "sci",
    "xie_beni", "bic", "s_dbw",
)  # fmt: skip
INDEX_NAMES = tuple(dict.fromkeys(("auto", "wb", "ch", "xu", "csai", *POINT_INDEX_NAMES)))


@dataclass(frozen=True)
class Options:
    k: int | None = None
    min_k: int | None = None
    max_k: int | None = None
    detail: str = "normal"
    index: str = "auto"
    algorithm: str = "auto"
    seed: int = 0
    similarity: str = "auto"
    model: Any = None  # A name, a path, or an encoder of the user's own.
    ic: str = "semcor-add1"
    language: str = "auto"  # In a result: what was found, as an ISO 639-1 code or "mixed".
    device: str = "cpu"
    cache: bool = True
    documents: bool = False
    namer: Namer | None = None
    llm: Any = None  # A `Chat`. In a result: only the name of the model that made it.
    llm_budget: int | None = None
    by: str | None = None


def given_settings(arguments: dict[str, Any]) -> dict[str, Any]:
    """Those of a function's arguments that are options."""
    return {own.name: arguments[own.name] for own in fields(Options) if own.name in arguments}


def checked_options(settings: dict[str, Any]) -> Options:
    options = Options(**settings)
    check_choice("detail", options.detail, DETAILS)
    check_choice("index", options.index, INDEX_NAMES)
    check_choice("algorithm", options.algorithm, ("auto", *ALGORITHM_NAMES))
    check_choice("similarity", options.similarity, SIMILARITIES)
    if not isinstance(options.seed, Integral) or not 0 <= options.seed < 2**32:
        raise KwcatError(f"`seed` must be a whole number from 0 to 2³² − 1; got {options.seed!r}.")
    if options.namer is not None and not callable(options.namer):
        raise KwcatError("namer must be a function from a list of keywords to a name.")
    _check_chat(options)
    return options


def _check_chat(options: Options) -> None:
    llm, by = options.llm, options.by
    if llm is None:
        if by is not None or options.llm_budget is not None:
            raise KwcatError(f"`{'llm_budget' if by is None else 'by'}` works only with `llm`.")
        return
    if not (callable(llm) or (isinstance(llm, str) and llm.strip())):
        raise KwcatError("`llm` must be a model's name, or a function from a prompt to its answer.")
    if by is not None and not (isinstance(by, str) and by.strip()):
        raise KwcatError('`by` must say what to group by, as in `by="material"`.')
    if (options.index, options.algorithm) != ("auto", "auto"):
        raise KwcatError("With `llm` the model chooses, so leave `index` and `algorithm` out.")
    _check_whole("llm_budget", options.llm_budget)


def _check_whole(name: str, count: Any) -> None:
    is_whole = isinstance(count, Integral) and not isinstance(count, bool)
    if count is not None and not (is_whole and count >= 1):
        raise KwcatError(f"`{name}` must be a whole number from 1 up; got {count!r}.")


def check_counts(options: Options, distinct: int) -> None:
    """Refuse counts that contradict each other, or that `distinct` keywords cannot fill."""
    counts = {"k": options.k, "min_k": options.min_k, "max_k": options.max_k}
    for name, count in counts.items():
        _check_whole(name, count)
        if count and count > distinct and name != "max_k":
            raise KwcatError(
                f"`{name}` is {count:,}, but the number of distinct keywords is {distinct:,} "
                f"(variants count as one). Choose from 1 to {distinct:,}."
            )
    given = {name: count for name in ("min_k", "k", "max_k") if (count := counts[name])}
    if list(given.values()) != sorted(given.values()):
        told = ", ".join(f"`{name}={count}`" for name, count in given.items())
        raise KwcatError(f"No count satisfies {told}. Change one of them, or leave it out.")
