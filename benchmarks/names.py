"""How near kwcat's names for the true groups are to their real names, beside two baselines.

python benchmarks/names.py [--show]    needs the extra `models` and bertopic; --show lists the names

The judge is all-mpnet-base-v2, which the namer does not use.
"""

import re
import sys
from collections import Counter
from functools import partial

import numpy as np
from bertopic import BERTopic
from bertopic.backend import BaseEmbedder
from bertopic.cluster import BaseCluster
from bertopic.dimensionality import BaseDimensionalityReduction
from data import read_labelled
from sentence_transformers import SentenceTransformer
from sklearn.feature_extraction.text import CountVectorizer

from kwcat.base.arrays import group_members
from kwcat.base.options import Options
from kwcat.naming import name_groups
from kwcat.similarity.encoders import Embedder

MAIN = [
    "words/battig",
    "words/ap",
    "tags/yelp",
    "tags/foursquare",
    "tags/google_product_en",
    "tags/instacart",
]
FURTHER = ["words/essli", "tags/osm_en", "tags/wands_queries", "short/banking77"]
MIN_FURTHER_GROUP = 4  # Most classes of wands_queries hold a single query.

embed_texts = Embedder(Options(language="en"))


def read_groups(name):
    """The sorted texts, their labels, and each label's real name."""
    texts, classes = read_labelled(name)
    sizes = Counter(classes)
    rows = sorted(
        (text, re.sub("_|(?<=[a-z])(?=[A-Z])", " ", label))
        for text, label in zip(texts, classes, strict=True)
        if name in MAIN or sizes[label] >= MIN_FURTHER_GROUP
    )
    names, labels = np.unique([label for _, label in rows], return_inverse=True)
    return [text for text, _ in rows], labels, names.tolist()


def central_keywords(texts, labels, vectors):
    return [
        texts[members[np.argmax(vectors[members] @ vectors[members].sum(0))]]
        for members in group_members(labels)
    ]


def bertopic_words(texts, labels, vectors):
    model = BERTopic(
        embedding_model=BaseEmbedder(),
        umap_model=BaseDimensionalityReduction(),
        hdbscan_model=BaseCluster(),
        vectorizer_model=CountVectorizer(stop_words="english"),
    )
    topics, _ = model.fit_transform(texts, vectors, y=labels.tolist())
    return [
        " ".join(word for word, _ in model.get_topic(topics[members[0]])[:3])
        for members in group_members(labels)
    ]


METHODS = {
    "Central keyword": central_keywords,
    "BERTopic": bertopic_words,
    "kwcat": partial(name_groups, embed=embed_texts),
    "kwcat, no model": partial(name_groups, embed=None),
}


def print_row(*cells):
    print("|", " | ".join(f"{c:.3f}" if isinstance(c, float) else str(c) for c in cells), "|")


def score_set(name, judge):
    texts, labels, real_names = read_groups(name)
    vectors, truth = embed_texts(texts), judge(real_names)
    names = {method: function(texts, labels, vectors) for method, function in METHODS.items()}
    if "--show" in sys.argv:
        for real, given in zip(real_names, names["kwcat"], strict=True):
            print(f"{real}: {given}", file=sys.stderr)
    scores = [float((judge(given) * truth).sum(1).mean()) for given in names.values()]
    print_row(name.partition("/")[2], len(real_names), *scores)
    return scores


def main():
    model = SentenceTransformer("sentence-transformers/all-mpnet-base-v2")
    judge = partial(model.encode, normalize_embeddings=True)
    print_row("Set", "Groups", *METHODS)
    print_row(*["---"] * (len(METHODS) + 2))
    for sets in (MAIN, FURTHER):
        scores = [score_set(name, judge) for name in sets]
        print_row("**Mean**", "", *np.mean(scores, 0).tolist())


if __name__ == "__main__":
    main()
