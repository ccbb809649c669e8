"""The report, as it behaves in a real browser."""

import csv
import io
import os
import shutil
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

import kwcat
from kwcat import Categories
from kwcat.base.arrays import UNPLACED
from kwcat.base.options import Options
from kwcat.inputs.table import as_table
from kwcat.outputs.report import render_report
from kwcat.outputs.report_data import slider_counts

CORPORA = Path(__file__).parents[2] / "corpora"
QUIET = [
    "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync",
]  # fmt: skip
AWKWARD = [
    "<script>document.title='ran'</script>", "</script><b>bold</b>", "<!--<script>",
    "<img src=x onerror=\"document.title='ran'\">", "{{ 7 * 7 }}", "&amp;", "$x^2$", "[bold]x",
    "=SUM(A1)", "+44 20", "-x", "@home", "'=quoted", 'say "hi", twice', "two\nlines", "007",
    "null", "__proto__", "寿司の作り方", "مطعم بيتزا", "🍕",
]  # fmt: skip


@pytest.fixture(scope="module")
def browser():
    path = os.environ.get("KWCAT_CHROMIUM") or shutil.which("chromium")
    if not path:
        reason = "No chromium on PATH. Install it, or set KWCAT_CHROMIUM to a Chrome or Chromium."
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def show(browser, tmp_path):
    """Open a result's report. Any request, error or breach of the policy fails the test."""
    path, complaints, requests = tmp_path / "report.html", [], set()

    def show(result, **settings):
        result.save(path)
        page = pages.enter_context(browser.new_context(**settings)).new_page()
        page.on("pageerror", complaints.append)
        page.on("console", lambda message: complaints.append(message.text))
        page.on("request", lambda request: requests.add(request.url))
        page.goto(path.as_uri())
        return page

    with ExitStack() as pages:
        yield show
    assert not complaints
    assert requests == {path.as_uri()}


@pytest.fixture(scope="module")
def searches():
    return kwcat.categorize(kwcat.read_keywords(CORPORA / "search_keywords.csv"))


def made_up(keywords, labels, names, weights=None, **fields):
    """A result whose every field the test decides."""
    count, ids = len(keywords), list(range(len(names)))
    fit, weak, runner_up = np.full(count, 0.8), np.zeros(count, bool), np.full(count, UNPLACED)
    table = as_table(keywords, weights)
    result = Categories(table, Options(), np.array(labels), names, ids, fit, weak, runner_up)
    return replace(result, **fields)


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def outline(page):
    columns = (texts(page, f".category > summary .{name}") for name in ("name", "size", "volume"))
    return list(zip(*columns, strict=True))


def download(page):
    with page.expect_download() as started:
        page.click("#download")
    return started.value.path().read_bytes()


def rows_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def saved_rows(result, path, columns):
    result.save(path)
    return [{column: row[column] for column in columns} for row in rows_of(path.read_bytes())]


def test_every_stop_of_the_slider_is_what_recut_gives(show, searches, tmp_path):
    page, counts = show(searches), slider_counts(searches)
    assert counts[0] < len(searches.names) < counts[-1]
    expect(page.locator("h1")).to_have_text(f"157 keywords in {len(searches.names)} categories")

    page.locator("#slider").press("Home")
    for count in counts:
        cut = searches.recut(count)
        page.evaluate("dispatchEvent(new Event('beforeprint'))")  # Lists every category.
        assert outline(page) == [(c.name, str(c.size), f"{c.volume:,.0f}") for c in cut.categories]
        rows = rows_of(download(page))
        assert list(rows[0]) == "keyword volume category category_id subcategory fit".split()
        assert rows == saved_rows(cut, tmp_path / "cut.csv", rows[0])
        page.locator("#slider").press("ArrowRight")


def test_a_large_category_opens_into_its_subcategories(show, searches):
    result = searches.recut(2)
    largest = max(result.categories, key=lambda category: category.size)
    page = show(result)
    category = page.locator(".category").nth(result.categories.index(largest))
    category.locator("summary").click()
    category.locator(".part summary").first.click()
    expect(category.locator("td.text").first).to_be_visible()

    names = texts(category, ".part .name")
    assert len(names) > 1
    assert set(names) == {result.subcategories[place] for place in largest.members}
    members = [place for place in largest.members if result.subcategories[place] == names[0]]
    assert texts(category, "td.text") == [result.keywords[place] for place in members]
    assert texts(category, ".part .volume")[0] == f"{sum(result.weights[p] for p in members):,.0f}"


