import random
import unicodedata

import pytest

from kwcat.text.variants import merge_variants, variant_key

SAME = """
en: running shoes | RUNNING SHOES | running  shoe |  Running\u00a0Shoes | running_shoes
en: t-shirt | t shirt | tshirt | T-Shirts | tshirts | t‑shirt
en: café | cafe | CAFÉ | cafe\u0301 | cafés
en: café table | cafe tables
en: jalapeño | jalapeno | jalapeños
en: crème brûlée | creme brulee
en: rosé wine | rose wine
en: child car seat | children car seats
en: men's shoes | mens shoes | men’s shoe
en: goose | geese
en: shoe | shoes
en: knife | knives
en: cookie | cookies
en: cross | crosses
en: bus | buses
en: tv | TVs
en: vlog | vlogs
en: hoodie | hoodies
en: smartwatch | smartwatches
en: cryptocurrency | cryptocurrencies
en: cleaning service | cleaning services
en: hearing aid | hearing aids
en: wine glass | wine glasses
en: sports wear | sportswear
en: iphone 15 | iPhone15 | ｉＰｈｏｎｅ　１５
en: nike | Nike™ | ni\u200bke
de: Straße | STRASSE
de: Bäckerei | Baeckerei | BÄCKEREI
de: Kfz-Versicherung | kfz versicherung
es: canción | cancion
es: café | cafe
fr: école | ecole | École
fr: œuf | oeuf
pt: televisão | televisao
pl: łóżko dziecięce | lozko dzieciece
tr: İstanbul | istanbul
tr: AYAKKABI | ayakkabı
el: φαρμακείο | ΦΑΡΜΑΚΕΙΟ
ru: ёлочная игрушка | Елочная игрушка
ru: ёлка | елка
ja: ｶﾞｽｺﾝﾛ | ガスコンロ | ガス・コンロ | ガス　コンロ
zh: 北京 酒店 | 北京酒店
mixed: shoe | Shoes
"""
DIFFERENT = """
en: c | c++ | c# | c-- | C-
en: milk chocolate | chocolate milk
en: glass | glasses
en: glass repair | glasses repair
en: aid | AIDS
en: aid treatment | aids treatment
en: arm | arms
en: blue | blues
en: new | news
en: short | shorts
en: economic | economics
en: window | windows
en: medium | media
en: año | ano
en: rosé | rose
en: かき | かぎ
en: co-op | coop
en: model s | models
en: io | ios
en: it | its
en: 1 2 | 12 | 1.2 | -12
en: null | NA | N/A | None | nan | 007 | 7 | 1e5 | TRUE
en: 🍕 | 🍔 | ??? | !!! | - | _
en: paint | painter | painting
de: schon | schön
de: Kuchen | Küchen
de: Reis | Reise
de: Schal | Schale
de: Kamin | Kamine
de: Ei | Eis | Eisen
de: Spiel | Spieler
es: año | ano
es: campaña | campana
es: papá | papa
fr: marché | marche
fr: mur | mûr
fr: cour | cours
it: pasta | pasto
it: sala | sale
pt: avó | avô | avo
pl: sąd | sad
sv: får | far | för
fi: sää | saa
tr: sınır | sinir
vi: bàn ghế | bán ghế
ru: мой | мои
ja: かき | かぎ
ja: パン | バン
hi: कम | काम
th: ไม้ | ไม่
mixed: glass | glasses
mixed: Kurs | Kur
mixed: schon | schön
"""


def keys(case):
    language, spellings = case.split(": ")
    return [variant_key(spelling, language) for spelling in spellings.split(" | ")]


@pytest.mark.parametrize("case", SAME.strip().split("\n"))
def test_variants_share_a_key(case):
    assert len(set(keys(case))) == 1, keys(case)


@pytest.mark.parametrize("case", DIFFERENT.strip().split("\n"))
def test_other_meanings_stay_apart(case):
    assert len(set(keys(case))) == len(keys(case)), keys(case)


@pytest.mark.parametrize(
    ("language", "spellings", "natural"),
    [
        ("en", ["RUNNING SHOES", " running \t shoes ", "Running Shoes"], "running shoes"),
        ("en", ["tshirt", "t shirt", "t-shirt"], "t-shirt"),
        ("en", ["cafe table", "cafe\u0301 table", "café table"], "café table"),
        ("de", ["schuhe", "SCHUHE", "Schuhe"], "Schuhe"),
        ("ja", ["ｶﾒﾗ", "カメラ"], "カメラ"),
    ],
)
def test_the_natural_spelling_stands_for_the_rest(language, spellings, natural):
    assert merge_variants(spellings, language).texts == [natural]


ENGLISH = [
    spelling
    for case in (SAME + DIFFERENT).split("\n")
    if case.startswith("en: ")
    for spelling in case[4:].split(" | ")
]


@pytest.mark.parametrize("seed", range(5))
def test_order_and_repeats_do_not_matter(seed):
    generator = random.Random(seed)
    keywords = ENGLISH + generator.choices(ENGLISH, k=200)
    generator.shuffle(keywords)
    merged = merge_variants(keywords)
    assert merged.texts == merge_variants(ENGLISH).texts
    assert set(merged.texts) <= {" ".join(keyword.split()) for keyword in keywords}
    for keyword, position in zip(keywords, merged.positions, strict=True):
        assert variant_key(merged.texts[position]) == variant_key(keyword)


@pytest.mark.parametrize("change", [str.upper, str.lower, str.title])
def test_a_copy_in_another_case_merges_alike(change):
    original, copy = merge_variants(ENGLISH), merge_variants(list(map(change, ENGLISH)))
    assert copy.positions.tolist() == original.positions.tolist()
    assert [text.lower() for text in copy.texts] == [text.lower() for text in original.texts]


@pytest.mark.parametrize("language", ["en", "de", "es", "tr", "mixed"])
def test_any_text_has_a_key_that_ignores_its_unicode_form(language):
    generator = random.Random(0)
    for _ in range(500):
        text = "".join(generator.choices("aesSéñİß'’ -_1\u0301\u200b\0がй🍕", k=6))
        decomposed = unicodedata.normalize("NFD", text)
        assert variant_key(decomposed, language) == variant_key(text, language), ascii(text)
