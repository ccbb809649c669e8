"""Small inputs of the kinds that break grouping tools, with the right results."""

import json
import os
import random
import subprocess
import sys

import numpy as np
import pytest

import kwcat

NINE = ["apple", "pear", "plum", "hammer", "saw", "drill", "violin", "cello", "flute"]


def groups(result):
    return {frozenset(result.keywords[i] for i in c.members) for c in result.categories}


def expected(text):
    return {frozenset(group.split(", ")) for group in text.split(" | ")}


def members(text):
    return text.replace(" | ", ", ").split(", ")


@pytest.mark.parametrize(
    "text",
    [
        "apple, pear, plum | hammer, saw, drill | violin, cello, flute",
        "pizza, kebab | haircut, manicure",
        "pizza, kebab | haircut",
        "pizza",
        "sofa, sofas, couch, settee",
        "sofa, couch",
        "apple, pear, plum, banana, mango, cherry, peach, grape",
        "paint, painter, painters, painting",
        "how to boil rice, how to cook rice | how to fix a bike, how to oil a bike",
        "best pizza near me, best sushi near me | best plumber near me, best electrician near me",
        "dog food, dog kibble, puppy food | dog grooming, dog haircut, dog groomer",
        "cat, dog | red, blue | Monday, Friday | piano, guitar | Paris, London",
    ],
)
def test_small_lists_group_as_a_person_would(text):
    result = kwcat.categorize(members(text))
    assert groups(result) == expected(text)
    assert not any("weak" in note for note in result.notes)


def test_plain_kinds_are_named_by_their_kind():
    result = kwcat.categorize(NINE)
    for keyword, name in [("apple", "fruit"), ("saw", "tool"), ("flute", "instrument")]:
        assert name in result.names[result.labels[NINE.index(keyword)]]


def test_a_shared_frame_is_no_name():
    frames = ["how to boil rice", "how to cook rice", "how to fix a bike", "how to oil a bike"]
    result = kwcat.categorize(frames)
    assert "rice" in result.names[result.labels[0]]
    assert "bike" in result.names[result.labels[2]]
    assert not any("how" in name for name in result.names)


@pytest.mark.parametrize(
    "text",
    [
        "pizza | haircut",
        "tax | giraffe | violin",
        "tax | giraffe | violin | cloud | sock | algebra | harbour | pepper | wedding | laser",
    ],
)
def test_unrelated_keywords_are_not_forced_together(text):
    result = kwcat.categorize(members(text))
    assert groups(result) == expected(text)
    assert any("structure is weak" in note for note in result.notes)


def test_repeats_change_nothing_and_all_come_back():
    rest = ["Pizza", "kebab", "haircut", "manicure"]
    once, often = kwcat.categorize(["pizza", *rest]), kwcat.categorize(["pizza"] * 500 + rest)
    assert len(often.labels) == 504
    assert often.labels[499:].tolist() == once.labels.tolist()
    assert often.names == once.names


@pytest.mark.parametrize("similarity", ["auto", "wordnet", "embedding", "tfidf"])
def test_order_changes_nothing(service_tags, similarity):
    def verdicts(keywords):
        result = kwcat.categorize(keywords, similarity=similarity)
        rows = zip(result.labels.tolist(), result.fit.tolist(), result.subcategories, strict=True)
        return dict(zip(keywords, rows, strict=True)), result.names, result.chosen

    shuffled = random.Random(0).sample(service_tags, len(service_tags))
    assert verdicts(shuffled) == verdicts(service_tags)


@pytest.mark.parametrize("size", [100, 6_000])
def test_threads_hash_seed_and_cache_change_nothing(service_tags, tmp_path, size):
    draw = random.Random(1)
    path = tmp_path / "list.txt"
    path.write_text("\n".join(" ".join(draw.sample(service_tags, 2)) for _ in range(size)))

    def run(number):
        names = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "PYTHONHASHSEED")
        env = os.environ | dict.fromkeys(names, number) | {"KWCAT_CACHE_DIR": str(tmp_path)}
        command = [sys.executable, "-m", "kwcat", "categorize", path, "--format", "json"]
        return json.loads(subprocess.run(command, env=env, capture_output=True, check=True).stdout)

    assert run("3") == run("1")


