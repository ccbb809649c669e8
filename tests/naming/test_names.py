import os
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import kwcat
from kwcat import KwcatError
from kwcat.base.options import Options
from kwcat.naming import name_groups
from kwcat.similarity.encoders import Embedder


def name(groups, language="en", model=True, volumes=None, **options):
    """The names of groups that are each written as "a, b, c"."""
    rows = sorted((text, label) for label, group in enumerate(groups) for text in group.split(", "))
    texts, labels = [text for text, _ in rows], np.array([label for _, label in rows])
    encode = Embedder(Options(language=language)) if model else None
    vectors = encode(texts) if encode else np.eye(len(texts))
    weights = volumes and np.array([volumes.get(text, 1.0) for text in texts])
    return name_groups(
        texts, labels, vectors, encode, language=language, weights=weights, **options
    )


with_and_without_model = pytest.mark.parametrize("model", [True, False])


@with_and_without_model
@pytest.mark.parametrize(
    "expected",
    [
        {
            "fruit": "apple, pear, plum",
            "tools": "hammer, saw, drill",
            "musical instruments": "violin, cello, flute",
        },
        {
            "rice": "how to boil rice, how to cook rice",
            "bikes": "how to fix a bike, how to oil a bike",
        },
        {
            "plumbers": "best plumber near me, cheap plumber near me, emergency plumber near me",
            "dentists": "best dentist near me, cheap dentist near me",
        },
        {
            "dog food": "dry dog food, wet dog food, dog food for puppies",
            "ice cream": "vanilla ice cream, ice cream cone, vegan ice cream",
        },
        {"sofas": "sofa, couch, settee"},
        {"cities": "paris, london, berlin, rome"},
        {"python": "python tutorial, python jobs, python list sort"},
        {"SEO": "SEO Audit, SEO Tools, Local SEO"},
        {"dog food": "SOFT DOG FOOD, DOG FOOD", "tea": "GREEN TEA, BLACK TEA"},
        {"tax": "tax", "giraffe": "giraffe", "violin": "violin"},
        {"milk chocolate": "milk chocolate", "chocolate milk": "chocolate milk"},
    ],
    ids="/".join,
)
def test_english_names(expected, model):
    found = name(expected.values(), model=model)
    assert [set(one.split(" & ")) for one in found] == [set(one.split(" & ")) for one in expected]


@with_and_without_model
def test_a_stem_appears_once(model):
    assert name(["paint, painter, painting"], model=model)[0] in ("paint", "painters", "painting")


@with_and_without_model
def test_one_head_noun_does_not_decide_its_sense(model):
    assert name(["granola bar, protein bar, energy bar, nut bar"], model=model) == ["bars"]


def test_a_group_of_two_things_names_both():
    group = "dry shampoo, baby shampoo, mint toothpaste, kids toothpaste"
    assert {half.rstrip("s") for half in name([group])[0].split(" & ")} == {"shampoo", "toothpaste"}


def test_one_member_does_not_name_the_others():
    assert name(["pizza, kebab"])[0] in ("food", "dishes", "pizza & kebab", "kebab & pizza")


@with_and_without_model
def test_the_lexicon_names_what_shares_no_word_or_kind(model):
    expected = {
        "finance": "mortgage, loan, credit card, savings account, pension, overdraft",
        "legal services": "lawyer, notary, solicitor, courthouse, legal aid, wills and probate",
        "places of worship": "cathedral, chapel, church, mosque, synagogue, temple",
        "home services": "electrician, plumber, roofer, window cleaning, carpet cleaning, tiler",
        "beauty": "barber, day spa, facial, hair salon, nail salon, waxing, make-up artist",
    }
    assert name(expected.values(), model=model) == list(expected)


def test_half_of_a_group_does_not_name_it_where_a_heading_covers_all():
    assert name(["plumber, plumbing, electrician, roofing"]) == ["home services"]
    garages = "Waschanlage, Tankstelle, Autowerkstatt, Reifenwechsel"
    assert name([garages], "de") == ["Autos und Fahrzeuge"]


