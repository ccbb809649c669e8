"""The report's map."""

import numpy as np
import pytest

IS_WHOLE = """face => {
  const room = face.getBoundingClientRect(), range = new Range();
  range.selectNodeContents(face);
  const texts = [...face.querySelectorAll("bdi, .value")].map((node) => {
    range.selectNodeContents(node);
    return range.getBoundingClientRect();
  });
  return texts.every((box) => box.right <= room.right && box.bottom <= room.bottom + 1);
}"""


@pytest.fixture(scope="module")
def uneven(made_up):
    """120 categories of very different volumes, with names short and long."""
    words = (
        "razors Haushaltsreinigungsmittel tea 寿司の作り方 & multivitamins of dry dog food".split()
    )
    random = np.random.default_rng(0)
    names = [f"{' '.join(random.choice(words, random.integers(1, 5)))} {n}" for n in range(120)]
    return made_up(names, range(120), names, (1e6 / np.arange(1, 121) ** 1.3).round())


def test_tiles_have_the_areas_of_their_volumes_or_sizes(show, searches):
    report = show(searches)
    for measure, label in {"volume": "Volume", "size": "Keywords"}.items():
        report.page.locator("#measure").get_by_text(label).click()
        boxes = [tile.bounding_box() for tile in report.page.locator(".tile").all()]
        areas = np.array([box["width"] * box["height"] for box in boxes])
        values = np.sort([getattr(category, measure) for category in searches.categories])[::-1]
        values = values[: len(areas)]
        whole = report.page.locator("#map").bounding_box()
        shares = areas / (whole["width"] * whole["height"])
        assert shares == pytest.approx(values / values.sum(), abs=1e-3)


@pytest.mark.parametrize("width", [340, 1180])
def test_every_category_has_a_tile_with_its_whole_name_and_figure(show, uneven, width):
    report, names, totals = show(uneven, viewport={"width": width, "height": 900}), [], []
    while True:
        assert report.page.eval_on_selector_all(".face", f"faces => faces.every({IS_WHOLE})")
        shown = report.texts(".tile strong")
        assert len(report.texts(".value")) == len(shown)
        totals.append(sum(uneven.weights[len(names) : len(names) + len(shown)]))
        if names and totals[0] > totals[-1]:
            zoom = float(f"{totals[0] / totals[-1]:.2g}")
            assert f"enlarged {zoom:,g}×" in report.texts("#page")[0]
        names += shown
        if report.page.get_attribute("#smaller", "aria-disabled") == "true":
            break
        report.page.click("#smaller")
    assert names + report.texts("#stragglers bdi") == uneven.names
    assert len(totals) > 1


def test_the_last_few_are_listed_and_get_no_page(show, made_up):
    report = show(
        made_up(list("abcd"), range(4), ["giant", "large", "tiny", "speck"], [9e5, 5e5, 9, 2])
    )
    assert report.texts(".tile strong") == ["giant", "large"]
    assert report.texts("#stragglers button") == ["tiny 9", "speck 2"]
    assert report.page.locator("#pager").is_hidden()
    report.page.locator("#stragglers button").last.click()
    assert report.opened() == ["speck"]


def test_arrow_keys_go_the_way_that_they_point(show, searches):
    page = show(searches.recut(15)).page
    keys = {
        "Right": ("x", "width", 1),
        "Left": ("x", "width", -1),
        "Down": ("y", "height", 1),
        "Up": ("y", "height", -1),
    }
    for tile in page.locator(".tile").all()[::3]:
        for key, (axis, extent, sign) in keys.items():
            tile.press(f"Arrow{key}")
            old, new, edges = (
                one.bounding_box() for one in (tile, page.locator(":focus"), page.locator("#map"))
            )
            edge = old[axis] + old[extent] * (sign > 0)
            if abs(edge - edges[axis] - edges[extent] * (sign > 0)) < 1:
                assert new == old
            else:
                assert new[axis] + new[extent] * (sign < 0) == pytest.approx(edge, abs=1)
