"""Ranking names by what they mean, where there is a model to ask."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from kwcat.base.arrays import Floats
from kwcat.naming import english
from kwcat.naming.candidates import Candidate, by_merit
from kwcat.naming.samples import Sample
from kwcat.text.morphology import stem

Embed = Callable[[Sequence[str]], Floats]

# The broad ones among WordNet's topic domains. Accountants, banks and loans share no word and are
# no one kind of thing, but they are all "finance".
_TOPICS = """
academia accounting administration agriculture anatomy architecture art astronomy aviation banking
biology broadcasting business chemistry commerce communications computing construction cooking crime
dentistry ecology economics education electricity electronics engineering fashion film finance
fishing gardening genetics geology government grammar history industry investing law literature
mathematics medicine military music mythology pharmacology philosophy photography physics politics
pregnancy programming psychology publishing religion science shipping sports statistics taxation
technology telecommunication television theater transportation war woodworking
"""
HOPELESS = 0.2  # So far behind the best, a name is not worth embedding.
TOPIC = 0.17  # The merit of a topic that covers every member.
NEAREST_TOPICS = 3  # A topic covers the members that have it among this many nearest.
MIN_TOPIC_COVERAGE = 0.35
MIN_FOR_TOPIC = 5  # Members.
PLURAL = 0.04  # How much further from the centre a plural may be than its singular.


def rank_by_meaning(
    shortlists: list[list[Candidate]], samples: list[Sample], embed: Embed, language: str
) -> None:
    """Add to each candidate's merit its cosine to the group's centre, and sort by the sum.

    A topic goes first where it beats names that cover less than half of their group.
    """
    for found in shortlists:
        found[3:] = [other for other in found[3:] if other.merit > found[0].merit - HOPELESS]
        found += _plurals(found[:3]) if language == "en" else []
    needs_topic = [
        language == "en"
        and len(sample.texts) >= MIN_FOR_TOPIC
        and all(best.coverage < 0.5 for best in found[:1])
        for found, sample in zip(shortlists, samples, strict=True)
    ]
    topics = _TOPICS.split() if any(needs_topic) else []
    names = sorted({candidate.name for found in shortlists for candidate in found}.union(topics))
    vectors = dict(zip(names, embed(names), strict=True)) if names else {}
    topic_vectors = np.array([vectors[topic] for topic in topics])
    for found, sample, is_needed in zip(shortlists, samples, needs_topic, strict=True):
        for candidate in found:
            candidate.merit += round(float(vectors[candidate.name] @ sample.centre), 4)
        found.sort(key=by_merit, reverse=True)
        topic = _find_topic(sample, topics, topic_vectors) if is_needed else None
        if topic and all(topic.merit > candidate.merit for candidate in found):
            found.insert(0, topic)


def _plurals(candidates: list[Candidate]) -> list[Candidate]:
    """Only a model can tell that "car wash" is about cars, "office chair" not about offices."""
    return [
        replace(candidate, name=english.plural(candidate.name), merit=candidate.merit + PLURAL)
        for candidate in candidates
        if len(candidate.covers) > 1 and english.is_plainly_counted(candidate.name)
    ]


def _find_topic(sample: Sample, topics: list[str], vectors: Floats) -> Candidate | None:
    closeness = vectors @ sample.centre
    best = int(np.argmax(closeness))
    cosines = sample.vectors @ vectors.T
    coverage = np.dot((cosines > cosines[:, [best]]).sum(1) < NEAREST_TOPICS, sample.shares)
    # Some topic is always the nearest. It fits only if it is as central as the keywords are.
    is_central = closeness[best] >= np.median(sample.vectors @ sample.centre)
    # No word is as central as whole documents are, and a topic suits them better than a phrase.
    if coverage < MIN_TOPIC_COVERAGE or not (is_central or sample.is_prose):
        return None
    merit = round(float(closeness[best] + TOPIC * (1 + sample.is_prose) * coverage**0.5), 4)
    everything = dict(enumerate(sample.shares))  # So that it gets no second half.
    return Candidate((stem(topics[best], "en"),), topics[best], merit, everything)
