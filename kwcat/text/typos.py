"""Finding what a mistyped word was meant to be.

Only a word that no dictionary has is taken for a typo, so bakery never becomes battery. It may
still be a brand. So the more it differs from the word that might be meant, the more the list has
to back that word: by using it, or best by holding a twin, the same keyword spelt with it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import log

from kwcat.text.slips import by_part, close_pairs, difference, is_plain_slip
from kwcat.text.variants import variant_key
from kwcat.text.vocabulary import as_typed, common_words, commonness, is_well_formed, is_word

# Not beside a digit, in an address or a hashtag, or the start of a contraction.
_WORD = re.compile(r"(?<![\w#@])(?<!\w\.)[^\W\d_]{4,30}(?![\w@]|\.\w|['’]t)")
_PARTS = (slice(1), slice(-2, None))  # A typo keeps the start of its word or the end.
_LIST_WORDS = 30_000  # Only so many can be what was meant, which keeps the time linear.
_RECURRING = 3  # A strange word in this many keywords is more likely a name.

_DICTIONARY, _LIST, _TWIN = range(3)
# By backing, the largest `difference` from a word of 4, 5, 6, ... letters.
_LIMITS = ((0, 1, 2, 3, 3, 3, 4), (0, 2, 3, 3, 3, 4), (2, 3, 4, 5, 6, 6, 7))


@dataclass(frozen=True, eq=False)
class Speller:
    """Respells keywords by the evidence of one list, which they need not be part of."""

    texts: Sequence[str]  # The list, with one spelling of each keyword,
    keys: Collection[str]  # and their variant keys as a set or a dictionary.
    language: str

    def respell(self, texts: Sequence[str]) -> list[str]:
        """Each text as it was meant, whatever the others are.

        >>> Speller([], set(), "en").respell(["Italian Resturant", "battery", "Zumba"])
        ['Italian Restaurant', 'battery', 'Zumba']
        """
        written = set(_WORD.findall(" ".join(set(" ".join(texts).split()))))
        suspects = {word: as_typed(word) for word in written if self._is_suspect(word)}
        near = self._near_words(set(suspects.values())) if suspects else {}
        typos = {word: near[plain] for word, plain in suspects.items() if plain in near}

        def mend(found: re.Match[str]) -> str:
            return self._meant(found, typos[found[0]]) if found[0] in typos else found[0]

        return [_WORD.sub(mend, text) for text in texts] if typos else list(texts)

    @cached_property
    def _uses(self) -> Counter[str]:
        uses: Counter[str] = Counter()
        for piece, count in Counter(" ".join(self.texts).split()).items():
            for word in _WORD.findall(as_typed(piece)):
                uses[word] += count
        return uses

    @cached_property
    def _accented(self) -> dict[str, str]:
        pieces = {piece for piece in " ".join(self.texts).split() if not piece.isascii()}
        return {as_typed(word): word for word in sorted(_WORD.findall(" ".join(pieces).lower()))}

    @cached_property
    def _own_words(self) -> list[dict[str, list[str]]]:
        words = sorted(self._uses, key=lambda word: (-self._uses[word], word))[:_LIST_WORDS]
        return [by_part(words, part) for part in _PARTS]

    def _is_suspect(self, word: str) -> bool:
        if self.language == "en" and not word.isascii():
            return False
        is_styled = not (word[1:].islower() or word.isupper())  # eBay, or a script without case.
        return not is_styled and not is_word(as_typed(word), self.language)

    def _close_pairs(self, suspects: set[str]) -> Iterator[tuple[str, str]]:
        for part, own in zip(_PARTS, self._own_words, strict=True):
            for shared, group in by_part(suspects, part).items():
                yield from close_pairs(group, own.get(shared, []))
        if self.language == "en":
            rare = [word for word in suspects if self._uses[word] < _RECURRING]
            for first, group in by_part(rare, slice(1)).items():
                alike = common_words("ph") if first == "f" else []
                yield from close_pairs(group, common_words(first) + alike)

    def _near_words(self, suspects: set[str]) -> dict[str, dict[str, int]]:
        """By suspect, the words that it may stand for, each with its `difference`."""
        near: dict[str, dict[str, int]] = defaultdict(dict)
        for typo, word in set(self._close_pairs(suspects)):
            if self._may_mean(typo, word) and (gap := difference(typo, word)) <= _limit(
                _TWIN, word
            ):
                near[typo][word] = gap
        return near

    def _may_mean(self, typo: str, word: str) -> bool:
        # Outside English few words are known, and another letter or ending often makes another.
        if self.language != "en" and not is_plain_slip(typo, word):
            return False
        times, others = self._uses[typo], self._uses[word]
        if is_word(word, self.language):
            return times < max(_RECURRING, others)
        return others > 2 * max(times, 1)

    def _meant(self, found: re.Match[str], near: dict[str, int]) -> str:
        typo, ranked = found[0], []
        for word, gap in near.items():
            backing = self._backing(found, word)
            if backing is None or gap > _limit(backing, word):
                continue
            if gap <= 2**backing or not is_well_formed(typo.lower()):
                likelihood = log(1 + commonness(word) + self._uses[word])
                ranked.append((gap - 1.5 * backing - likelihood / 4, word))
        if not ranked:
            return typo
        word = self._accented.get(min(ranked)[1], min(ranked)[1])
        return word.upper() if typo.isupper() else word.capitalize() if typo[0].isupper() else word

    def _backing(self, found: re.Match[str], word: str) -> int | None:
        before, after = found.string[: found.start()], found.string[found.end() :]
        if variant_key(before + self._accented.get(word, word) + after, self.language) in self.keys:
            return _TWIN
        times = self._uses[as_typed(found[0])]
        if self.language != "en" or (times >= _RECURRING and self._uses[word] < 10 * times):
            return None
        return _LIST if self._uses[word] else _DICTIONARY


def _limit(backing: int, word: str) -> int:
    return _LIMITS[backing][: len(word) - 3][-1]
