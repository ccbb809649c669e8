"""Write the table of words that `kwcat.text.vocabulary` reads: python scripts/build_vocabulary.py

Run it after a change to lexicon/. Each language has the words of its lexicon, with how often
they stand there. English also has those of WordNet's definitions and of the model's vocabulary.
"""

import re
import sys
from collections import Counter
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from kwcat.text import wordnet
from kwcat.text.acronyms import initials, may_be_acronym
from kwcat.text.variants import variant_key
from kwcat.text.vocabulary import TABLE, spelt_words
from kwcat.text.words import UNSPACED, stop_words

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
LEXICON = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent.parent / "lexicon"


def count_words(path: Path) -> Counter[str]:
    # Outside English a heading starts with its English name: "bakery = Backwaren: Brot, ...".
    text = path.read_text("utf-8")
    if path.stem != "en":
        text = re.sub(r"(?m)^[^=:\n]*[=:]|^#.*", "", text)
    words = spelt_words(text)
    if 2 * sum(map(str.isascii, words)) < len(words):  # In another script, these are brands.
        words = [word for word in words if not word.isascii() and not UNSPACED.search(word)]
    counts = Counter(words)
    if path.stem == "en":
        # A use among everyday terms says more about what people type than one in a dictionary.
        counts = Counter({word: 5 * count for word, count in counts.items()})
        for sense in range(len(wordnet.column("offsets"))):
            counts.update(spelt_words(wordnet.definition(sense)))
        # The model's whole words add places and people. They come in order of frequency.
        for token, rank in Tokenizer.from_pretrained(MODEL).get_vocab().items():
            if token.isascii() and token.isalpha() and len(token) > 2:
                counts[token] += 50_000 // rank
    counts.update(spelt_words(" ".join(stop_words(path.stem))) if counts else [])
    return counts


def find_acronyms() -> list[str]:
    """The initials that are a synonym of their phrase in WordNet, or share its topic."""
    topics = re.findall("(?m)^[^#].*?: (.*)", (LEXICON / "en.txt").read_text("utf-8"))
    groups = [topic.split(", ") for topic in topics]
    groups += map(wordnet.synonyms, range(len(wordnet.column("offsets"))))
    found = set()
    for terms in groups:
        short = {term.lower() for term in terms if may_be_acronym(term)}
        found |= {f"{one} {variant_key(term)}" for term in terms for one in initials(term) & short}
    return sorted(found)


def as_bytes(lines: list[str]) -> np.ndarray:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def main() -> None:
    table = {"en_acronyms": as_bytes(find_acronyms())}
    for path in sorted(LEXICON.glob("??.txt")):
        counts = count_words(path)
        if words := sorted(counts):
            table[path.stem] = as_bytes(words)
            table[f"{path.stem}_counts"] = np.array([min(counts[w], 255) for w in words], np.uint8)
    np.savez_compressed(TABLE, **table)


if __name__ == "__main__":
    main()
