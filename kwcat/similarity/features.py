"""The space of a table's keywords, kept open for further ones.

It is set up from the table alone, so a new keyword's vector does not depend on the other new ones.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from kwcat.base.arrays import Floats, Ints
from kwcat.base.options import Options
from kwcat.inputs.cells import listing
from kwcat.similarity.coordinates import Kinds, head_senses
from kwcat.similarity.encoders import Embedder, coverage_notes
from kwcat.similarity.estimates import embed_list
from kwcat.similarity.passages import document_vectors
from kwcat.similarity.profiles import Profiles, Rows
from kwcat.similarity.recipe import Recipe
from kwcat.similarity.spelling import tfidf_sketch
from kwcat.similarity.views import Join, Views, Weight, join_list

MIN_CENTRED = 50  # Fewer texts do not show what all that will come have in common.

Vectors = Callable[[Ints], Floats]  # Of some rows. A long list's are never all held at once.


@dataclass(frozen=True, eq=False)
class Features:
    options: Options
    encode: Callable[[Sequence[str]], Floats]
    recipe: Recipe | None = None  # Only with a model.
    join: Join | None = None

    @classmethod
    def of(
        cls, keywords: Sequence[str], names: Sequence[str], options: Options
    ) -> tuple["Features", Floats, Rows]:
        """Also gives the vectors and the profiles of the keywords and then the names."""
        texts = [*keywords, *names]
        if options.similarity in WITHOUT_MODEL:
            features = cls(options, WITHOUT_MODEL[options.similarity](texts, options))
            vectors = features.encode(texts)
            return features, vectors, vectors
        embed = Embedder(options)
        encode = partial(document_vectors, options=options) if options.documents else embed
        recipe, profiles = Recipe.of(texts, options), Profiles.of(encode(texts), embed)
        if is_short := len(texts) < MIN_CENTRED:
            kinds = recipe.kinds and Kinds.of(texts, options.ic, centred=False)
            recipe = replace(recipe, kinds=kinds)

        def view_rows(rows: Ints) -> Views:
            views = profiles.view(recipe, texts, rows)
            if "sorts" in views:  # A heading is no shop or product, but has all sorts under it.
                views["sorts"][rows >= len(keywords)] = 0
            return views

        join, vectors = (_join_whole if is_short else join_list)(
            view_rows, recipe.weights, len(texts)
        )
        return cls(options, encode, recipe, join), vectors, profiles

    def read(self, texts: Sequence[str], together: bool = False) -> tuple[Vectors, Rows]:
        """The vectors and profiles of further texts. A profile is whole once its vector is made.

        Only if `together` may a long list's embeddings be estimated from each other.
        """
        encode, recipe, join = self.encode, self.recipe, self.join
        is_list = together and isinstance(encode, Embedder)
        meanings = embed_list(texts, Embedder(self.options)) if is_list else encode(texts)
        if not (recipe and join):
            return meanings.__getitem__, meanings
        profiles = Profiles.of(meanings, Embedder(self.options))
        return lambda rows: join(profiles.view(recipe, texts, rows)), profiles

    def notes(self, texts: Sequence[str]) -> tuple[str, ...]:
        """Say which keywords cannot be compared."""
        if self.options.similarity != "wordnet":
            return coverage_notes(texts, self.options) if self.recipe else ()
        unknown = [text for text in texts if not head_senses(text, verbs=True)]
        return (f"Not in WordNet, so with fit 0: {listing(unknown, 5)}.",) if unknown else ()


def _join_whole(
    view_rows: Callable[[Ints], Views], weigh: Callable[[Views], Mapping[str, Weight]], count: int
) -> tuple[Join, Floats]:
    """Like `join_list`, but nothing is taken out of the views."""
    views = view_rows(np.arange(count))
    weights = dict(weigh(views))
    if "kinds" in weights:  # A word that is kin to none of so few must stay near zero.
        weights["kinds"] = replace(weights["kinds"], is_direction=False)
    join = Join(weights, dict.fromkeys(views, slice(None)), dict.fromkeys(views, np.zeros(1, "f")))
    return join, join(views)


WITHOUT_MODEL: dict[str, Callable[[list[str], Options], Callable[[Sequence[str]], Floats]]] = {
    "tfidf": lambda texts, _: tfidf_sketch(texts).vectors,
    "wordnet": lambda texts, options: Kinds.of(texts, options.ic, centred=False, verbs=True),
}
