import random
from pathlib import Path

import numpy as np
import pytest

import kwcat
from kwcat import KwcatError

CORPORA = Path(__file__).parents[2] / "corpora"
EXAMPLES = {
    "fruit": ["apple", "pear", "plum"],
    "tools": ["hammer", "saw", "drill"],
    "instruments": ["violin", "cello", "flute"],
}
NEW = {"banana": "fruit", "screwdriver": "tools", "trumpet": "instruments"}
STRANGERS = ["mortgage rates", "fixed rate mortgage", "home loan", "python tutorial"]


def placed(categories, keywords, **options):
    result = categories.assign(keywords, **options)
    return [result.names[label] for label in result.labels]


@pytest.fixture(scope="module")
def table():
    return kwcat.load(EXAMPLES)


@pytest.fixture(scope="module")
def tags():
    """The service tags by their given category."""
    import csv

    groups = {}
    with (CORPORA / "service_tags.csv").open(encoding="utf-8") as file:
        for tag, name, *_ in list(csv.reader(file))[1:]:
            groups.setdefault(name, []).append(tag)
    return groups


@pytest.mark.parametrize("similarity", ["auto", "embedding", "wordnet"])
def test_new_keywords_are_placed_together_or_one_by_one(table, similarity):
    assert placed(table, list(NEW), similarity=similarity) == list(NEW.values())
    assert [placed(table, [one], similarity=similarity)[0] for one in NEW] == list(NEW.values())


def test_wordnet_and_tfidf_need_no_model(table):
    absent = {"model": "/no/such/model"}
    result = table.assign(["mango", "zzqx"], similarity="wordnet", **absent)
    assert [result.names[label] for label in result.labels] == ["fruit", None]
    assert "zzqx" in result.notes[0]
    assert placed(table, ["hammer drills"], similarity="tfidf", **absent) == ["tools"]


def test_what_fits_nowhere_is_unplaced_and_has_a_runner_up(table):
    result = table.assign(["banana", "", *STRANGERS])
    assert result.labels[1:].tolist() == [-1] * 5
    assert result.fit[0] > 0.6 > 0.3 > result.fit[2:].max()
    assert result.runner_up[1] == -1
    assert (result.runner_up[2:] >= 0).all()
    assert result.runner_up[0] not in (-1, result.labels[0])


def test_the_threshold_is_a_fit(table):
    forced = table.assign(["banana", *STRANGERS], threshold=0)
    assert (forced.labels >= 0).all()
    assert forced.weak.tolist() == [False, True, True, True, True]
    assert placed(table, ["banana"], threshold=forced.fit[0]) == ["fruit"]
    assert placed(table, ["banana", "apple"], threshold=1) == [None, "fruit"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"threshold": 1.5}, "from 0"),
        ({"threshold": float("nan")}, "from 0"),
        ({"threshold": "high"}, "from 0"),
        ({"similarity": "magic"}, "Unknown similarity"),
    ],
)
def test_bad_options(table, options, message):
    with pytest.raises(KwcatError, match=message):
        table.assign(["banana"], **options)


def test_the_tables_word_is_final_and_the_exact_spelling_wins():
    table = kwcat.load({"fruit": ["apple", "pear", "violin"], "firms": ["Apple", "Intel"]})
    result = table.assign(["Violins", "apple", "Apple", "apples", "Apples"])
    names = [result.names[label] for label in result.labels]
    assert names == ["fruit", "fruit", "firms", "fruit", "firms"]
    assert result.fit.tolist() == [1] * 5
    assert "Apple / apple" in result.notes[0]


def test_names_alone_will_do():
    table = kwcat.load(["fruit", "tools", "musical_instruments"])
    expected = ["fruit", "tools", "musical_instruments", None]
    assert placed(table, [*NEW, "mortgage rates"]) == expected


def test_a_new_name_gets_keywords_beside_categories_with_examples():
    assert placed(kwcat.load(EXAMPLES | {"finance": []}), ["home loan"]) == ["finance"]
    table = kwcat.load({"Food": ["pizza", "bakery", "wine bar"], "Transport": []})
    assert placed(table, ["taxi", "bus station", "sushi"]) == ["Transport", "Transport", "Food"]


def test_a_single_category_still_turns_strangers_away():
    table = kwcat.load({"fruit": EXAMPLES["fruit"]})
    assert placed(table, ["banana", "home loan"]) == ["fruit", None]
    assert table.assign(["banana"]).runner_up.tolist() == [-1]


