"""Possible names for each group: terms that its members hold, and kinds that they belong to."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from heapq import nlargest
from itertools import chain
from operator import attrgetter

from kwcat.naming import english
from kwcat.naming.compounds import COMPOUNDING, shared_parts
from kwcat.naming.samples import Sample
from kwcat.naming.terms import Stems, find_terms
from kwcat.text.morphology import singular, stem
from kwcat.text.words import split_words, stop_words

SHORTLIST = 8
OPENING = 1500  # Characters of a document in which terms are looked for.

# Merit is on the scale of a cosine, to which it is added.
TERM = 0.25  # For a term that every member holds.
KIND = 1.0  # For a narrow kind that every member belongs to.
BY_HEAD = 0.5  # The part of that which counts when only a member's head noun is of the kind.
FAINT = 0.3  # With less merit × members, a kind is a coincidence of rare senses.
LONE = 0.2  # Against a term that only one member holds.
FRAGMENT = 0.12  # Against a term that is always part of a longer one: "ice" of "ice cream".
MODIFIER = 0.25  # Against a term that names no thing: "organic", "cómo".
SHARED = 0.12  # Against a name that fits another group as well.
LONG = 0.05  # Against each word after the first.

Spellings = dict[Stems, dict[int, str]]  # For each term, how each member that holds it spells it.
by_merit = attrgetter("merit")


@dataclass(eq=False, slots=True)
class Candidate:
    stems: Stems
    name: str
    merit: float
    covers: dict[int, float]  # By member of the sample, the share of the group that it explains.

    @property
    def coverage(self) -> float:
        return sum(self.covers.values())


def find_candidates(samples: list[Sample], language: str) -> list[list[Candidate]]:
    """For each group, the few names that are best as far as words alone can tell, best first."""
    groups = [_gather(sample, language) for sample in samples]
    uses = defaultdict(list)
    for candidate in chain.from_iterable(groups):
        uses[candidate.stems].append(candidate)
    for owner, *rivals in (sorted(found, key=lambda use: -use.coverage) for found in uses.values()):
        owner.merit -= SHARED * sum(rival.coverage for rival in rivals[:1]) / owner.coverage
        for rival in rivals:
            rival.merit -= SHARED
    return [nlargest(SHORTLIST, group, key=by_merit) for group in groups]


def _gather(sample: Sample, language: str) -> list[Candidate]:
    found = {term.stems: term for term in _terms(sample, language)}
    for kind in _kinds(sample) if language == "en" else ():
        if term := found.get(kind.stems):
            is_commoner = term.coverage > kind.coverage and not _is_plural(kind.name, term.name)
            if is_commoner or _is_plural(term.name, kind.name):
                kind.name = term.name
            kind.merit += max(term.merit, 0)
            kind.covers |= term.covers
        found[kind.stems] = kind
    return list(found.values())


def _is_plural(many: str, one: str) -> bool:
    pairs = zip(many.split(), one.split(), strict=False)
    return many != one and all(other in (word, singular(word)) for word, other in pairs)


def _terms(sample: Sample, language: str) -> list[Candidate]:
    spellings = _find_spellings(sample, language)
    in_longer: dict[Stems, int] = {}
    for stems, holders in spellings.items():
        for part in (stems[1:], stems[:-1]) if len(stems) > 1 else ():
            if len(holders) > 1 or len(spellings.get(part, ())) == 1:
                in_longer[part] = max(in_longer.get(part, 0), len(holders))
    merits = {
        stems: TERM * sum(map(sample.shares.__getitem__, holders)) ** 0.5
        - LONG * (len(stems) - 1)
        - LONE * (len(holders) == 1)
        - FRAGMENT * (in_longer.get(stems, 0) / len(holders)) ** 2
        for stems, holders in spellings.items()
    }
    terms = []
    for stems in nlargest(2 * SHORTLIST, merits, key=merits.__getitem__):
        name = _spell(spellings[stems], sample, language)
        words = name.lower().split()
        if language == "en":
            flaw = english.unlike_a_noun(words[-1]) / len(words)
        elif len(name) == 1:  # One character that starts no keyword is a suffix: 器, 材.
            flaw = not any(text.startswith(name) for text in sample.texts)
        else:
            flaw = not stop_words(language).isdisjoint((words[0], words[-1]))
        merit = merits[stems] - MODIFIER * flaw - LONG * max(len(words) - len(stems), 0)
        covers = {member: sample.shares[member] for member in spellings[stems]}
        terms.append(Candidate(stems, name, merit, covers))
    return terms


def _find_spellings(sample: Sample, language: str) -> Spellings:
    spellings: Spellings = defaultdict(dict)
    for member, phrases in enumerate(sample.phrases):
        for phrase in phrases:
            for stems, spelling in find_terms(phrase, language).items():
                spellings[stems][member] = spelling
    if language in COMPOUNDING:
        _add_compounds(spellings, language)
    if sample.is_prose:
        _add_mentions(spellings, sample.texts)
    return spellings


def _add_compounds(spellings: Spellings, language: str) -> None:
    holders = defaultdict(list)
    for stems, by_member in spellings.items():
        for member, spelling in by_member.items() if len(stems) == 1 else ():
            holders[spelling.lower()].append(member)
    for part, words in shared_parts(holders).items():
        for member in chain.from_iterable(holders[word] for word in words):
            spellings[(stem(part, language),)].setdefault(member, part)


def _add_mentions(spellings: Spellings, texts: list[str]) -> None:
    """Documents on one subject seldom share a keyword, but they do mention each other's."""
    openings = [f" {' '.join(split_words(text[:OPENING].lower()))} " for text in texts]
    for by_member in spellings.values():
        spelling = next(iter(by_member.values()))
        words = f" {' '.join(split_words(spelling.lower()))} "
        for member, opening in enumerate(openings):
            if words in opening:
                by_member.setdefault(member, spelling)


