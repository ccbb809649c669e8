"""The views of a keyword that the default similarity joins, and how much each counts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kwcat.base.arrays import Floats, sample_rows, unit
from kwcat.base.options import Options
from kwcat.similarity.coordinates import Kinds
from kwcat.similarity.encoders import is_multilingual
from kwcat.similarity.lexicon import SORTS as SORT_NAMES
from kwcat.similarity.lexicon import lexicon_languages, read_lexicon
from kwcat.similarity.purposes import purpose_scores
from kwcat.similarity.sketch import Sketch
from kwcat.similarity.spelling import tfidf_sketch
from kwcat.similarity.views import Views, Weight
from kwcat.text.phrases import find_entry

# Weights, beside the embedding's 1.
DOMAINS, TOPICS, SORTS, KINDS, SPELLING = 0.85, 1.2, 0.6, 1.15, 0.8
MULTILINGUAL = 0.33  # That model knows single words poorly, so it counts for less.
ESTIMATED = 0.75  # So do a long list's estimated embeddings.
# They lack what sets near keywords apart, and at full length would join too many pages.
ESTIMATE_LENGTH = 0.98
SOFTENING = 0.7  # A power of the scores, so that a keyword's second domain counts too.
WELL_KNOWN = 0.8  # The mean top score of a list that the lexicon knows fully.
NARROW, BROAD = 0.5, 0.85  # How far the domains of such lists lie from their mean.
FEW_TRADES, MOSTLY_TRADES = 0.4, 0.7  # A list's mean score for these sorts:
_TRADE_SORTS = [SORT_NAMES.index(sort) for sort in ("shop", "place", "service", "activity")]
MIN_PLAIN = 0.6  # The share of plain dictionary words below which WordNet is not worth its time.


@dataclass(frozen=True, eq=False)
class Recipe:
    """It is set up from one list, and can then view any text."""

    options: Options
    plain: float = 0  # The share of the list that WordNet has whole.
    kinds: Kinds | None = None
    spelling: Sketch | None = None

    @classmethod
    def of(cls, texts: Sequence[str], options: Options) -> "Recipe":
        if not uses_lexicon(options):
            return cls(options)
        if options.language != "en":
            # Without a lexicon, only spelling shows the shared part of two compounds.
            is_covered = options.language in (*lexicon_languages(), "mixed")
            return cls(options, spelling=None if is_covered else tfidf_sketch(texts))
        plain = np.mean([find_entry(texts[row]).whole for row in sample_rows(len(texts), 1_000)])
        kinds = Kinds.of(texts, options.ic) if plain >= MIN_PLAIN else None
        return cls(options, float(plain), kinds)

    def views(self, texts: Sequence[str], meanings: Floats) -> Views:
        """`meanings` are the texts' embeddings."""
        views = {"meanings": meanings}
        if uses_lexicon(self.options):
            scores, lexicon = purpose_scores(texts, self.options, meanings), read_lexicon("en")
            views["topics"] = scores[:, lexicon.topics] ** SOFTENING
            views["domains"] = scores[:, lexicon.domains] ** SOFTENING
            views["sorts"] = scores[:, lexicon.sorts]
        if self.kinds:
            views["kinds"] = self.kinds(texts)
        if self.spelling:
            views["spelling"] = self.spelling.vectors(texts)
        return views

    def weights(self, views: Views) -> dict[str, Weight]:
        """For the list whose views these are. Domains tell nothing among groceries, or code."""
        trust = MULTILINGUAL if is_multilingual(self.options) else 1
        is_estimate = np.isclose(np.linalg.norm(views["meanings"], axis=1), ESTIMATE_LENGTH)
        trust *= 1 - (1 - ESTIMATED) * float(is_estimate.mean())
        weights = {"meanings": Weight(trust)}
        if "domains" in views:
            scores = views["domains"] ** (1 / SOFTENING)
            known = min(float(scores.max(1).mean()) / WELL_KNOWN, 1)
            spread = np.linalg.norm(unit(scores) - unit(scores).mean(0), axis=1).mean()
            broad = float(np.interp(spread, (NARROW, BROAD), (0, 1)))
            weights["topics"] = Weight(TOPICS * known**2, is_direction=False)
            weights["domains"] = Weight(DOMAINS * known * broad)
            weights["sorts"] = Weight(SORTS * known**2 * broad, is_direction=False)
            if self.kinds:
                # Kinds suit plain words for things. Among trades, a doctor is no kin of a lawyer.
                trades = views["sorts"][:, _TRADE_SORTS].sum(1).mean()
                things = float(np.interp(trades, (FEW_TRADES, MOSTLY_TRADES), (1, 0.2)))
                weights["kinds"] = Weight(KINDS * self.plain**2 * things)
        if self.spelling:
            weights["spelling"] = Weight(SPELLING * trust)
        return weights


def uses_lexicon(options: Options) -> bool:
    return options.similarity == "auto" and not options.documents
