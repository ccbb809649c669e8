"""A list to be named, with all that naming may use."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from kwcat.base.arrays import Floats, Ints
from kwcat.base.options import Namer
from kwcat.naming.languages import naming_language
from kwcat.similarity.encoders import Embedder
from kwcat.similarity.lexicon import read_lexicon
from kwcat.similarity.profiles import Profiles
from kwcat.similarity.purposes import purpose_scores

Embed = Callable[[Sequence[str]], Floats]


@dataclass(frozen=True, eq=False)
class Keywords:
    """The fields are the arguments of `name_groups`."""

    texts: Sequence[str]
    vectors: Floats
    embed: Embed | None
    weights: Floats | None = None
    language: str = "en"
    namer: Namer | None = None
    phrases: Sequence[Sequence[str]] | None = None
    profiles: Profiles | None = None

    @cached_property
    def named_in(self) -> str:
        return naming_language(self.texts, self.language)

    def purposes(self, texts: list[str], rows: Ints) -> Floats:
        """The lexicon's scores for texts that stand for those rows."""
        if self.profiles is not None and self.profiles.width:
            return self.profiles.purposes(rows)
        if isinstance(self.embed, Embedder):
            return purpose_scores(texts, self.embed.options, self.vectors[rows])
        return read_lexicon(self.named_in).scores(texts)