def test_goods_are_not_named_after_a_place():
    assert (
        "restaurant" not in name(["veggie burgers, beef patties, frozen sliders, burger buns"])[0]
    )


@with_and_without_model
def test_no_name_is_forced_on_unrelated_keywords(model):
    assert name(["null, NA, None, nan, 007, 1e5, TRUE"], model=model) == ["miscellaneous"]
    assert name(["cat flap, income tax, roof tiles, tennis balls, violin, sushi"], model=model) == [
        "miscellaneous"
    ]


def test_cuisines_are_not_called_languages():
    assert "languages" not in name(["italian, thai, mexican, chinese, greek, vegan"])[0]
    assert name(["french, german, spanish, russian"]) == ["languages"]


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        (
            "de",
            {
                "Hunde": "hundefutter, hundeleine, hundebett, hundeschule",
                "Friseure": "friseur in der nähe, friseur günstig, bester friseur",
                "Möbel": "Gartenmöbel, Büromöbel, Badmöbel",
            },
        ),
        (
            "es",
            {
                "comida para perros": "comida para perros barata, mejor comida para perros",
                "arroz": "cómo hacer arroz, cómo cocinar arroz blanco",
                "empleo": "ofertas de trabajo, trabajo desde casa, buscar trabajo",
            },
        ),
        (
            "ru",
            {
                "ремонт квартир": "ремонт квартир, ремонт квартиры цена, ремонт квартир москва",
                "рис": "как варить рис, как приготовить рис",
            },
        ),
        ("ja", {"ラーメン": "ラーメンの作り方, 味噌ラーメン", "犬": "犬のしつけ, 犬の餌, 犬 散歩"}),
        ("zh", {"手机": "手机壳, 手机充电器, 二手手机", "寿司": "我想学习做寿司, 寿司外卖"}),
        ("th", {"โรงแรม": "โรงแรมราคาถูก, โรงแรมเชียงใหม่"}),
    ],
)
def test_other_languages(language, expected):
    assert name(expected.values(), language) == list(expected)


@pytest.mark.parametrize(
    ("language", "fruit", "expected"),
    [
        ("de", "Apfel, Birne, Pflaume", "Obst"),
        ("es", "cereza, ciruela, uva", "frutas"),
        ("fr", "pomme, poire, prune", "fruits"),
        ("it", "mela, pera, prugna", "frutta"),
        ("ja", "りんご, 梨, みかん", "果物"),
        ("nl", "appel, peer, pruim", "fruit"),
        ("pl", "jabłko, gruszka, śliwka", "owoce"),
        ("pt", "maçã, pera, ameixa", "frutas"),
        ("ru", "яблоко, груша, слива", "фрукты"),
        ("zh", "苹果, 梨, 李子", "水果"),
    ],
)
def test_headings_are_in_the_lists_language(language, fruit, expected):
    assert name([fruit], language)[0].startswith(expected)


def test_a_language_without_a_lexicon_is_named_from_its_own_words():
    groups = ["köpek maması, köpek tasması, köpek eğitimi", "elma, armut, erik, kiraz"]
    dogs, fruit = name(groups, "tr")
    assert dogs == "köpek"
    assert fruit.removesuffix(" …") in groups[1].split(", ")


def test_a_mixed_list_is_named_in_the_language_of_most_keywords():
    few = ["vuelos baratos, vuelos directos, günstige Flüge, cheap flights, airline tickets"]
    assert name([*few, "dog food, dry kibble, puppy treats"], "mixed") == ["flights", "pet food"]
    most = [
        "vuelos baratos, billetes de avión, vuelos directos, cheap flights",
        "cereza, ciruela, manzana, pear",
    ]
    assert name(most, "mixed")[1].startswith("frutas")


def test_english_wordnet_stays_out_of_other_languages():
    assert name(["hammer, saw, drill"], "de", model=False) != ["tools"]


def test_volumes_inform_the_name():
    group = ["green tea, black tea, iced coffee, instant coffee"]
    assert name(group, volumes={"green tea": 900, "black tea": 900})[0].startswith("tea")
    assert name(group, volumes={"iced coffee": 900, "instant coffee": 900})[0].startswith("coffee")