def test_search_narrows_the_outline_and_the_download(show):
    keywords = ["Café crème", "tea", "cafe table", "sofa", "c++ (book)"]
    result = made_up(keywords, [0, 0, 1, 1, 2], ["drinks", "furniture", "books"], [9, 8, 4, 2, 1])
    page = show(result)

    page.fill("#search", "CAFE")
    assert outline(page) == [("drinks", "1 of 2", "9"), ("furniture", "1 of 2", "4")]
    expect(page.locator("#status")).to_have_text("2 keywords found, volume 13")
    assert [row["keyword"] for row in rows_of(download(page))] == ["Café crème", "cafe table"]
    for query, found in {
        "furn": ["cafe table", "sofa"],
        "table cafe": ["cafe table"],
        "c++ (": ["c++ (book)"],
        ".*": [],
    }.items():
        page.fill("#search", query)
        assert texts(page, "#categories td.text") == found
    expect(page.locator("#download")).to_be_disabled()


def test_tiles_have_the_areas_of_their_volumes_or_sizes(show, searches):
    page = show(searches)
    for measure, label in {"volume": "Volume", "size": "Keywords"}.items():
        page.locator("#measure").get_by_text(label).click()
        boxes = [tile.bounding_box() for tile in page.locator(".tile").all()]
        areas = np.array([box["width"] * box["height"] for box in boxes])
        values = np.sort([getattr(category, measure) for category in searches.categories])[::-1]
        whole = page.locator("#map").bounding_box()
        shares = areas / (whole["width"] * whole["height"])
        assert shares == pytest.approx(values / values.sum(), abs=1e-3)


def test_the_keyboard_reaches_the_map_and_the_search(show, searches):
    page = show(searches)
    page.locator("#measure input").first.focus()
    for key in ["Tab", "ArrowRight", "Enter"]:
        page.keyboard.press(key)
    assert texts(page, "[open] > :focus .name") == [searches.categories[1].name]
    page.keyboard.type("/kayak")
    expect(page.locator("#search")).to_have_value("kayak")


def test_the_curves_say_what_each_index_prefers(show, searches):
    page = show(searches)
    assert texts(page, "h3 span") == [f"prefers {searches.chosen[i]}" for i in searches.curves]
    expect(page.locator(".judge h3")).to_contain_text("Silhouette × modularity")

    page = show(searches.recut(3))
    expect(page.locator("#curves-reason")).to_contain_text("asked for 3")
    expect(page.locator(".judge")).to_have_count(0)


def test_weak_fits_unplaced_keywords_and_empty_categories(show):
    result = made_up(
        ["pear", "tomato", "leek", "comet", " ", "olive"],
        [0, 0, 1, UNPLACED, UNPLACED, 1],
        ["fruit", "vegetables", "nuts"],
        ids=[4, 7, 9],
        fit=np.array([0.9, 0.2, 0.8, 0.05, 0, 0.1]),
        weak=np.array([False, True, False, False, False, True]),
        runner_up=np.array([1, 1, 0, 2, UNPLACED, 0]),
        notes=("Mind the <gap>.",),
    )
    page = show(result)
    expect(page.locator("h1")).to_have_text("4 keywords in 2 categories")
    assert texts(page, ".category > summary .size") == ["2", "2", "0"]
    assert texts(page, "#weak bdi") == "olive vegetables fruit tomato fruit vegetables".split()
    assert texts(page, "#unplaced bdi") == ["comet", "nuts"]
    assert texts(page, ".notes li") == ["Mind the <gap>."]
    assert [row["category_id"] for row in rows_of(download(page))] == ["4", "4", "7", "", "7"]
    for selector in ["#slider", "#curves-section", "#measure"]:
        expect(page.locator(selector)).to_be_hidden()


def test_text_stays_text_in_the_page_and_the_download(show, tmp_path):
    result = made_up(AWKWARD, range(len(AWKWARD)), AWKWARD)
    page = show(result)
    page.click("#expand")
    assert texts(page, ".category .name") == texts(page, "td.text") == AWKWARD
    assert page.title() == "21 keywords in 21 categories"
    expect(page.locator("#report :is(script, img, b)")).to_have_count(0)

    content = download(page)
    assert content.startswith(b"\xef\xbb\xbf")
    assert not [cell for row in rows_of(content) for cell in row.values() if cell[:1] in {*"=+-@"}]
    (tmp_path / "view.csv").write_bytes(content)
    loaded = kwcat.load(tmp_path / "view.csv")
    assert loaded.keywords == [loaded.names[label] for label in loaded.labels] == AWKWARD


