"""Names made of the words that a group's members share."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from heapq import nlargest

from kwcat.naming.candidate import COVERAGE, MAX_WORDS, Candidate, Stems, fits
from kwcat.naming.compounds import COMPOUNDING, shared_parts
from kwcat.naming.phrasing import LIGHT_VERBS, Uses, is_proper, phrase_term
from kwcat.naming.reading import Role, Word, look_up
from kwcat.naming.samples import Sample
from kwcat.text.words import split_words

KEPT = 5
OPENING = 1500  # Characters of a document in which terms are looked for.
LONG = 0.05  # For each word after the first.
FRAGMENT = 0.25  # Against a term that is always part of a longer one: "ice" of "ice cream".


def find_terms(sample: Sample, seed: Stems, language: str) -> list[Candidate]:
    """A member holds a term if it has all its words, in any order."""
    uses: dict[Stems, Uses] = defaultdict(Uses)
    holders = sample.holders | _find_mentions(sample, language)
    if language in COMPOUNDING:
        for part, members in _find_compounds(sample, language).items():
            holders[part.stem] = members.union(holders.get(part.stem, ()))
            if part.stem not in seed:
                uses[frozenset([part.stem])].bare.append((part,))
    least = max(2 if sample.size > 5 else 1, sample.size // 9)
    shared = {stem for stem, members in holders.items() if len(members) >= least} - seed
    for member in sample.words:
        for words in member:
            _add_uses(uses, words, shared, seed)

    held: dict[Stems, set[int]] = {}
    in_longer: dict[Stems, int] = Counter()
    for stems, use in uses.items():
        members = set.intersection(*map(holders.__getitem__, stems))
        # Words that seldom stand together are no phrase.
        if len(members) >= least and (len(stems) == 1 or 3 * len(use.bare) >= len(members)):
            held[stems] = members
            for fewer in (stems - {stem} for stem in stems):
                in_longer[fewer] = max(in_longer[fewer], min(len(use.bare), len(members)))
    bonus = {
        stems: LONG * (len(stems - LIGHT_VERBS) - 1)
        - FRAGMENT * (in_longer[stems] / len(members)) ** 2
        for stems, members in held.items()
    }
    shares = sample.shares.tolist()

    def merit(stems: Stems) -> float:
        return round((COVERAGE + 0.5) * sum(map(shares.__getitem__, held[stems])) + bonus[stems], 6)

    terms = []
    for stems in nlargest(KEPT, held, key=merit):
        texts = [", ".join(sample.phrases[one]) for one in sorted(held[stems]) if sample.size > 1]
        found = phrase_term(uses[stems], stems, texts, seed, language)
        if found and fits(found.name):
            own = (word for word in uses[stems].bare[0] if word.stem in stems)
            terms.append(
                Candidate(
                    found.name,
                    found.gist,
                    stems,
                    *sample.truth(held[stems]),
                    bonus[stems] - found.flaw,
                    found.form,
                    is_proper=any(is_proper(word, language) for word in own),
                )
            )
    return terms


def _find_compounds(sample: Sample, language: str) -> dict[Word, set[int]]:
    """The words that stand inside several compounds, with the members that hold those."""
    words = (word for member in sample.words for phrase in member for word in phrase)
    stems = {word.text.strip().lower(): word.stem for word in words if word.role is Role.WORD}
    return {
        Word(part, *look_up(part, language)): set().union(
            *(sample.holders[stems[compound]] for compound in compounds)
        )
        for part, compounds in shared_parts(stems).items()
    }


def _find_mentions(sample: Sample, language: str) -> dict[str, set[int]]:
    """Documents on one subject seldom share a keyword, but they do mention each other's."""
    holders: dict[str, set[int]] = {}
    for member, text in enumerate(sample.texts) if sample.is_prose else ():
        mentioned = {look_up(word, language)[0] for word in split_words(text[:OPENING].lower())}
        for stem in mentioned & sample.holders.keys():
            holders.setdefault(stem, set(sample.holders[stem])).add(member)
    return holders


def _add_uses(
    uses: dict[Stems, Uses], words: Sequence[Word], shared: set[str], seed: Stems
) -> None:
    """Add the runs of shared words. A run has no seed word at its edge, or a whole seed term."""
    for first, start in enumerate(words):
        if start.stem not in shared or start.role is Role.TAIL:
            continue
        stems: Stems = frozenset()
        for last in range(first, min(first + MAX_WORDS, len(words))):
            word = words[last]
            if word.role is Role.LINK or word.stem in seed:
                continue
            if last > first and not (
                word.stem in shared
                and word.stem not in stems
                and _may_follow(start, words[last - 1], word, seed)
            ):
                break
            stems |= {word.stem}
            uses[stems].add(words, first, last + 1, seed)


def _may_follow(start: Word, before: Word, word: Word, seed: Stems) -> bool:
    if start.role is Role.FRAME or (seed and word.stem in LIGHT_VERBS):
        return False
    is_tail = word.role is Role.TAIL and before.role is Role.WORD and before.stem not in seed
    return word.role is Role.WORD or is_tail