def test_a_meaningless_name_or_an_unlikely_merge_does_no_harm(table):
    edited = table.rename("fruit", "Team B").merge("Team B", "instruments")
    assert placed(edited, list(NEW)) == ["Team B", "tools", "Team B"]


def test_a_batch_from_one_category_stays_there_and_spares_the_odd_one(table):
    fruit = "banana mango cherry peach grape lemon melon apricot kiwi papaya orange fig".split()
    for categories in (table, kwcat.load(list(EXAMPLES))):
        assert placed(categories, [*fruit, "wrench"], threshold=0) == ["fruit"] * 12 + ["tools"]


def test_a_moved_keyword_takes_its_near_copies_along(tags):
    table = kwcat.load(tags | {"emergencies": ["ambulance", "fire brigade"]})
    moved = table.move("plumber", "emergencies")
    assert placed(table, ["local plumber"]) != ["emergencies"]
    assert placed(moved, ["local plumber", "plumber near me"]) == ["emergencies"] * 2


def test_it_beats_the_nearest_centroid_on_the_service_tags(tags):
    from sklearn.neighbors import NearestCentroid

    from kwcat.similarity.encoders import embed

    table = kwcat.load({name: own[:3] for name, own in tags.items()})
    new, truth = zip(*[(tag, name) for name, own in tags.items() for tag in own[3:]], strict=True)
    peer = NearestCentroid().fit(embed(table.keywords, table.options), table.labels)
    guesses = np.array(table.names)[peer.predict(embed(new, table.options))]
    assert np.mean(np.array(placed(table, new, threshold=0)) == truth) > np.mean(guesses == truth)


def test_order_and_repeats_do_not_matter(tags):
    examples = {name: own[:3] for name, own in tags.items()}
    new = [tag for own in tags.values() for tag in own[3:8]] + STRANGERS

    def verdicts(examples, keywords):
        result = kwcat.load(examples).assign(keywords, grow=True)
        rows = zip(keywords, result.labels, result.fit, strict=True)
        return {(word, result.names[label], result.ids[label], fit) for word, label, fit in rows}

    backwards = {name: own[::-1] * 2 for name, own in reversed(examples.items())}
    shuffled = random.Random(0).sample(new, len(new)) + new[:1] * 50
    assert verdicts(backwards, shuffled) == verdicts(examples, new)


def test_growing_adds_named_categories_and_moves_nothing(table):
    result = table.assign([*NEW, *STRANGERS], grow=True)
    assert (result.names[:3], result.ids) == (table.names, [0, 1, 2, 3, 4])
    assert [result.names[label] for label in result.labels[:3]] == list(NEW.values())
    loans, python = set(result.labels[3:6]), result.labels[6]
    assert loans | {python} == {3, 4}
    assert len(loans) == 1
    assert len(set(result.names)) == 5


def test_one_leftover_is_a_category_and_the_next_run_knows_it(table):
    grown = table.assign(["home loan"], grow=True)
    assert grown.labels.tolist() == [3]
    assert grown.assign(["home loans for students", "banana"]).labels.tolist() == [3, 0]


def test_a_german_table_and_german_keywords_for_an_english_one(table):
    german = kwcat.load(
        {
            "Gesundheit": ["Zahnarzt", "Krankenhaus", "Apotheke", "Hausarzt"],
            "Essen": ["Bäckerei", "Metzgerei", "Gaststätte", "Eisdiele"],
        }
    )
    new = ["Kinderarzt", "Pizzeria", "Steuererklärung abgeben"]
    assert placed(german, new) == ["Gesundheit", "Essen", None]
    assert placed(table, ["バナナ"], threshold=0) == ["fruit"]


def test_a_result_assigns_with_the_encoder_that_made_it():
    def encoder(texts):
        return [[len(text) < 6, len(text) >= 6] for text in texts]

    result = kwcat.categorize(["ab", "cd", "efghijk", "lmnopqr"], model=encoder, k=2)
    assert result.assign(["xy", "stuvwxyz"]).labels.tolist() == result.labels[[0, 2]].tolist()


def test_own_distances_cannot_place_a_new_keyword():
    distances = 1 - np.kron(np.eye(2), np.ones((2, 2)))
    words = ["apple", "pear", "hammer", "saw"]
    result = kwcat.categorize(words, distances=distances, algorithm="complete", k=2)
    for categories in (result, result.rename(0, "first")):
        with pytest.raises(KwcatError, match="own vectors or distances"):
            categories.assign(["banana"])
    assert result.assign(["banana"], similarity="auto").labels[0] == result.labels[0]
