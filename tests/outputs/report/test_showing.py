"""What the report shows, and what it keeps to itself."""

from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

import kwcat
from kwcat.base.options import Options
from kwcat.outputs.report import render_report

AWKWARD = [
    "<script>document.title='ran'</script>", "</script><b>bold</b>", "<!--<script>",
    "<img src=x onerror=\"document.title='ran'\">", "{{ 7 * 7 }}", "&amp;", "$x^2$", "[bold]x",
    "=SUM(A1)", "+44 20", "-x", "@home", "'=quoted", 'say "hi", twice', "two\nlines", "007",
    "null", "__proto__", "寿司の作り方", "مطعم بيتزا", "🍕",
]  # fmt: skip


def test_a_large_category_opens_into_its_subcategories(show, searches):
    result = searches.recut(2)
    largest = max(result.categories, key=lambda category: category.size)
    report = show(result)
    category = report.category(largest.name)
    category.locator("summary").click()
    category.locator(".part summary").first.click()
    expect(category.locator("td.text").first).to_be_visible()

    names = report.texts(".part .name")
    assert len(names) > 1
    assert set(names) == {result.subcategories[place] for place in largest.members}
    members = [place for place in largest.members if result.subcategories[place] == names[0]]
    assert set(report.texts(".part td.text > span")) == {
        result.keywords[place] for place in members[:40]
    }
    assert report.texts(".part .volume")[0] == f"{sum(result.weights[p] for p in members):,.0f}"


def test_the_curves_say_what_each_index_prefers(show, searches, monkeypatch):
    report = show(searches)
    counts = [searches.chosen[index] for index in searches.curves]
    assert report.texts("h3 span") == [f"prefers {k}" if k else "found no count" for k in counts]
    expect(report.page.locator(".judge h3")).to_contain_text("Silhouette × modularity")

    monkeypatch.setattr(kwcat.Categories, "chosen", searches.chosen | {"wb": None})
    report = show(searches.recut(3))
    expect(report.page.locator("#curves-reason")).to_contain_text("asked for 3")
    expect(report.page.locator(".judge")).to_have_count(0)
    card = report.page.locator("figure", has_text="WB")
    expect(card).to_contain_text("found no count")
    expect(card.locator("circle")).to_have_count(0)


def test_unplaced_keywords_come_first_and_are_in_the_headline(show, groceries):
    report = show(replace(groceries, notes=("Mind the <gap>, or give `k`.",)))
    assert report.texts("h1") == [report.page.title()] == ["7 of 8 placed in 3 categories"]
    assert report.page.locator("section:visible").first.get_attribute("id") == "unplaced-section"
    assert report.texts("#unplaced bdi") == ["comet", "tools"]
    assert report.texts("#weak bdi")[:6] == "olive vegetables fruit tomato fruit vegetables".split()
    assert report.texts(".notes li") == ["Mind the <gap>, or give k."]
    for selector in ["#slider", "#curves-section", "#bar"]:
        expect(report.page.locator(selector)).to_be_hidden()


def test_categories_stand_under_their_parents(show, made_up):
    names = ["fruit", "tools", "stars", "nuts"]
    report = show(
        made_up(list("abcd"), range(4), names, [3, 4, 9, 2], parents=["food", "home", None, "food"])
    )
    assert report.texts("summary .name") == [
        *"food fruit nuts home tools".split(),
        "No parent",
        "stars",
    ]
    assert report.texts(".parent > summary .volume") == ["5", "4", "9"]
    report.page.locator("#level").get_by_text("Parents").click()
    assert report.texts(".tile strong") == ["No parent", "food", "home"]
    assert [row["parent"] for row in report.rows()] == ["food", "home", "", "food"]


def test_many_categories_start_folded_into_their_parents(show, made_up):
    names = [f"group {label}" for label in range(90)]
    report = show(made_up(names, range(90), names, parents=[f"p{n % 9}" for n in range(90)]))
    assert len(report.texts(".parent > summary .chip")) == 90
    assert not report.outline()
    report.page.locator(".tile").nth(20).click()
    assert report.opened() == ["group 20"]
    report.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(report.page.locator(".category:visible")).to_have_count(90)


def test_the_keywords_of_a_page_stand_under_their_leader(show, made_up):
    keywords = ["tent", "buy stove", "stove price", "cheap stove", "tarp"]
    mains = {"stove price": "buy stove", "cheap stove": "buy stove", "tarp": "awning"}
    parts = ["a", "a", "a", "b", "a"]
    report = show(
        made_up(
            keywords,
            [0] * 5,
            ["camping"],
            [50, 40, 5, 30, 20],
            mains=mains,
            find_subcategories=parts.copy,
        )
    )
    report.page.click("#expand")
    assert report.texts(".part td.text")[-1] == "cheap stove under buy stove"
    report.page.locator("#grouping").get_by_text("Main keywords").click()
    assert report.texts("td.text") == [
        "buy stove main keyword of 3, volume 75", "cheap stove", "stove price", "tent",
        "tarp under awning",
    ]  # fmt: skip
    assert report.texts(".follower .text") == ["cheap stove", "stove price"]
    report.page.click(".leads")
    assert report.texts("#selected-count") == ["3 selected"]