def _spell(spellings: dict[int, str], sample: Sample, language: str) -> str:
    """The usual spelling, in the form of a heading."""
    if language == "en":
        name = Counter(spellings.values()).most_common(1)[0][0]
        holders = [sample.texts[member] for member in spellings] if len(sample.texts) > 1 else []
        return english.as_heading(name, holders)
    # Of equally common forms, the shortest is seldom inflected.
    name = Counter(sorted(spellings.values(), key=len)).most_common(1)[0][0]
    return name[0].upper() + name[1:] if language == "de" else name


def _kinds(sample: Sample) -> list[Candidate]:
    covers: dict[str, dict[int, float]] = defaultdict(dict)
    evidence: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for member, (phrases, share) in enumerate(zip(sample.phrases, sample.shares, strict=True)):
        for entry in map(english.head_entry, phrases):
            noun = singular(entry.word.rpartition("_")[2])
            say = share * (1 if entry.whole else BY_HEAD) / len(phrases)
            for name, (belief, specificity) in english.find_kinds(entry.word).items():
                covers[name][member] = share * belief
                evidence[name][noun] += say * belief * specificity
    kinds = []
    for name, by_noun in evidence.items():
        # "Italian" and "Thai" beside "Mexican" are cuisines or peoples rather than languages.
        if len(by_noun) > 1 and (
            name != "languages" or len(covers[name]) > 0.85 * len(sample.texts)
        ):
            # Only different nouns confirm a sense: twenty energy bars do not make a barroom.
            total = sum(by_noun.values())
            confirmed = total - sum(part**2 for part in by_noun.values()) / total
            merit = KIND * confirmed * sum(covers[name].values()) ** 0.5
            stems = tuple(stem(word, "en") for word in name.split() if word != "of")
            kinds.append(Candidate(stems, name, merit, covers[name]))
    return [kind for kind in kinds if kind.merit * len(sample.texts) >= FAINT]
