from pathlib import Path

import numpy as np
import pytest

import kwcat
from kwcat.assignment.sorter import Sorter
from kwcat.base.options import Options

FAULTS = Path(__file__).parent / "faults"
OFF_TOPIC = ["mortgage", "violin", "python tutorial", "plumber", "divorce lawyer"]


def placed(table, keywords, **options):
    result = kwcat.load(table).assign(keywords, **options)
    return {word: result.names[label] for word, label in zip(keywords, result.labels, strict=True)}


@pytest.mark.parametrize("independent", [False, True])
def test_bare_names_take_what_is_theirs_and_leave_the_rest(independent):
    right = {"tapas": "Food", "bakery": "Food", "physiotherapy": "Health", "car hire": "Transport"}
    right |= dict.fromkeys(OFF_TOPIC)
    assert placed(["Food", "Health", "Transport"], list(right), independent=independent) == right


@pytest.mark.parametrize(
    ("language", "names", "keywords"),
    [
        ("de", "Essen Gesundheit Verkehr", "Pizzeria Zahnarzt Bahnhof Klempner"),
        ("ja", "食べ物 健康 交通", "パン屋 歯医者 タクシー 住宅ローン"),
    ],
)
def test_bare_names_in_other_languages(language, names, keywords):
    found = placed(names.split(), keywords.split(), language=language)
    assert list(found.values()) == [*names.split(), None]


def test_growing_makes_a_category_for_a_new_trade_only():
    week = (FAULTS / "week2.txt").read_text("utf-8").splitlines()
    old = kwcat.load(FAULTS / "w1_twolevel.xlsx").names
    found = placed(FAULTS / "w1_twolevel.xlsx", [*week, "tapas", "tapas bar"], grow=True)
    assert found["photographer"] == found["wedding photographer"] == found["fotographer"]
    assert found["photographer"] not in [*old, None, found["florist"]]
    staying = ["zumba", "brake pads", "tapas", "tapas bar", "Supercuts"]
    assert [found[word] for word in staying] == ["Fitness", "Auto", "Food", "Food", "Beauty"]


def test_many_alike_keywords_are_strangers_where_one_would_pass():
    table = kwcat.load(
        {
            "restaurants": ["pizzeria", "sushi bar", "steakhouse", "bistro", "curry house"],
            "vehicles": ["car wash", "tyre shop", "car dealer", "auto repair", "tow truck"],
        }
    )
    kinds = "mountain,road,electric,folding,kids,cargo,racing,vintage,gravel,city,touring,tandem"
    bikes = [f"{kind} bike repair" for kind in kinds.split(",")]
    sorter = Sorter.of(table, Options(language="en"))
    alone, together = (sorter.place([*bikes, "burger bar"], own) for own in (True, False))
    assert together.fit.tolist() == alone.fit.tolist()
    assert alone.weak.mean() < 0.3
    assert together.weak.tolist() == [True] * len(bikes) + [False]


def test_a_typo_follows_the_keyword_that_the_table_holds():
    table = {"odd ones": ["pharmacy", "tow truck"], "health": ["dentist", "chemist", "doctor"]}
    result = kwcat.load(table).assign(["pharmasy", "Docter", "drugstore"])
    assert [result.names[label] for label in result.labels[:2]] == ["odd ones", "health"]
    assert result.fit[:2].tolist() == [1, 1]
    assert result.fit[2] < 1


def test_a_bowl_is_not_taken_for_a_scarf():
    table = kwcat.load({"Kleidung": ["Schal", "Mütze"], "Geschirr": ["Teller", "Schüssel"]})
    found = Sorter.of(table, Options(language="de")).place(["Schale", "SCHAL"], independent=True)
    assert found.known.tolist() == [-1, 0]
    assert found.fit[0] < 0.9


def test_a_keyword_gets_the_same_scores_in_any_batch():
    sorter = Sorter.of(kwcat.load(FAULTS / "w1_twolevel.xlsx"), Options(language="en"))
    words = ["zumba", "plumer", *OFF_TOPIC]
    alone = np.vstack([sorter.scores([word]) for word in words])
    assert sorter.scores(words) == pytest.approx(alone, abs=1e-4)
