"""Lists about one seed term, as a keyword tool exports them."""

import itertools
import random
from collections import defaultdict

import numpy as np
import pytest

import kwcat
from kwcat.base.options import Options
from kwcat.naming import Keywords, name_groups, name_parts
from kwcat.similarity.encoders import Embedder

embed = Embedder(Options(language="en"))
CITIES = "atlanta,boston,chicago,dallas,denver,los angeles,miami,phoenix,san diego,seattle".split(
    ","
)


def name(groups, seed):
    """Each group is written as "a, b, c", with # for the seed term."""
    rows = sorted(
        (text.replace("#", seed), label)
        for label, group in enumerate(groups)
        for text in group.split(", ")
    )
    texts, labels = [text for text, _ in rows], np.array([label for _, label in rows])
    return name_groups(texts, labels, embed(texts), embed)


def test_a_name_says_what_sets_a_group_apart_as_a_whole_phrase():
    expected = {
        "getting out": "how to get out of #, can i get out of #, how do i get out of # fast",
        "credit score": "do # affect credit score, can # help my credit score, # and credit score",
        "how many": "how many # can you have, how many # can i get, how many # at once",
        "are they legal": "are # legal, are # legal in texas, are online # legal in ohio",
        "not paying": "what if you don't pay #, what happens if i don't pay my #, i can't pay my #",
        "how do they work": "how do # work, how do # work uk, how do private # work",
    }
    assert name(expected.values(), "student loans") == list(expected)


@pytest.mark.parametrize(
    "group, wrong",
    [
        ("how does # work, how does # work uk, how does a private # work", "does they"),
        ("what is #, what is a #, what is # uk", "is the"),
        ("how are # legal, how are # legal in texas, how are private # legal", "how are"),
        ("does blue cross cover #, does blue cross pay #, can blue cross refuse #", "crossing"),
    ],
)
def test_a_name_is_grammatical_where_the_keywords_are_not(group, wrong):
    assert wrong not in name([group, "# rates, best # rates"], "student loans")[0]


def test_questions_and_actions_do_not_repeat_the_seed_term():
    expected = {
        "who owns them": "who owns #, who owns my #, who owns private #",
        "getting rid of them": "how to get rid of #, can i get rid of #, ways to get rid of # fast",
        "refinancing": "can i refinance #, should you refinance #, do i refinance # twice",
    }
    assert name(expected.values(), "student loans") == list(expected)


def test_the_core_of_a_list_is_general():
    core = "what are #, where to get #, who gives #, # online, online # uk, # facts, why use #"
    assert name([core, "# rates, best # rates"], "student loans") == ["general", "rates"]


def test_a_modifier_keeps_the_seed_term_and_a_head_noun_does_not():
    groups = ["screw #, screw # for sale, used screw #", "# belts, rubber # belts, # belts price"]
    assert name(groups, "conveyor") == ["screw conveyor", "belts"]


def test_the_seed_term_is_no_name():
    groups = [
        "#, what is #, # explained, about #",
        "# calories, is # healthy, # and diabetes, # glycemic index, # nutrition facts",
        "# pancakes, # cookies, # waffles",
    ]
    general, health, recipes = name(groups, "sourdough")
    assert general in ("general", "what is it")
    assert health == "diet and nutrition"
    assert recipes in ("cakes", "baked goods")


def test_a_place_is_whole_and_in_most_members():
    groups = [
        "# los angeles, los angeles #, best # in los angeles, # miami",
        "# san diego, # san francisco, # san antonio, # in san jose",
        "# phoenix, phoenix #, # boston, # denver, # dallas, # seattle, # atlanta",
    ]
    one_city, *others = name(groups, "wedding cakes")
    assert one_city.startswith("los angeles")
    assert sorted(others) == ["cities", "other cities"]


def test_a_year_or_brand_is_in_most_members():
    groups = ["# 2025, new # 2025, # list 2025", "canva #, canva # review, wix #, figma #, zoho #"]
    year, brands = name(groups, "ai tools")
    assert year == "2025"
    assert "canva" not in brands


