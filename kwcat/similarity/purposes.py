"""What keywords of any language are for, by a lexicon and through the multilingual model."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from kwcat.base.arrays import Floats, row_blocks, unit
from kwcat.base.options import Options
from kwcat.similarity.clues import RUN, find_clues
from kwcat.similarity.encoders import is_multilingual
from kwcat.similarity.lexicon import FOLDER, lexicon_languages, look_up, read_lexicon

BRIDGE = FOLDER / "multilingual.npz"
BRIDGE_WEIGHT = 0.5  # Beside a lexicon's own scores.
SHARPNESS = 3


def purpose_scores(texts: Sequence[str], options: Options, meanings: Floats) -> Floats:
    """Texts × the columns of a `Lexicon`. `meanings` are the texts' embeddings."""
    if options.language in lexicon_languages():
        scores = read_lexicon(options.language).scores(texts)
    else:
        scores = _by_closest_lexicon(texts)
    if is_multilingual(options):
        bridge = _read_bridge()
        for block in row_blocks(len(texts), len(bridge.landmarks)):
            scores[block] += BRIDGE_WEIGHT * (bridge.kernel(meanings[block]) @ bridge.weights).clip(
                0
            )
    return scores


def _by_closest_lexicon(texts: Sequence[str]) -> Floats:
    """For several languages, or one without a lexicon: each text asks the one that knows most."""
    rows, keys = find_clues(texts, is_english=False)
    lexicons = [read_lexicon(language) for language in lexicon_languages()]
    # A whole word or term tells more than a run of letters.
    say = np.where(keys & 3 == RUN, 1, 4)
    known = [np.bincount(rows, say * look_up(keys, own.keys)[1], len(texts)) for own in lexicons]
    closest = np.argmax(known, axis=0)
    scores = np.empty((len(texts), lexicons[0].sorts.stop), np.float32)
    for place in np.unique(closest).tolist():
        own = np.flatnonzero(closest == place)
        scores[own] = lexicons[place].scores([texts[row] for row in own.tolist()])
    return scores


@dataclass(frozen=True, eq=False)
class Bridge:
    """Kernel regression from the model's vectors to the scores, learnt from every lexicon."""

    origin: Floats
    landmarks: Floats
    weights: Floats

    def kernel(self, meanings: Floats) -> Floats:
        return np.exp(SHARPNESS * (unit(meanings - self.origin) @ self.landmarks.T - 1))


@cache
def _read_bridge() -> Bridge:
    with np.load(BRIDGE) as table:
        landmarks = unit(table["landmarks"].astype(np.float32))
        return Bridge(table["origin"], landmarks, table["weights"] * table["steps"])