def test_equally_distant_items_give_exactly_k_groups():
    def labels(algorithm):
        result = kwcat.categorize(
            "a b c d e f".split(), distances=1 - np.eye(6), k=3, algorithm=algorithm
        )
        return result.labels.tolist()

    for algorithm in ["auto", "single", "complete", "kmedoids"]:
        assert set(labels(algorithm)) == {0, 1, 2}
        assert labels(algorithm) == labels(algorithm)


@pytest.mark.parametrize("similarity", ["auto", "wordnet", "tfidf"])
@pytest.mark.parametrize(
    "keywords",
    [
        ["the", "it", "🍕", "???"],
        ["null", "NA", "None", "nan", "007", "1e5", "TRUE"],
        ["pizza", "eat", "cheap", "quickly"],
        ["zzqx"],
    ],
)
def test_odd_keywords_come_back_in_named_categories(keywords, similarity):
    result = kwcat.categorize(keywords, similarity=similarity)
    assert result.keywords == keywords
    assert set(result.labels.tolist()) == set(range(len(result.names)))
    assert all(name.strip() for name in result.names)
    assert len(set(result.names)) == len(result.names)
    assert np.isfinite(result.fit).all()


@pytest.mark.parametrize(
    "text", ["car, automobile, bus | sofa, couch, chair", "rice, wheat | vlog | zzqx"]
)
def test_wordnet_alone_groups_what_it_knows(text):
    assert groups(kwcat.categorize(members(text), similarity="wordnet")) == expected(text)


def test_words_that_wordnet_lacks_are_reported_and_follow_their_spelling():
    result = kwcat.categorize([*NINE, "violin9", "apple9"], similarity="wordnet")
    assert any("'apple9', 'violin9'" in note for note in result.notes)
    assert result.labels[-2:].tolist() == [result.labels[6], result.labels[0]]
    assert result.weak.tolist() == [False] * 9 + [True] * 2


def groups_of(keywords):
    result = kwcat.categorize(keywords)
    return [{keywords[place] for place in own.members} for own in result.categories]


def test_small_topics_survive_beside_a_giant_one():
    drinks = ["espresso", "latte", "cappuccino", "cold brew", "filter coffee", "mocha"]
    asks = ["recipe", "calories", "machine", "beans", "at home", "cup"]
    small = [
        {"tax return", "tax refund", "income tax"},
        {"tennis racket", "tennis balls", "tennis lessons"},
        {"roof repair", "leaking roof", "roof tiles"},
        {"cat litter", "cat flap", "kitten vaccination"},
    ]
    keywords = [*(f"{drink} {ask}" for drink in drinks for ask in asks), *set().union(*small)]
    found = groups_of(keywords)
    assert all(topic in found for topic in small)
    result = kwcat.categorize(keywords)
    for count in range(1, 16):
        assert len(set(result.recut(count).labels)) == count


def test_a_word_that_all_keywords_share_makes_no_category():
    recipes = "pizza recipe, pancakes, bagels, focaccia, cookies, waffles"
    gear = "proofing basket, scoring knife, dutch oven, baking kit, bench scraper, jar"
    health = "calories, healthy, and diabetes, glycemic index, nutrition facts, for digestion"
    topics = [{f"sourdough {ask}" for ask in own.split(", ")} for own in (recipes, gear, health)]
    found = groups_of(sorted(set().union(*topics)))
    assert 3 <= len(found) <= 4
    misplaced = sum(min(len(group - topic) for topic in topics) for group in found)
    assert misplaced <= 1  # The lexicon files recipes with kitchen gear.


def test_plain_trades_go_by_purpose_and_not_by_kind():
    trades = "doctor dentist pharmacy lawyer attorney plumber electrician roofing pizza restaurant"
    assert {"doctor", "dentist", "pharmacy"} in groups_of(trades.split())
