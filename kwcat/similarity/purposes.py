"""What keywords of any language are for."""

from collections.abc import Sequence

import numpy as np

from kwcat.base.arrays import Floats
from kwcat.base.options import Options
from kwcat.similarity.lexicon import lexicon_languages, read_lexicon


def purpose_scores(texts: Sequence[str], options: Options, meanings: Floats) -> Floats:
    """Texts × the columns of a `Lexicon`. `meanings` are the texts' embeddings."""
    languages = [options.language] if options.language in lexicon_languages() else ["en"]
    return np.mean([read_lexicon(language).scores(texts) for language in languages], axis=0)