@pytest.mark.parametrize("volume", [0, -5, np.nan, np.inf])
def test_useless_volumes_are_ignored(volume):
    volumes = dict.fromkeys(["apple", "pear", "plum"], volume)
    assert name(["apple, pear, plum"], volumes=volumes) == ["fruit"]


@with_and_without_model
def test_subcategories_say_what_sets_them_apart(model):
    groups = ["dry dog food, dry dog food brands", "raw dog food, raw dog food diet"]
    dry, raw = name(groups, model=model, taken=["Dog Foods"])
    assert "dry" in dry
    assert "raw" in raw


def test_documents_are_named_from_their_phrases():
    phrases = [["solar panels", "roof"], ["solar panel", "inverter"]]
    assert name(["A long text., Another one."], model=False, phrases=phrases) == ["solar panels"]


def test_a_namer_gets_typical_keywords_and_its_answer_is_tidied():
    asked = []

    def namer(keywords):
        asked.append(keywords)
        return '\n**"Orchard fruit."**\nBecause they grow on trees.'

    assert name(["apple, pear, plum, fruit"], namer=namer) == ["Orchard fruit"]
    assert asked[0][0] == "fruit"
    assert sorted(asked[0]) == ["apple", "fruit", "pear", "plum"]


def test_a_namers_repeated_and_empty_answers_still_give_distinct_names():
    groups = ["apple, pear, plum", "hammer, saw, drill"]
    assert name(groups, namer=lambda _: " ") == ["fruit", "tools"]
    assert name(groups, namer=lambda _: "Things") in (
        ["Things", "Things (tools)"],
        ["Things (fruit)", "Things"],
    )


def test_a_namer_must_return_text():
    with pytest.raises(KwcatError, match="namer must return a name as a str, not NoneType"):
        name(["apple, pear"], namer=lambda _: None)


def test_categorize_takes_a_namer():
    keywords = ["apple", "pear", "plum", "hammer", "saw", "drill"]
    assert sorted(kwcat.categorize(keywords, k=2, namer=min).names) == ["apple", "drill"]


PIECES = [
    *"the it 🍕 ??? & c c++ glass glasses Glass 2 007 how to dog dogs 寿司 ・ é İ ß - 's".split(),
    *["", "\x1b[31m", "\u200b", "x" * 300, "\ud800", "=SUM(A1)", "group"],
]


@pytest.mark.parametrize("language", ["en", "de", "ja", "mixed", "xx"])
def test_any_texts_get_short_distinct_names(language):
    rng = random.Random(0)
    for _ in range(150):
        texts = sorted({" ".join(rng.choices(PIECES, k=rng.randint(1, 6))) for _ in range(20)})
        labels = np.arange(len(texts)) % rng.randint(1, len(texts))
        names = name_groups(
            texts, labels, np.eye(len(texts)), None, language=language, taken=["dogs"]
        )
        assert len({one.casefold() for one in names} - {"dogs"}) == labels.max() + 1
        assert all(1 <= len(one.split()) <= 4 and len(one) <= 50 for one in names), names


def test_names_differ_by_more_than_a_plural():
    assert sorted(name(["glass", "glasses"], model=False)) != ["glass", "glasses"]


def test_a_huge_group_embeds_only_a_few_names():
    texts = sorted(f"word{number} tent" for number in range(20_000))
    asked = []

    def encode(names):
        asked.extend(names)
        return np.ones((len(names), 1))

    assert name_groups(texts, np.zeros(len(texts), int), encode(texts), encode) == ["tents"]
    assert len(asked) - len(texts) < 10


def test_names_do_not_depend_on_the_hash_seed():
    script = """
import numpy as np
from kwcat.naming import name_groups
texts = sorted(open("corpora/service_tags.csv").read().replace(",", " ").split("\\n"))[1:]
labels = np.arange(len(texts)) % 60
for language in ("en", "de"):
    print(name_groups(texts, labels, np.eye(len(texts)), None, language=language))
"""
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", script],
            env=os.environ | {"PYTHONHASHSEED": seed},
            cwd=Path(__file__).parents[2],
        )
        for seed in "12"
    }
    assert len(outputs) == 1