def test_control_characters_are_made_visible(show):
    page = show(made_up(["a\x1b[1m"], [0], ["odd"]))
    assert texts(page, ".word") == ["a␛[1m"]


def test_repeats_are_listed_once_and_downloaded_in_full(show):
    page = show(made_up(["pizza"] * 500 + ["kebab"], [0] * 501, ["food"], [2] * 500 + [1.5]))
    page.click("#expand")
    assert texts(page, "td.text") == ["pizza ×500", "kebab"]
    assert texts(page, "td.volume") == ["1,000", "1.5"]
    assert [row["volume"] for row in rows_of(download(page))] == ["2"] * 500 + ["1.5"]


def test_a_row_with_several_tags_counts_once(show, tmp_path):
    path = tmp_path / "services.csv"
    path.write_text("tags,visits\npizza|kebab,100\npizza,10\nhaircut|manicure|kebab,1\n")
    table = kwcat.read_keywords(path, column="tags", weight="visits", split="|")
    page = show(made_up(table, [0, 0, 0, 1, 1, 0], ["food", "beauty"]))
    assert outline(page) == [("food", "4", "111"), ("beauty", "2", "1")]
    expect(page.locator("dd").first).to_have_text("111")
    rows = [(row["tag"], row["rows"], row["volume"]) for row in rows_of(download(page))]
    assert rows[:2] == [("pizza", "2", "110"), ("kebab", "2", "101")]


def test_a_long_document_is_cut_short_until_asked_for(show):
    text = "Roses need pruning. " * 100 + "The end."
    page = show(made_up([text], [0], ["gardening"], options=Options(documents=True)))
    expect(page.locator("h1")).to_have_text("1 document in 1 category")
    page.click("#expand")
    expect(page.locator("td.text")).not_to_contain_text("The end.")
    page.get_by_text("Read all").click()
    assert texts(page, "td.text") == [text]


@pytest.mark.parametrize("keywords", [["pear"], ["pear", "", "hammer"], ["sofa", "sofas", "couch"]])
def test_tiny_lists_with_no_volume_at_all(show, keywords):
    result = kwcat.categorize(keywords, weights=[0] * len(keywords))
    page = show(result)
    assert sorted(texts(page, ".tile strong")) == sorted(result.names)
    assert sorted(texts(page, ".word")) == sorted(filter(None, keywords))
    assert "NaN" not in page.locator("#report").inner_html()


def test_a_long_list_is_drawn_only_as_far_as_it_is_read(show):
    keywords = [f"item {number}" for number in range(50_000)]
    names = [f"group {label}" for label in range(250)]
    page = show(made_up(keywords, np.arange(50_000) % 250, names))
    assert page.locator("*").count() < 10_000

    page.click("#smaller")
    name = page.locator(".tile strong").last.text_content()
    page.locator(".tile").last.click()
    assert texts(page, "[open] .name") == [name]
    page.locator("[open] .more").click()
    expect(page.locator("[open] tbody tr")).to_have_count(120)
    assert len(rows_of(download(page))) == 50_000
    page.fill("#search", "49999")
    assert texts(page, "td.text") == ["item 49999"]


def test_nothing_sticks_out_on_a_phone(show, searches):
    long = ["x" * 300, "مطعم " * 40, "寿司" * 90]
    awkward = made_up(long, [0, 1, 2], long, [1e12, 5, 1], weak=np.ones(3, bool))
    for result in [searches, awkward]:
        page = show(result, viewport={"width": 340, "height": 700}, color_scheme="dark")
        page.click("#expand")
        fits = "nodes => nodes.every(node => node.scrollWidth <= node.clientWidth)"
        assert page.eval_on_selector_all("html, .card", fits)


def test_without_javascript_the_categories_are_still_listed(browser, searches):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.set_content(render_report(searches))
        assert page.locator("tbody th").all_inner_texts() == [c.name for c in searches.categories]


def test_the_page_holds_nothing_else_of_the_file(tmp_path):
    path = tmp_path / "export.csv"
    path.write_text("Account 4711-private\n\nkeyword,margin\npear,secret-1\nplum,secret-2\n")
    page = render_report(kwcat.categorize(kwcat.read_keywords(path)))
    assert "pear" in page
    assert "default-src 'none'" in page
    for private in ["4711-private", "secret-", tmp_path.name, "unsafe-"]:
        assert private not in page


def test_a_namer_of_the_users_own_gets_the_fewest_stops(searches):
    with_namer = replace(searches, options=replace(searches.options, namer=max))
    assert len(slider_counts(with_namer)) == 3 < len(slider_counts(searches))
