"""Names that the members need not hold: their kind in WordNet, or a heading of the lexicon."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np

from kwcat.base.arrays import Floats
from kwcat.naming import english
from kwcat.naming.candidate import Candidate, Stems, fits
from kwcat.naming.reading import Role, look_up, read_words
from kwcat.naming.samples import Sample
from kwcat.similarity.lexicon import SORTS, read_lexicon
from kwcat.text.morphology import singular
from kwcat.text.phrases import Entry

# Merit beside coverage, for a topic, a domain, and a narrow kind that every member belongs to.
TOPIC, DOMAIN, KIND = 0.1, 0.05, 0.5
BY_HEAD = 0.5  # The part of that which counts when only a member's head noun is of the kind.
FAINT = 0.15  # With less merit × members, a kind is a coincidence of rare senses.
AS_MUCH, NEEDLESS = 0.95, 0.5  # Against a domain with a topic that covers about as much.
# Half of a topic may do: "frutas" of "frutas y verduras". In English, only one that members hold.
_HALVES = re.compile(r"(\w+)(?: (?:and|e|en|et|i|und|y|и) |・)(\w+)")
SURE = 0.25  # A lower top score is a guess.
LEAST = 0.25  # Coverage.


def telling_parts(sample: Sample, seed: Stems) -> list[list[str]]:
    """By member, its phrases without the seed term and the words that most members hold. Those
    have a sense of their own on a narrow list: the belt of a conveyor is no clothing."""
    usual = seed.union(filter(sample.mostly_holds, sample.holders))
    return [
        [
            "".join([w.text for w in words if w.role is Role.WORD and w.stem not in usual]).strip()
            for words in member
        ]
        for member in sample.words
    ]


def find_headings(
    scores: Floats, sample: Sample, language: str, is_narrow: bool
) -> list[Candidate]:
    """The few topics and domains that most members have. `scores` are the lexicon's."""
    lexicon, shares = read_lexicon(language), sample.shares
    sorts = dict(zip(SORTS, shares @ scores[:, lexicon.sorts], strict=True))
    are_goods = sorts["product"] > 2 * (sorts["shop"] + sorts["place"] + sorts["service"])
    found = []
    by_topic: dict[int, float] = defaultdict(float)  # By domain, what its best topic covers.
    for topic, truth in _commonest(scores[:, lexicon.topics], shares):
        name, domain = lexicon.headings[topic], int(lexicon.domain_of[topic])
        # Veggie burgers are no "burger restaurants".
        if fits(name) and not (are_goods and _is_place(name, language)):
            found.append(_candidate(name, truth, shares, TOPIC, language))
            by_topic[domain] = max(by_topic[domain], found[-1].coverage)
    found += [
        _candidate(half, one.truth, shares, TOPIC, language)
        for one in found
        if one.coverage > 0.7 and not is_narrow and (halves := _HALVES.fullmatch(one.name))
        for half in halves.groups()
        if language != "en" or look_up(half, language)[0] in sample.holders
    ]
    # The last domain only gathers names and places, which its topics tell apart.
    for domain, truth in _commonest(scores[:, lexicon.domains][:, :-1], shares):
        is_needless = is_narrow or by_topic[domain] >= AS_MUCH * float(shares @ truth)
        if fits(name := lexicon.headings[lexicon.domains][domain]):
            found.append(_candidate(name, truth, shares, DOMAIN - NEEDLESS * is_needless, language))
    return found


def _commonest(scores: Floats, shares: Floats) -> list[tuple[int, Floats]]:
    """Columns, each with how true it is of each member."""
    # A member's second purpose is true of it too, if it scores two thirds of the first.
    truth = (scores * (2 / scores.max(1, keepdims=True).clip(SURE)) - 0.3).clip(0, 1)
    coverage = (shares @ truth).round(5)
    likely = np.flatnonzero(coverage >= LEAST)
    best = likely[np.argsort(-coverage[likely], kind="stable")[:3]].tolist()
    return [(column, truth[:, column].copy()) for column in best]


@cache
def _is_place(heading: str, language: str) -> bool:
    lexicon = read_lexicon(language)
    return bool(lexicon.scores([heading])[0, lexicon.sorts][SORTS.index("place")] > 0.7)


def find_kinds(members: Sequence[Sequence[str]], shares: Floats, least: float) -> list[Candidate]:
    """What at least that share of the members, each given as English phrases, are kinds of."""
    counts: Counter[str] = Counter()
    entries = []
    for phrases in members:
        entries.append([english.head_entry(phrase) for phrase in phrases])
        counts.update(
            list({name: 1 for one in entries[-1] for name in english.find_kinds(one.word)})
        )
        if max(counts.values(), default=0) + len(members) - len(entries) < least * len(members):
            return []
    # "Italian" and "Thai" beside "Mexican" are cuisines or peoples rather than languages.
    counts["languages"] *= counts["languages"] > 0.85 * len(members)
    names = (name for name, count in counts.items() if count >= max(least * len(members), 2))
    return [
        kind
        for name in names
        if (kind := _kind(name, entries, shares)).bonus * len(members) >= FAINT
    ]


def _kind(name: str, entries: list[list[Entry]], shares: Floats) -> Candidate:
    truth = np.zeros(len(entries))
    by_noun: dict[str, float] = defaultdict(float)
    for member, (own, share) in enumerate(zip(entries, shares.tolist(), strict=True)):
        for entry in own:
            if evidence := english.find_kinds(entry.word).get(name):
                truth[member], specificity = evidence
                say = share * (1 if entry.whole else BY_HEAD) / len(own)
                by_noun[singular(entry.word.rpartition("_")[2])] += say * evidence[0] * specificity
    # Only different nouns confirm a sense: twenty energy bars do not make a barroom.
    total = sum(by_noun.values())
    confirmed = total - sum(part**2 for part in by_noun.values()) / total
    return _candidate(name, truth, shares, KIND * confirmed * float(shares @ truth) ** 0.5, "en")


def _candidate(name: str, truth: Floats, shares: Floats, bonus: float, language: str) -> Candidate:
    stems = frozenset(word.stem for word in read_words(name, language) if word.stem)
    coverage, is_broad = float(shares @ truth), bonus < TOPIC
    return Candidate(name, name, stems, truth, coverage, bonus, is_term=False, is_broad=is_broad)
