"""The report's slider, and keeping the reader's place."""

import csv
from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

from kwcat.outputs import slider
from kwcat.outputs.slider import slider_counts


def test_every_stop_of_the_slider_is_what_recut_gives(show, searches, tmp_path):
    report, counts = show(searches), slider_counts(searches)
    assert counts[0] < len(searches.names) < counts[-1]
    assert report.texts("h1") == [f"157 keywords in {len(searches.names)} categories"]

    report.page.locator("#slider").press("Home")
    for count in counts:
        cut = searches.recut(count)
        expected = [(c.name, str(c.size), f"{c.volume:,.0f}") for c in cut.categories]
        assert sorted(report.outline()) == sorted(expected)
        cut.save(tmp_path / f"{count}.csv")
        with (tmp_path / f"{count}.csv").open(encoding="utf-8-sig") as file:
            saved = list(csv.DictReader(file))
        rows = report.rows()
        own = [*saved[0]][[*saved[0]].index("category") :]
        assert [*rows[0]] == ["keyword", "volume", *own]
        assert rows == [{column: row[column] for column in rows[0]} for row in saved]
        report.page.locator("#slider").press("ArrowRight")


def test_a_long_list_lends_its_subcategories_to_the_other_stops(searches, monkeypatch):
    monkeypatch.setattr(slider, "SHORT", 100)
    result = searches.recut(3)
    for stop in slider.slider_stops(result):
        assert stop.labels.tolist() == searches.recut(len(stop.names)).labels.tolist()
        assert stop.main_keywords == result.main_keywords
        homes = {}
        for place, name in enumerate(stop.subcategories):
            if name:
                assert name == result.subcategories[place]
                homes.setdefault((result.labels[place], name), set()).add(stop.labels[place])
        assert len(homes) > 2
        assert all(len(labels) == 1 for labels in homes.values())


def test_a_namer_of_the_users_own_gets_the_fewest_stops(searches):
    with_namer = replace(searches, options=replace(searches.options, namer=max))
    assert len(slider_counts(with_namer)) == 3 < len(slider_counts(searches))


def test_the_open_category_is_followed_through_the_stops(show, searches):
    report, category = show(searches), searches.categories[2]
    report.page.locator(".tile").nth(2).click()
    top = report.page.locator("[open] > :focus").bounding_box()["y"]
    counts = slider_counts(searches)
    coarser = searches.recut(counts[counts.index(len(searches.names)) - 1])

    report.page.evaluate("document.getElementById('slider').focus({preventScroll: true})")
    report.press("ArrowLeft")
    assert report.opened() == [
        coarser.names[np.bincount(coarser.labels[category.members]).argmax()]
    ]
    assert report.page.locator(".category[open]").bounding_box()["y"] == pytest.approx(top, abs=3)
    report.press(
        "Home", "End", *["ArrowLeft"] * (len(counts) - 1 - counts.index(len(searches.names)))
    )
    assert report.opened() == [category.name]


def test_the_search_stays_as_the_slider_moves(show, searches):
    report = show(searches)
    report.page.fill("#search", "kayak")
    found = report.texts("#status")[0].split(";")[0]
    report.page.locator("#slider").press("End")
    assert report.texts("#status")[0].split(";")[0] == found


def test_the_place_outlasts_a_search_going_back_and_a_reload(show, long_list):
    report = show(long_list)
    page = report.page
    page.click("#smaller")
    page.locator(".tile").nth(3).click()

    def place():
        return report.opened(), report.texts("#page"), page.input_value("#search")

    before, scrolled = place(), page.evaluate("scrollY")
    report.press("/", "7", "Backspace")
    assert (place(), page.evaluate("scrollY")) == (before, scrolled)
    page.go_back()
    expect(page.locator("#map")).to_be_in_viewport()
    assert place() == before
    page.reload()
    assert place() == before

    page.fill("#search", "item 12")
    page.goto("about:blank")
    page.go_back()
    expect(page.locator("#status")).to_contain_text("1,111 keywords found")
    page.fill("#search", "")
    assert place() == before


def test_a_chat_models_categories_have_no_slider_and_no_curves(show, searches):
    report = show(replace(searches, options=replace(searches.options, llm="some-model")))
    for selector in ["#slider", "#curves-section"]:
        expect(report.page.locator(selector)).to_be_hidden()