def test_no_name_says_the_opposite_of_its_members():
    groups = [
        "gain # fast, foods to gain #, # gain meal plan, # gain shakes, # loss shakes",
        "# training, # training at home",
    ]
    assert name(groups, "weight")[0] == "gain & loss"


def test_a_negation_stays_with_its_word():
    groups = ["no credit check #, # with no credit check", "# rates, best # rates"]
    assert name(groups, "loans")[0].startswith("no credit check")


def test_parts_with_nothing_of_their_own_are_general():
    texts = ["roller conveyor", "roller conveyor hex", "roller conveyor uk", "roller conveyor cad"]
    texts += [f"gravity roller conveyor {word}" for word in ("price", "parts", "design")]
    parts = np.split(np.arange(len(texts)), [4])
    found = name_parts(Keywords(texts, embed(texts), embed), [("roller conveyor", parts)])
    assert found == [["general", "gravity"]]


@pytest.fixture(scope="module")
def weddings():
    forms = ["{} {}", "{1} {0}", "{} in {}", "best {} {}", "affordable {} {}", "{1} {0} prices"]
    trades = ["wedding cakes", "wedding planner", "wedding venues", "wedding photographer"]
    rows = itertools.product(forms, trades, CITIES)
    return kwcat.categorize([form.format(trade, city) for form, trade, city in rows], k=4)


def test_an_exports_subcategories_are_true_of_their_members(weddings):
    assert sorted(weddings.names) == ["cakes", "photographers", "planners", "venues"]
    members = defaultdict(list)
    for keyword, label, part in zip(
        weddings.keywords, weddings.labels, weddings.subcategories, strict=True
    ):
        members[label, part or ""].append(keyword)
    assert {"cities", "prices"} <= {part for _, part in members}
    for (_, part), keywords in members.items():
        for city in (city for city in CITIES if set(city.split()) & set(part.split())):
            assert city in part
            assert 2 * sum(city in keyword for keyword in keywords) > len(keywords)


def test_all_subcategories_take_one_call_of_the_model():
    calls = []

    def model(texts):
        calls.append(texts)
        return embed(texts)

    forms = ["{} {}", "{} prices {}", "cheap {} {}", "{} jobs {}"]
    rows = itertools.product(forms, ["plumber", "dentist"], CITIES)
    keywords = [form.format(trade, city) for form, trade, city in rows]
    result = kwcat.categorize(keywords, k=2, model=model)
    calls.clear()
    assert "prices" in result.subcategories
    assert len(calls) == 1


PIECES = """
how to do i get out of rid don't pay is are what best top near me no not gain loss san diego 2025 7
for the and & , ? work legal cheap der ohne sans faire 犬 の ・ é - 🍕 hundefutter hundeleine
""".split()


@pytest.mark.parametrize("language", ["en", "de", "fr", "ja", "mixed", "tr"])
def test_any_keywords_on_a_seed_term_get_short_names(language):
    rng = random.Random(0)

    def encode(texts):
        vectors = np.array(
            [[random.Random(text + axis).random() for axis in "xyz"] for text in texts]
        )
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    for _ in range(60):
        few = rng.sample(PIECES, 8)
        rows = (
            [*rng.choices(few, k=rng.randint(0, 4)), rng.choice(["pay day"] * 4 + [""])]
            for _ in range(40)
        )
        texts = sorted({" ".join(rng.sample(row, len(row))).strip() or "day" for row in rows})
        labels = np.arange(len(texts)) % rng.randint(1, 6)
        names = name_groups(texts, labels, encode(texts), encode, language=language)
        assert len(set(names)) == labels.max() + 1
        parts = [np.flatnonzero(labels == label) for label in range(len(names))]
        keywords = Keywords(texts, encode(texts), encode, language=language)
        below = name_parts(keywords, [(names[0], parts)])[0]
        assert names[0] not in below
        assert all(1 <= len(one.split()) <= 4 for one in names + below), names + below
