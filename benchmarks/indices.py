"""How well each index chooses the count of a keyword list: python benchmarks/indices.py

On one small and one medium list of each set in quality/english.jsonl.
"""

import json

import numpy as np
from data import data_path

import kwcat

INDICES = ("auto", "wb", "ch", "xu", "csai", "sc", "dbi", "dunn", "bic")
SEEDS = range(4)


def measure(index, tasks):
    results = [kwcat.categorize(task["texts"], index=index) for task in tasks]
    pairs = list(zip(tasks, results, strict=True))
    ami = np.mean([kwcat.evaluate(task["labels"], result)["ami"] for task, result in pairs])
    ratios = [len(result.names) / len(set(task["labels"])) for task, result in pairs]
    print(f"| {index} | {ami:.3f} | ×{2 ** np.abs(np.log2(ratios)).mean():.2f} |", flush=True)


def steadiness(tasks):
    counts = [
        [len(kwcat.categorize(task["texts"], index="csai", seed=seed).names) for seed in SEEDS]
        for task in tasks
    ]
    steady = np.count_nonzero(np.ptp(counts, axis=1) <= 1)
    print(f"CSAI's count is within 1 over {len(SEEDS)} seeds on {steady} of {len(tasks)} lists.")


if __name__ == "__main__":
    with data_path("quality/english.jsonl").open(encoding="utf-8") as lines:
        tasks = [task for task in map(json.loads, lines) if task["name"][-1] == "0"]
    tasks = [task for task in tasks if task["size"] != "large"]
    print("| Index | AMI | Count off by |\n| --- | ---: | ---: |")
    for name in INDICES:
        measure(name, tasks)
    steadiness(tasks)
