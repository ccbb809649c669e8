"""Wall time and peak memory of every command and API entry: python benchmarks/speed.py [PART ...]

peers      the whole job, with a cold vector cache, beside a Ward script and EVoC
huge       a million keywords beside 50,000
commands   assign, extract, validate, evaluate, similarity and --help, as whole processes
api        each function, reader and writer within one process, with the vector cache warm
wordnet    the Jiang-Conrath matrix beside NLTK (needs NLTK's wordnet and wordnet_ic)

Runs on Linux and macOS. The models must have been downloaded. KWCAT_PEERS_PYTHON may name another
Python that has the peers and sentence-transformers.
"""

import argparse
import dataclasses
import os
import random
import subprocess
import sys
import tempfile
import time
import tracemalloc
from functools import cache
from itertools import combinations
from pathlib import Path

from data import data_path, read_labelled

KWCAT = [sys.executable, "-m", "kwcat"]
# A child starts with its parent's peak memory, so a small process stands in between.
METER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
LARGE, HUGE = 50_000, 1_000_000
MAX_FOR_WARD = 10_000  # Its memory grows with the square of the list.
TAG_SETS = "tags/yelp tags/foursquare tags/google_product_en tags/osm_en tags/wands_queries"
QUERY_SETS = "short/searchsnippets short/stackoverflow short/agnews short/biomedical"
SEARCH_SETS = "ai_tools citation conveyor payday prompts semaglutide weight_loss"


