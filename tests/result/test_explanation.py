import pytest

import kwcat

TABLE = {"garden": ["tree surgeon", "hedge trimming"], "health": ["dentist", "surgeon", "doctor"]}


def test_it_says_what_a_keyword_was_taken_to_be_about():
    words = [*TABLE["garden"], *TABLE["health"], "xqzzv"]
    result = kwcat.categorize(words)
    assert result.explain("tree surgeon").about == ("tree care", "garden and outdoors")
    assert result.explain("xqzzv").about == ()
    for similarity in ("embedding", "tfidf"):
        assert kwcat.categorize(words, similarity=similarity).explain("dentist").about == ()


def test_the_headings_are_in_the_lists_language():
    result = kwcat.categorize(["Zahnarzt", "Hausarzt", "Bäckerei", "Metzgerei"], language="de")
    topic, domain = result.explain("Zahnarzt").about
    assert "Zahn" in topic
    assert "Gesundheit" in domain


def test_a_loaded_table_explains_itself():
    why = kwcat.load(TABLE).explain("Tree Surgeons")
    assert (why.keyword, why.category, why.about[0]) == ("tree surgeon", "garden", "tree care")
    assert (why.neighbours[0].keyword, why.neighbours[0].category) == ("hedge trimming", "garden")


def test_an_assigned_keyword_is_explained_by_the_table():
    result = kwcat.load(TABLE).assign(["orthodontist", "mortgage"])
    why = result.explain("orthodontist")
    assert (why.category, why.runner_up, why.fit) == ("health", "garden", result.fit[0])
    assert why.neighbours[0].keyword == "dentist"
    assert result.explain("dentist").category == "health"
    assert result.explain("mortgage").category is None
    assert result.explain("mortgage").about[-1] == "finance"
    with pytest.raises(kwcat.KwcatError, match="does not have"):
        result.explain("violin")
