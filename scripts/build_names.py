"""Build the tables of English names from WordNet: python scripts/build_names.py

Needs the extra `tables`, `python -m nltk.downloader wordnet`, and the default model's tokenizer,
whose vocabulary serves as a list of common English words.
"""

import re
from collections import Counter
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import inflect
import lemminflect
from nltk.corpus import wordnet
from tokenizers import Tokenizer

FOLDER = Path(__file__).parent.parent / "kwcat/naming/data"

# WordNet's upper levels are full of words under which nobody files anything ("instrumentality"),
# and no count tells them from the good ones. So a broad sense needs one of these words.
BROAD = re.split(r",\s", Path(__file__).with_name("broad_kinds.txt").read_text().strip())
MIN_BROAD = 45  # A sense is broad if it has this many below it.
# In the name of a narrow sense: jargon, vagueness, or a label that people may resent.
UNFIT = """
abstract act activity agent animate bad biological bisexual bodily category cognitive common
condition covering edible entity establishment factor false family fundamental genus good homosexual
human idler implement libertine linguistic lunatic matter mistress object oldster order organism
part person perversion pervert phenomenon piece primitive process property prostitute quantity
relation religious reprobate savage serving simple simpleton spatial state structure substance
temporal thing true unfortunate unit unpleasant
"""
THINGS = ("animal", "artifact", "location", "object", "person", "plant")
UNCOUNTED = """
aircraft art cheese coffee earth food fruit glass hair home internet land meat milk money nature off
offspring people produce rice software spacecraft steel sugar tea time transport travel water web
wine wood work world
"""


def phrase_counts() -> Counter[str]:
    """How often each word and pair of words occurs in WordNet's definitions and examples."""
    counts: Counter[str] = Counter()
    for sense in wordnet.all_synsets():
        for text in (sense.definition(), *sense.examples()):
            words = re.findall("[a-z]+", text.lower())
            counts.update([*words, *map(" ".join, pairwise(words))])
    return counts


counts = phrase_counts()
common = set(Tokenizer.from_pretrained("sentence-transformers/all-MiniLM-L6-v2").get_vocab())


@cache
def plural(name: str) -> str:
    """The form that WordNet bears out best. Either library alone errs: "thiefs", "lawmans"."""
    head, of, rest = name.partition(" of ")
    start, space, noun = head.rpartition(" ")
    listed = lemminflect.getAllInflections(noun, "NOUN").get("NNS", ())
    forms = [*(form for form in listed if form != noun), inflect.engine().plural_noun(noun)]
    guesses = lemminflect.getAllInflectionsOOV(noun, "NOUN").get("NNS", ())
    best = max(
        [*forms, *(guess for guess in guesses if guess != noun)],
        key=lambda form: (counts[form], wordnet.morphy(form, "n") is not None, forms.count(form)),
    )
    return start + space + best + of + rest


def heading(name: str, sense: Any) -> str:
    """The plural of a noun that is counted ("tools"), else the noun as it is ("furniture")."""
    one = name.split()[-1]
    many = plural(one)
    share = counts[many] / (counts[many] + counts[one] + 1)
    field = sense.lexname().removeprefix("noun.")
    is_thing = field in THINGS
    has_article = re.match(r"(\(.*?\) )?(an?|any|one|someone) ", sense.definition())
    is_rare = counts[one] < 60 and one[-1] != "s" and not one.endswith(("ing", "wear", "ware"))
    is_attested = many in common or share > 0.08 or (is_rare and is_thing and has_article)
    is_counted = share > 0.35 or (is_attested and (is_thing or has_article))
    is_exception = one in UNCOUNTED.split() or one.endswith("fish")
    return plural(name) if is_counted and not is_exception else name


def clarity(lemma: Any) -> float:
    """The share of the word's uses that have this sense."""
    rivals = wordnet.lemmas(lemma.name(), "n")
    uses = [(rival.count() + 1) / rank for rank, rival in enumerate(rivals, 1)]
    return uses[[rival.synset() for rival in rivals].index(lemma.synset())] / sum(uses)


def narrow_name(lemma: Any) -> str | None:
    name = lemma.name().replace("_", " ")
    words = name.split()
    if not re.fullmatch("[a-z]{3,}( [a-z]{3,})?", name) or set(words) & set(UNFIT.split()):
        return None
    is_common = all(word in common or plural(word) in common for word in words)
    written = counts[name] + counts[plural(name)] + 5 * lemma.count()
    if written < (len(words) - 1 if is_common else 5) or clarity(lemma) < 0.08:
        return None
    return heading(name, lemma.synset())


def broad_name(lemma: Any) -> str | None:
    name = lemma.name().replace("_", " ")
    is_clear = lemma.name() == lemma.synset().lemma_names()[0] or clarity(lemma) >= 0.04
    return next((form for form in (name, plural(name)) if form in BROAD and is_clear), None)


def kinds() -> list[str]:
    """The senses that make good names: the row number in the WordNet table, and the name."""
    rows = []
    for number, sense in enumerate(wordnet.all_synsets("n")):
        below = sum(1 for _ in sense.closure(lambda s: s.hyponyms() + s.instance_hyponyms()))
        if below < 2 or sense.usage_domains():
            continue
        names = [broad_name(lemma) for lemma in sense.lemmas()]
        if below < MIN_BROAD:  # Beyond the first two, a sense's words are seldom the usual ones.
            names[2:2] = [narrow_name(lemma) for lemma in sense.lemmas()[:2]]
        if name := next(filter(None, names), None):
            rows.append(f"{number}\t{name}")
    return rows


def is_counted_noun(word: str) -> bool:
    """Whether the word is a familiar one for things or people, and so plural as a heading."""
    lemmas = wordnet.lemmas(word, "n")
    fields = [lemma.synset().lexname().removeprefix("noun.") for lemma in lemmas]
    return (
        (word in common or counts[word] > 1)
        and lemmas[0].name() == word == wordnet.morphy(word, "n")
        and not word.endswith(("s", "ing"))
        and fields[0] in (*THINGS, "communication", "event", "group", "possession")
        and "food" not in fields[:4]  # As food, a salmon or a turkey is not counted.
        and heading(word, lemmas[0].synset()) != word
    )


if __name__ == "__main__":
    (FOLDER / "kinds.tsv").write_text("\n".join(kinds()) + "\n")
    words = sorted(filter(str.isalpha, wordnet.all_lemma_names("n")))
    plurals = [f"{word}\t{plural(word)}" for word in words if is_counted_noun(word)]
    (FOLDER / "plurals.tsv").write_text("\n".join(plurals) + "\n")
