"""Corrections that have not been downloaded are kept, and only for their own report."""

from dataclasses import replace

from playwright.sync_api import expect

from kwcat.outputs.report import render_report

IS_GUARDED = "!dispatchEvent(new Event('beforeunload', {cancelable: true}))"


def accept_first(report):
    report.page.locator("#weak button.chip").first.click()


def test_corrections_survive_a_reload_and_can_still_be_undone(show, groceries):
    report = show(groceries)
    before = report.outline()
    accept_first(report)
    after = report.outline()
    report.page.reload()
    assert report.outline() == after != before
    assert "olive" not in report.page.evaluate("JSON.stringify(localStorage)")
    report.page.click("#undo")
    assert report.outline() == before
    assert report.page.evaluate("localStorage.length") == 0


def test_closing_asks_until_they_are_downloaded(show, groceries):
    report = show(groceries)
    assert not report.page.evaluate(IS_GUARDED)
    accept_first(report)
    report.download()
    assert not report.page.evaluate(IS_GUARDED)
    report.page.click("#undo")
    report.page.locator("#weak").get_by_text("Confirm").first.click()  # As many, but another.
    with report.page.expect_event("dialog") as asked:
        report.page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.accept()
    assert show(groceries, beside=report).texts("#journal-count") == [
        "1 correction, not yet downloaded."
    ]


def test_they_wait_at_their_stop_of_the_slider(show, searches):
    report = show(searches)
    report.page.locator("#slider").press("ArrowRight")
    report.page.click("#expand")
    report.page.locator("#categories button.chip").first.click()
    corrected = report.outline()
    report.page.locator("#slider").press("Home")
    expect(report.page.locator("#elsewhere")).to_contain_text("1 correction")
    report.download()  # Of another stop, so it does not hold them.
    assert report.page.evaluate(IS_GUARDED)
    assert show(searches, beside=report).outline() == corrected
    report.page.locator("#elsewhere button").click()
    assert report.outline() == corrected


def test_another_report_never_gets_them_but_another_tab_does(show, groceries):
    report = show(groceries)
    second_tab = show(groceries, beside=report)
    accept_first(report)
    expect(second_tab.page.locator("#journal-count")).to_contain_text("1 correction")
    assert second_tab.outline() == report.outline()
    for name in ["other.html", "report.html"]:
        other = show(replace(groceries, names=["a", "b", "c"]), name, beside=report)
        assert [size for _, size, _ in other.outline()] == ["3", "2", "2"]
        expect(other.page.locator("#bar")).to_be_hidden()


def test_discarding_asks_first(show, groceries):
    report = show(groceries)
    before = report.outline()
    accept_first(report)
    report.page.click("#discard")  # Playwright says no.
    assert report.outline() != before
    report.page.once("dialog", lambda dialog: dialog.accept())
    report.page.click("#discard")
    assert report.outline() == before


def test_a_browser_without_storage_still_corrects_and_says_so(browser, groceries):
    with browser.new_context() as context:
        page = context.new_page()
        page.set_content(render_report(groceries))  # A blank page has no origin, so no storage.
        page.locator("#unplaced button.chip").click()
        expect(page.locator("h1")).to_have_text("8 keywords in 3 categories")
        expect(page.locator("#journal-count")).to_contain_text("cannot keep them")
