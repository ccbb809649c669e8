"""A real browser, and results to show in it."""

import csv
import os
import shutil
from contextlib import ExitStack
from dataclasses import dataclass, replace

import numpy as np
import pytest
from playwright.sync_api import Page, sync_playwright

import kwcat
from kwcat.base.arrays import UNPLACED
from kwcat.base.options import Options
from kwcat.inputs.table import as_table
from kwcat.result.given import Given

QUIET = [
    "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync",
]  # fmt: skip


@dataclass
class Report:
    page: Page

    def texts(self, selector):
        return self.page.locator(selector).all_text_contents()

    def outline(self):
        """Each category's name, size and volume."""
        columns = (self.texts(f".category > summary .{own}") for own in ("name", "size", "volume"))
        return list(zip(*filter(None, columns), strict=True))

    def opened(self):
        return self.texts(".category[open] > summary .name")

    def category(self, name):
        title = self.page.locator("summary .name").get_by_text(name, exact=True)
        return self.page.locator(".category", has=title)

    def row(self, within, keyword):
        box = self.page.get_by_label(f"Select {keyword}", exact=True)
        return self.page.locator(f"{within} tr", has=box)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def pick(self, text):
        """Type into the open dialog, and take its first option."""
        self.page.fill("#picker-field", text)
        self.press("Enter")

    def download(self, button="#download"):
        self.page.wait_for_timeout(120)  # Chromium drops the eleventh download in one second.
        with self.page.expect_download() as started:
            self.page.click(button)
        path = started.value.path()
        return path.rename(path.with_suffix(".csv"))

    def rows(self, button="#download"):
        with self.download(button).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))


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
    complaints, requests = [], set()

    def show(result, name="report.html", beside=None, **settings):
        """With `beside`, in the same browser profile as that report."""
        result.save(tmp_path / name)
        context = beside.page.context if beside else browser.new_context(**settings)
        page = contexts.enter_context(context).new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", complaints.append)
        page.on("console", lambda message: complaints.append(message.text))
        page.on("request", lambda request: requests.add(request.url))
        page.goto((tmp_path / name).as_uri())
        return Report(page)

    with ExitStack() as contexts:
        yield show
    assert not complaints
    assert requests <= {path.as_uri() for path in tmp_path.glob("*.html")}


@pytest.fixture(scope="session")
def searches(corpora):
    return kwcat.categorize(kwcat.read_keywords(corpora / "search_keywords.csv"))


@pytest.fixture(scope="session")
def doubtful(searches):
    """With enough weak fits to review, however good the grouping is."""
    return replace(searches, weak=searches.fit <= np.sort(searches.fit)[4])


@pytest.fixture(scope="session")
def made_up():
    def made_up(keywords, labels, names, weights=None, *, parents=(), mains=(), **fields):
        """A result whose every field the test decides."""
        table, count, ids = as_table(keywords, weights), len(labels), list(range(len(names)))
        fit, weak, runner_up = np.full(count, 0.8), np.zeros(count, bool), np.full(count, UNPLACED)
        result = kwcat.Categories(
            table, Options(), np.array(labels), names, ids, fit, weak, runner_up
        )
        own = {keyword: keyword for keyword in table.keywords}
        result = replace(result, **{"find_canonical": table.keywords.copy} | fields)
        given = Given(
            {},
            own | dict(mains),
            dict.fromkeys(result.ids) | dict(zip(result.ids, parents, strict=False)),
        )
        return replace(result, given=given)

    return made_up


@pytest.fixture
def groceries(made_up):
    """Two weak fits, a keyword that is not placed, a page of two, and parents."""
    keywords = ["pear", "tomato", "tomatoes", "leek", "olive", "saw", "hand saw", "comet"]
    return made_up(
        keywords,
        [0, 0, 0, 1, 1, 2, 2, UNPLACED],
        ["fruit", "vegetables", "tools"],
        [100, 40, 2, 30, 20, 10, 5, 1],
        ids=[4, 7, 9],
        parents=["food", "food", "home"],
        mains={"tomatoes": "tomato", "hand saw": "saw"},
        fit=np.array([0.9, 0.2, 0.2, 0.8, 0.1, 0.7, 0.6, 0.05]),
        weak=np.array([0, 1, 1, 0, 1, 0, 0, 0], bool),
        runner_up=np.array([1, 1, 1, 0, 0, 1, 1, 2]),
        find_canonical=[keyword.replace("tomatoes", "tomato") for keyword in keywords].copy,
        find_subcategories=["sweet", "sour", "sour", *[None] * 5].copy,
    )


@pytest.fixture(scope="session")
def long_list(made_up):
    keywords = [f"item {number}" for number in range(50_000)]
    return made_up(keywords, np.arange(50_000) % 250, [f"group {label}" for label in range(250)])