def filled_up(real, size):
    """Real texts, and past their number, the start of one with the end of another."""
    draw, real = random.Random(0), list(dict.fromkeys(real))
    texts = dict.fromkeys(draw.sample(real, min(size, len(real))))
    while len(texts) < size:
        first, second = (text.split() for text in draw.sample(real, 2))
        texts[" ".join(first[: len(first) // 2] + second[len(second) // 2 :])] = None
    return list(texts)


def queries(size):
    sets = (read_labelled(f"search/{name}")[0] for name in SEARCH_SETS.split())
    return filled_up([query for own in sets for query in own], size)


def products(size):
    return filled_up(read_labelled("big/instacart_products")[0], size)


def german(size):
    return filled_up(read_labelled("tags/google_product_de")[0], size)


def tags(size):
    """Real tags of one to three words, and past their number, runs of words from short texts."""
    draw = random.Random(0)
    real = [
        tag for name in TAG_SETS.split() for tag in read_labelled(name)[0] if tag.count(" ") < 3
    ]
    found = dict.fromkeys(draw.sample(real, len(real)))
    texts = [text.split() for name in QUERY_SETS.split() for text in read_labelled(name)[0]]
    while len(found) < size:
        words = draw.choice(texts)
        start = draw.randrange(len(words))
        found[" ".join(words[start : start + draw.randint(1, 3)])] = None
    return list(found)[:size]


def typos(size):
    """Tags, and for one in six a copy with a letter left out or doubled."""
    draw, clean = random.Random(0), tags(size)
    found = {}
    for place, tag in enumerate(clean):
        found[tag] = None
        if place % 6 == 0 and len(tag) > 4:
            at = draw.randrange(1, len(tag) - 1)
            found[tag[:at] + tag[at] * draw.choice([0, 2]) + tag[at + 1 :]] = None
    return list(found)[:size]


LISTS = {make.__name__: make for make in (queries, products, typos, german)}


@cache
def list_file(make, size):
    path = Path(f"{make.__name__}{size}.txt")
    path.write_text("\n".join(make(size)) + "\n", encoding="utf-8")
    return path


def process(command, *, cold=False, repeats=1):
    """The median seconds and the peak megabytes of a whole process."""
    runs = []
    for _ in range(repeats):
        if cold:
            subprocess.run([*KWCAT, "cache", "--clear"], check=True, capture_output=True)
        done = subprocess.run([sys.executable, "-c", METER, *command], capture_output=True)
        if done.returncode:
            sys.exit(f"{command} failed:\n{done.stderr.decode()[-2000:]}")
        seconds, peak = map(float, done.stdout.split())
        runs.append((seconds, peak / 2 ** (20 if sys.platform == "darwin" else 10)))
    return sorted(runs)[len(runs) // 2]


def show(title, seconds, megabytes, remark=""):
    print(f"{title:46} {seconds:8.2f} s {megabytes:7,.0f} MB  {remark}", flush=True)


def categorize(path, **how):
    return process([*KWCAT, "categorize", path, "-o", "out.csv"], **how)


def peers(asked):
    job = [os.environ.get("KWCAT_PEERS_PYTHON", sys.executable), data_path("quality/peer_job.py")]
    for size in asked.sizes:
        for name in asked.lists or LISTS:
            path, title, times = list_file(LISTS[name], size), f"{size:,} {name}", []
            for peer in asked.peers:
                if peer != "ward" or size <= MAX_FOR_WARD:
                    times.append(process([*job, peer, path]))
                    show(f"{title}: {peer}", *times[-1])
            ours = categorize(path, cold=True, repeats=1 if size >= LARGE else 5)
            show(f"{title}: kwcat", *ours, f"{min(times)[0] / ours[0]:.1f}x" if times else "")


def huge(asked):
    for name in asked.lists or ["products"]:
        large, most = (categorize(list_file(LISTS[name], n), cold=True) for n in (LARGE, HUGE))
        show(f"{LARGE:,} {name}", *large)
        show(f"{HUGE:,} {name}", *most, f"{most[0] / large[0]:.1f} times as long")


def commands(asked):
    def run(title, *arguments, **how):
        show(title, *process([*KWCAT, *arguments], **how))

    run("--help", "--help", repeats=5)
    run("similarity", "similarity", "eatery", "grill", repeats=5)
    categorize(list_file(products, 2_500))
    table = Path("out.csv").rename("table.csv")
    run("evaluate, 2,500 rows", "evaluate", table, "--labels", "subcategory")
    for size in (100, LARGE):
        path = list_file(products, size)
        run(f"assign {size:,} to 2,500, cold", "assign", path, "--categories", table, cold=True)
        outputs = ("-o", "out.xlsx", "-o", "out.html")
        run(f"categorize {size:,} to xlsx and html, warm", "categorize", path, *outputs)
    for size in (10, 500):
        Path("documents.txt").write_text("\n".join(read_labelled("docs/arxiv")[0][:size]), "utf-8")
        run(f"extract, {size} abstracts, cold", "extract", "documents.txt", cold=True)
    for name in ("iris", "s1", "birch1"):
        run(f"validate {name}", "validate", data_path(f"points/{name}.csv.gz"))


def api(asked):
    import kwcat

    def call(title, function, *arguments, **options):
        """Timed once, then run again under tracemalloc for what it allocates."""
        start = time.perf_counter()
        value = function(*arguments, **options)
        seconds = time.perf_counter() - start
        tracemalloc.start()
        function(*arguments, **options)
        show(title, seconds, tracemalloc.get_traced_memory()[1] / 2**20)
        tracemalloc.stop()
        return value

    def subcategories(result):
        return dataclasses.replace(result).subcategories  # A copy has not worked them out yet.

    for size in (100, LARGE):
        keywords, new = products(size), tags(100)
        kwcat.categorize(keywords).assign(new)
        result = call(f"{size:,}: categorize", kwcat.categorize, keywords)
        call(f"{size:,}: recut", result.recut, 2 * len(result.names))
        call(f"{size:,}: subcategories", subcategories, result)
        call(f"{size:,}: assign 100", result.assign, new)
        call(f"{size:,}: evaluate", kwcat.evaluate, result.labels // 2, result)
        result.save("out.json")  # So that no writer pays for subcategories and curves.
        for suffix in ("csv", "tsv", "json", "xlsx", "html"):
            call(f"{size:,}: write {suffix}", result.save, f"out.{suffix}")
        for path in (list_file(products, size), "out.csv", "out.tsv", "out.json", "out.xlsx"):
            call(f"{size:,}: read {Path(path).suffix[1:]}", kwcat.read_keywords, path)
        call(f"{size:,}: load", kwcat.load, "out.csv")


def wordnet(asked):
    from nltk.corpus import wordnet as reference
    from nltk.corpus import wordnet_ic

    import kwcat

    counts = wordnet_ic.ic("ic-semcor-add1.dat")
    nouns = [word for word in read_labelled("words/battig_full")[0] if reference.synsets(word, "n")]
    words = random.Random(0).sample(nouns, 2_000)
    kwcat.jiang_conrath_matrix(["car", "bus"])  # Neither side is timed loading its data.
    start = time.perf_counter()
    kwcat.jiang_conrath_matrix(words)
    ours = 2_000 * 1_999 / 2 / (time.perf_counter() - start)
    senses = [reference.synsets(word, "n") for word in words[:150]]
    start = time.perf_counter()
    for first, second in combinations(senses, 2):
        max(one.jcn_similarity(other, counts) for one in first for other in second)
    theirs = 150 * 149 / 2 / (time.perf_counter() - start)
    print(f"Pairs a second: kwcat {ours:,.0f}, NLTK {theirs:,.0f}, {ours / theirs:.0f}x")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (peers, huge, commands, api, wordnet)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--sizes", nargs="+", type=int, default=[100, 2_500, LARGE])
    parser.add_argument("--lists", nargs="+", choices=LISTS)
    parser.add_argument(
        "--peers", nargs="*", choices=["ward", "evoc", "bertopic"], default=["ward", "evoc"]
    )
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["KWCAT_CACHE_DIR"] = str(Path(folder, "cache"))
        for name in asked.parts or parts:
            parts[name](asked)
