import pytest

import kwcat
from kwcat import KwcatError


@pytest.fixture(scope="module")
def result():
    words = "apple Apples pear plum hammer saw drill violin cello flute".split()
    result = kwcat.categorize([*words, ""], k=3)
    for word, name in [("apple", "A"), ("saw", "B"), ("cello", "C")]:
        result = result.rename(int(result.labels[words.index(word)]), name)
    return result


def letters(result):
    return "".join(result.names[label] or "-" for label in result.labels)


def ids(result):
    return dict(zip(result.names, result.ids, strict=True))


def test_renaming_keeps_the_id_and_the_original(result):
    renamed = result.rename("a", " X ")
    assert (letters(renamed), letters(result)) == ("XXXXBBBCCC-", "AAAABBBCCC-")
    assert renamed.ids == result.ids


def test_merging_keeps_the_first_id(result):
    old = ids(result)
    merged = result.merge("C", old["A"])
    assert (letters(merged), ids(merged)) == ("CCCCBBBCCC-", {"B": old["B"], "C": old["C"]})
    assert (merged.runner_up != merged.labels)[:-1].all()
    assert letters(result.merge("A", "B", "C", name="Z")) == "ZZZZZZZZZZ-"
    assert ids(result.rename("A", "C")) == ids(merged)


def test_moving_takes_variants_along_and_makes_or_drops_categories(result):
    assert letters(result.move("APPLE", "B")) == "BBAABBBCCC-"
    split = result.move(["saw", "drill"], "D")
    assert (letters(split), ids(split)["D"]) == ("AAAABDDCCC-", 3)
    assert split.fit[5] == 1
    undone = split.move(["saw", "drill"], ids(result)["B"])
    assert ids(undone) == ids(result)
    assert ids(undone.move("saw", "E"))["E"] == 4


def test_edits_after_assign_reach_the_old_rows(result):
    edited = result.assign(["banana", "trumpet"]).merge("B", "C").move("pear", "B")
    assert letters(edited) == "AB"
    assert letters(edited.combined()) == "AABABBBBBB-AB"


@pytest.mark.parametrize(
    ("edit", "arguments", "message"),
    [
        ("rename", ("Q", "X"), "no category 'Q'"),
        ("rename", ("A", " "), "not blank"),
        ("merge", ("A", "a"), "two or more"),
        ("move", ("banana", "A"), "no keyword 'banana'"),
        ("move", ("pear", 9), "no category 9"),
    ],
)
def test_bad_edits(result, edit, arguments, message):
    with pytest.raises(KwcatError, match=message):
        getattr(result, edit)(*arguments)


def test_a_move_leaves_a_spelling_that_the_table_keeps_apart():
    table = kwcat.load({"fruit": ["apple"], "firms": ["Apple", "APPLE", "IBM"]})
    moved = table.move("Apple", "phones")
    assert [moved.names[label] for label in moved.labels] == ["fruit", "phones", "phones", "firms"]


def test_a_typo_moves_with_its_word_and_never_leads_it():
    result = kwcat.categorize(["plumber", "plumer", "pizza", "sushi"], weights=[10, 11, 1, 1])
    assert result.main_keywords[:2] == ["plumber", "plumber"]
    moved = result.move("plumber", "Pipes")
    assert [moved.names[label] for label in moved.labels[:2]] == ["Pipes", "Pipes"]


def test_assign_keeps_the_tables_spellings_and_parents(service_tags):
    result = kwcat.categorize(service_tags, k=24)
    assigned = result.assign(["Electricians", "bakeries"])
    assert assigned.canonical == ["electrician", "bakery"]
    assert assigned.parents == result.parents and all(result.parents)
