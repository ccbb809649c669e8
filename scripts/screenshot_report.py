"""Make docs/report.png, the picture of the report on corpora/search_keywords.csv.

It needs Playwright, from the extra `test`, and a `chromium` on PATH or in KWCAT_CHROMIUM.
"""

import os
import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

import kwcat
from kwcat.outputs.report import render_report

ROOT = Path(__file__).parents[1]
QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]


def main(picture: Path) -> None:
    chromium = os.environ.get("KWCAT_CHROMIUM") or shutil.which("chromium")
    if not chromium:
        sys.exit("No chromium on PATH. Install it, or set KWCAT_CHROMIUM to a Chrome or Chromium.")
    result = kwcat.categorize(kwcat.read_keywords(ROOT / "corpora" / "search_keywords.csv"))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        page = browser.new_page(viewport={"width": 1180, "height": 1200}, device_scale_factor=1.5)
        page.set_content(render_report(result))
        page.locator(".category summary").first.click()
        page.mouse.move(0, 0)
        page.evaluate("scrollTo(0, 0)")
        last = page.locator(".category tbody tr").nth(5).bounding_box()
        page.set_viewport_size({"width": 1180, "height": round(last["y"] + last["height"])})
        page.screenshot(path=picture)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "docs" / "report.png")
