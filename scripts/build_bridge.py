"""Learn the scores of the multilingual model's vectors: python scripts/build_bridge.py

It serves every language, also those without a lexicon. Run it again when the topics change. It
takes about three minutes.
"""

from dataclasses import replace

import numpy as np
from build_lexicon import SOURCE, layout, read_source, targets
from scipy.linalg import solve

import kwcat
from kwcat.base.arrays import Floats, row_blocks, sample_rows, unit
from kwcat.similarity.lexicon import SORTS
from kwcat.similarity.models.layout import MULTILINGUAL_MODEL
from kwcat.similarity.purposes import BRIDGE, Bridge

LANDMARKS = 2_500
RIDGE = 0.3


def examples(language: str) -> tuple[Floats, Floats]:
    """The vectors of a lexicon's terms, but for the rare ones, and the scores they should get."""
    source = read_source(language)
    common = replace(source, entries=[entry for entry in source.entries if entry[2] != "rare"])
    terms, wanted, _ = targets(common, layout()[0])
    return kwcat.embed(terms, model=MULTILINGUAL_MODEL, language=language), wanted


def fit(bridge: Bridge, vectors: Floats, wanted: Floats) -> Floats:
    products, sums = RIDGE * bridge.kernel(bridge.landmarks + bridge.origin).astype(float), 0.0
    for block in row_blocks(len(vectors), LANDMARKS // 4):
        kernel = bridge.kernel(vectors[block])
        products += kernel.T @ kernel
        sums = sums + kernel.T @ wanted[block]
    return solve(products + 1e-3 * np.eye(LANDMARKS), sums, assume_a="pos")


if __name__ == "__main__":
    found = [examples(path.stem) for path in sorted(SOURCE.glob("??.txt"))]
    vectors, wanted = map(np.concatenate, zip(*found, strict=True))
    origin = vectors.mean(0)
    landmarks = unit(vectors[sample_rows(len(vectors), LANDMARKS)] - origin)
    landmarks = (127 * landmarks / np.abs(landmarks).max(1, keepdims=True)).round()
    bridge = Bridge(origin, unit(landmarks), np.empty(0))
    topics, sorts = np.hsplit(wanted, [-len(SORTS)])
    has_sort = sorts.any(1)
    weights = np.hstack(
        [fit(bridge, vectors, topics), fit(bridge, vectors[has_sort], sorts[has_sort])]
    )
    steps = np.abs(weights).max(0) / 127
    np.savez(
        BRIDGE,
        origin=origin,
        landmarks=landmarks.astype(np.int8),
        weights=(weights / steps).round().astype(np.int8),
        steps=steps.astype(np.float32),
    )