def test_a_large_page_shows_its_first_keywords_until_asked(show, made_up):
    keywords = [*(f"stove {number}" for number in range(10)), "tent"]
    mains = dict.fromkeys(keywords[:10], "stove 0")
    report = show(made_up(keywords, [0] * 11, ["camping"], range(11, 0, -1), mains=mains))
    report.page.click("#expand")
    assert report.texts("td.text > span") == [*keywords[:4], "tent"]
    report.page.locator("#categories thead input").click()
    assert report.texts("#selected-count") == ["11 selected"]
    report.page.get_by_role("button", name="and 6 more").click()
    assert report.texts("td.text > span") == keywords


def test_text_stays_text_in_the_page_and_the_download(show, made_up):
    count = len(AWKWARD)
    runner_up = np.roll(np.arange(count), 1)
    report = show(made_up(AWKWARD, range(count), AWKWARD, parents=AWKWARD, runner_up=runner_up))
    report.page.click("#expand")
    assert report.texts(".category .name") == report.texts("td.text") == AWKWARD
    assert report.texts(".parent > summary .name") == AWKWARD
    assert report.page.title() == "21 keywords in 21 categories"
    report.page.get_by_text("Move…").first.click()
    expect(report.page.locator("#picker li")).to_have_count(count)
    expect(report.page.locator("#report :is(script, img, b)")).to_have_count(0)
    report.press("Escape")

    assert not [cell for row in report.rows() for cell in row.values() if cell[:1] in {*"=+-@"}]
    path = report.download()
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    loaded = kwcat.load(path)
    for by_label in (loaded.names, loaded.parents):
        assert loaded.keywords == [by_label[label] for label in loaded.labels] == AWKWARD


def test_control_characters_are_made_visible(show, made_up):
    report = show(made_up(["a\x1b[1m"], [0], ["odd"]))
    assert report.texts(".word") == ["a␛[1m"]


def test_repeats_are_listed_once_and_downloaded_in_full(show, made_up):
    report = show(made_up(["pizza"] * 500 + ["kebab"], [0] * 501, ["food"], [2] * 500 + [1.5]))
    report.page.click("#expand")
    assert report.texts("td.text") == ["pizza ×500", "kebab"]
    assert report.texts("td.volume") == ["1,000", "1.5"]
    assert [row["volume"] for row in report.rows()] == ["2"] * 500 + ["1.5"]


def test_a_long_document_is_cut_short_until_asked_for(show, made_up):
    text = "Roses need pruning. " * 100 + "The end."
    report = show(made_up([text], [0], ["gardening"], options=Options(documents=True)))
    expect(report.page.locator("h1")).to_have_text("1 document in 1 category")
    report.page.click("#expand")
    expect(report.page.locator("td.text")).not_to_contain_text("The end.")
    report.page.get_by_text("Read all").click()
    assert report.texts("td.text") == [text]


@pytest.mark.parametrize("keywords", [["pear"], ["pear", "", "hammer"], ["sofa", "sofas", "couch"]])
def test_tiny_lists_with_no_volume_at_all(show, keywords):
    result = kwcat.categorize(keywords, weights=[0] * len(keywords))
    report = show(result)
    assert sorted(report.texts(".tile strong")) == sorted(result.names)
    assert sorted(report.texts(".word")) == sorted(filter(None, keywords))
    assert "NaN" not in report.page.locator("#report").inner_html()


def test_a_long_list_is_drawn_only_as_far_as_it_is_read(show, long_list):
    report = show(long_list)
    page = report.page
    page.click("#smaller")
    name = report.texts(".tile strong")[-1]
    page.locator(".tile").last.click()
    assert report.opened() == [name]
    page.locator("[open] .more").click()
    expect(page.locator("[open] tbody tr")).to_have_count(120)
    assert len(report.rows()) == 50_000
    page.click("#expand")
    for query in ["", "i", "item 4"]:
        page.fill("#search", query)
        assert page.locator("*").count() < 10_000
    page.fill("#search", "49999")
    assert report.texts("td.text") == ["item 49999"]


def test_nothing_sticks_out_on_a_phone(show, made_up, doubtful, groceries):
    long = ["x" * 300, "مطعم " * 40, "寿司" * 90]
    awkward = made_up(
        long,
        range(3),
        long,
        [1e12, 5, 1],
        parents=long,
        weak=np.ones(3, bool),
        runner_up=np.array([1, 2, 0]),
    )
    for result in [doubtful, groceries, awkward]:
        page = show(result, viewport={"width": 340, "height": 700}, color_scheme="dark").page
        page.click("#expand")
        page.locator("#weak button.chip").first.click()
        page.locator("#weak thead input").click()
        page.click("#move-selected")
        fits = "nodes => nodes.every(node => node.scrollWidth <= node.clientWidth)"
        assert page.eval_on_selector_all("html, .card, #bar, #picker, #picker ul", fits)


def test_without_javascript_the_categories_are_still_listed(browser, searches):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.set_content(render_report(searches))
        assert sorted(page.locator("tbody th").all_inner_texts()) == sorted(searches.names)


def test_the_page_holds_nothing_else_of_the_file(tmp_path):
    path = tmp_path / "export.csv"
    path.write_text("Account 4711-private\n\nkeyword,margin\npear,secret-1\nplum,secret-2\n")
    page = render_report(kwcat.categorize(kwcat.read_keywords(path)))
    assert "pear" in page
    assert "default-src 'none'" in page
    for private in ["4711-private", "secret-", tmp_path.name, "unsafe-"]:
        assert private not in page
