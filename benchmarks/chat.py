"""Quality with a chat model, from recorded prompts: python benchmarks/chat.py FOLDER

Each prompt is written to FOLDER/ID.prompt.txt, and waits for its answer in FOLDER/ID.answer.txt.
Answers that are there already are replayed. An answer may lead to further prompts. FOLDER holds no
label and no name of a task, so whoever answers need see nothing else.
"""

import hashlib
import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean

from data import data_path
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

import kwcat

WHOLE = ("small0", "small1", "medium0", "medium1")
ASKED = 5  # Of a large task, one keyword in so many.


def read_tasks():
    with data_path("quality/english.jsonl").open(encoding="utf-8") as lines:
        tasks = [task for task in map(json.loads, lines) if task["family"] == "tags"]
    return [task for task in tasks if task["name"].endswith((*WHOLE, "large0"))]


def wait_for_answer(folder, prompt):
    name = hashlib.sha256(prompt.encode()).hexdigest()[:10]
    (folder / f"{name}.prompt.txt").write_text(prompt, "utf-8")
    path = folder / f"{name}.answer.txt"
    # A file that is empty, or changed a moment ago, may still be being written.
    while not (path.exists() and path.stat().st_size and time.time() > path.stat().st_mtime + 1):
        time.sleep(0.5)
    return path.read_text("utf-8")


def run(task, folder):
    """The result, and each prompt with its answer."""
    exchanges = []

    def llm(prompt):
        answer = wait_for_answer(folder, prompt)
        exchanges.append((prompt, answer))
        return answer

    budget = len(task["texts"]) // ASKED if task["size"] == "large" else None
    return kwcat.categorize(task["texts"], llm=llm, llm_budget=budget), exchanges


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    tasks = read_tasks()
    tokenizer = Tokenizer.from_file(hf_hub_download("openai-community/gpt2", "tokenizer.json"))
    offline = [kwcat.categorize(task["texts"]) for task in tasks]
    with ThreadPoolExecutor(len(tasks)) as pool:
        runs = list(pool.map(lambda task: run(task, folder), tasks))

    parts = {"whole": [], "a fifth": []}
    print(f"{'AMI':34} {'chat':>6} {'offline':>8} {'categories':>11} {'true':>5} {'requests':>9}")
    for task, default, (result, exchanges) in zip(tasks, offline, runs, strict=True):
        chat, own = (kwcat.evaluate(task["labels"], found)["ami"] for found in (result, default))
        sent, received = (
            sum(len(tokenizer.encode(text)) for text in texts)
            for texts in zip(*exchanges, strict=True)
        )
        part = "a fifth" if task["size"] == "large" else "whole"
        parts[part].append((chat, own, sent, received, len(task["texts"])))
        print(
            f"{task['name']:34} {chat:6.3f} {own:8.3f} {len(result.names):11} "
            f"{len(set(task['labels'])):5} {len(exchanges):9}"
        )
    for part, rows in parts.items():
        chat, own, sent, received, keywords = map(mean, zip(*rows, strict=True))
        print(
            f"{len(rows)} lists, {part}: AMI {chat:.3f}, offline {own:.3f}; GPT-2 tokens per 1,000 "
            f"keywords: {1000 * sent / keywords:,.0f} in, {1000 * received / keywords:,.0f} out"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
