"""`categorize --documents` beside tuned BERTopic, on the same model, each choosing its own count.

    python benchmarks/documents.py [SET ...]

Needs the extra `models` and bertopic. The sets are read from data/docs/ in the folder KWCAT_DATA
(default: ../shared). BERTopic is tuned as its FAQ advises: small topics, then outliers placed.
"""

import sys
import warnings

from bertopic import BERTopic
from data import read_labelled
from sentence_transformers import SentenceTransformer
from sklearn.metrics import adjusted_mutual_info_score
from umap import UMAP

import kwcat
from kwcat.base.options import Options
from kwcat.similarity.encoders import ENGLISH_MODEL
from kwcat.similarity.passages import document_vectors

SETS = ["20newsgroups", "arxiv", "bbc"]


def bertopic(texts, vectors):
    umap = UMAP(n_components=5, min_dist=0.0, metric="cosine", random_state=0)
    model = BERTopic(umap_model=umap, min_topic_size=3 if len(texts) < 1000 else 10)
    topics = model.fit_transform(texts, vectors)[0]
    if -1 in topics and max(topics) >= 0:
        topics = model.reduce_outliers(texts, topics, strategy="embeddings", embeddings=vectors)
    return topics


def keywords_alone(texts):
    found = kwcat.extract_keywords(texts)
    joined = [", ".join(keyword for keyword, _ in pairs) for pairs in found]
    return kwcat.categorize(joined, similarity="embedding").labels


def usual_vectors(texts):
    """As BERTopic makes them: of the first 256 tokens."""
    return SentenceTransformer(ENGLISH_MODEL).encode(texts, normalize_embeddings=True)


METHODS = {
    "kwcat": lambda texts: kwcat.categorize(texts, documents=True).labels,
    "kwcat, keywords alone": keywords_alone,
    "BERTopic": lambda texts: bertopic(texts, usual_vectors(texts)),
    "BERTopic, whole documents": lambda texts: bertopic(texts, document_vectors(texts, Options())),
}

if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for name in sys.argv[1:] or SETS:
        texts, truth = read_labelled(f"docs/{name}")
        print(f"{name}: {len(texts):,} documents in {len(set(truth))} classes")
        for title, method in METHODS.items():
            labels = method(texts)
            ami = adjusted_mutual_info_score(truth, labels)
            print(f"  {title:<26} AMI {ami:.3f} with {len(set(labels))} groups", flush=True)
