"""The keywords of each document."""

from collections.abc import Iterable
from numbers import Integral, Real
from typing import Any

from kwcat.base.errors import KwcatError
from kwcat.base.options import DIVERSITY, PHRASE_WORDS, TOP_KEYWORDS, Options
from kwcat.inputs.table import as_table
from kwcat.similarity.documents import Keyword, find_keywords
from kwcat.text.language import resolve_language

MAX_TOP, MAX_WORDS = 100, 5


def extract_keywords(
    documents: Iterable[str],
    *,
    top: int = TOP_KEYWORDS,
    max_words: int = PHRASE_WORDS,
    diversity: float = DIVERSITY,
    model: Any = None,
    language: str = "auto",
    device: str = "cpu",
    cache: bool = True,
) -> list[list[Keyword]]:
    """By document, up to `top` pairs of keyword and score, the best first.

    A keyword has up to `max_words` words, and its score is its cosine with the whole document.
    `diversity`, from 0 to 1, is how much keywords should differ from one another. A document that
    is empty, or has only stop words, gets an empty list. Needs the extra `models`.
    """
    for name, value, most in (("top", top, MAX_TOP), ("max_words", max_words, MAX_WORDS)):
        if not isinstance(value, Integral) or not 1 <= int(value) <= most:
            raise KwcatError(f"`{name}` must be a whole number from 1 to {most}, not {value!r}.")
    if not isinstance(diversity, Real) or not 0 <= float(diversity) <= 1:
        raise KwcatError(f"`diversity` must be a number from 0 to 1, not {diversity!r}.")
    texts = as_table(documents, documents=True).keywords
    language = resolve_language(texts, language)
    options = Options(model=model, language=language, device=device, cache=cache)
    return find_keywords(texts, options, int(top), int(max_words), float(diversity))[0]
