"""How well `assign` places keywords, beside simple classifiers on the same embeddings.

python benchmarks/assign.py [SET ...]    where a set is a path under $KWCAT_DATA/data, less .tsv
"""

import random
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
from data import read_labelled
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier

import kwcat
from kwcat.base.arrays import group_sums, unit
from kwcat.similarity.encoders import embed

SETS = ["tags/yelp", "tags/foursquare", "tags/instacart", "short/banking77"]
SEEDS = range(100, 103)
EXAMPLES = 5
THRESHOLDS = (0.1, 0.2, 0.3, 0.4)


def read_groups(name):
    groups = defaultdict(list)
    for text, label in zip(*read_labelled(name), strict=True):
        groups[label.replace("_", " ")].append(text)
    return dict(sorted(groups.items()))


def draw(groups, examples, seed):
    """A table with some examples of each category that has more, and the rest with their truth."""
    rng, table, truth = random.Random(seed), {}, {}
    for name, texts in groups.items():
        count = examples if isinstance(examples, int) else int(examples * len(texts))
        if len(texts) > count:
            shuffled = rng.sample(texts, len(texts))
            table[name] = shuffled[:count]
            truth |= dict.fromkeys(shuffled[count:], name)
    return table, truth


def accuracy(names, truth):
    return 100 * np.mean([name == right for name, right in zip(names, truth.values(), strict=True)])


def placed_in(result):
    return [result.names[label] for label in result.labels]


def accuracies(groups, examples, seed):
    table, truth = draw(groups, examples, seed)
    categories = kwcat.load(table)
    result = categories.assign(list(truth), threshold=0)
    alone = categories.assign(list(truth), threshold=0, independent=True)
    names, new = np.array(list(table)), embed(list(truth), result.options)
    if examples:
        known = embed([text for texts in table.values() for text in texts], result.options)
        labels = np.repeat(np.arange(len(table)), [len(texts) for texts in table.values()])
        guesses = {
            "nearest centroid": (new @ unit(group_sums(known, labels)).T).argmax(1),
            "1 neighbour": KNeighborsClassifier(1).fit(known, labels).predict(new),
            "5 neighbours": KNeighborsClassifier(5, weights="distance")
            .fit(known, labels)
            .predict(new),
            "logistic regression": LogisticRegression(C=10, max_iter=500)
            .fit(known, labels)
            .predict(new),
        }
    else:
        guesses = {"nearest name": (new @ embed(list(table), result.options).T).argmax(1)}
    found = {method: names[guess] for method, guess in guesses.items()}
    found |= {"kwcat, independent": placed_in(alone), "kwcat": placed_in(result)}
    return {method: accuracy(own, truth) for method, own in found.items()}


def left_unplaced(groups, examples, seed):
    """With a fifth of the categories withheld, the shares of theirs and of the others' keywords."""
    table, truth = draw(groups, examples, seed)
    withheld = random.Random(seed).sample(list(table), round(len(table) / 5))
    categories = kwcat.load({name: own for name, own in table.items() if name not in withheld})
    result = categories.assign(list(truth))
    is_withheld = np.isin(list(truth.values()), withheld)
    alone = categories.assign(list(truth), independent=True)
    unplaced = {"default": result.labels == -1, "default, independent": alone.labels == -1}
    unplaced |= {fit: result.fit < fit for fit in THRESHOLDS}
    return {
        threshold: [100 * own[is_withheld].mean(), 100 * own[~is_withheld].mean()]
        for threshold, own in unplaced.items()
    }


def report(title, measure, sets, examples, seeds=SEEDS):
    runs = [[measure(groups, examples, seed) for seed in seeds] for groups in sets.values()]
    print(f"\n| {title} | {' | '.join(sets)} | Mean |\n| --- |{' ---: |' * (len(sets) + 1)}")
    for row in runs[0][0]:
        means = np.array([[np.ravel(run[row]) for run in own] for own in runs]).mean(1)
        cells = (" / ".join(f"{value:.1f}" for value in own) for own in [*means, means.mean(0)])
        print(f"| {row} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    sets = {Path(name).name: read_groups(name) for name in sys.argv[1:] or SETS}
    report(f"Accuracy, {EXAMPLES} examples", accuracies, sets, EXAMPLES)
    report("Accuracy, names only", accuracies, sets, 0, seeds=[0])
    for title, examples in [
        ("names only", 0),
        (f"{EXAMPLES} examples", EXAMPLES),
        ("half known", 0.5),
    ]:
        report(f"Threshold, {title}", left_unplaced, sets, examples)
