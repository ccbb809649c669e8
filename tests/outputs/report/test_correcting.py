"""Corrections in the report, and what becomes of them."""

from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner

import kwcat
from kwcat.cli import main

AT_FIRST = [("fruit", "3", "142"), ("vegetables", "2", "50"), ("tools", "2", "15")]


def verdicts(report):
    """By keyword, the cells of the download from `category` on."""
    return {row["keyword"]: ",".join(list(row.values())[2:]) for row in report.rows()}


def test_a_runner_up_takes_one_click_and_everything_follows(show, groceries):
    report = show(groceries)
    assert report.outline() == AT_FIRST
    report.row("#weak", "tomato").locator("button.chip").dblclick()
    assert report.outline() == [("fruit", "1", "100"), ("vegetables", "4", "92"), AT_FIRST[2]]
    assert report.texts(".value")[1] == "92 · 44%"
    assert report.texts("#weak td.text") == ["olive"]

    report.row("#unplaced", "comet").locator("button.chip").click()
    report.row("#weak", "olive").get_by_text("Confirm").click()
    assert report.texts("h1") == ["8 keywords in 3 categories"]
    header = "category category_id subcategory fit runner_up canonical main_keyword parent weak"
    assert [*report.rows()[0]] == ["keyword", "volume", *header.split()]
    assert verdicts(report) == {
        "pear": "fruit,4,sweet,0.9,vegetables,pear,pear,food,",
        "tomato": "vegetables,7,,1,fruit,tomato,tomato,food,",
        "tomatoes": "vegetables,7,,1,fruit,tomato,tomato,food,",
        "leek": "vegetables,7,,0.8,fruit,leek,leek,food,",
        "olive": "vegetables,7,,1,fruit,olive,olive,food,",
        "saw": "tools,9,,0.7,vegetables,saw,saw,home,",
        "hand saw": "tools,9,,0.6,vegetables,hand saw,saw,home,",
        "comet": "tools,9,,1,,comet,,home,",
    }


def test_many_keywords_move_to_a_new_category(show, groceries):
    report = show(groceries)
    report.page.click("#expand")
    report.row("#categories", "leek").locator("input").click()
    report.row("#categories", "olive").locator("input").click(modifiers=["Shift"])
    report.page.fill("#search", '"saw"')
    report.page.click("#select-found")
    report.row("#categories", "hand saw").locator("input").click()
    report.page.click("#move-selected")
    report.pick("=garden  things ")
    report.page.fill("#search", "")
    # The category that they all left is gone, and so is the main keyword of what stayed behind.
    assert report.outline() == [AT_FIRST[0], ("tools", "1", "5"), ("=garden things", "3", "60")]
    cells = verdicts(report)
    assert cells["saw"] == "'=garden things,10,,1,tools,saw,,,"
    assert cells["hand saw"] == "tools,9,,0.6,,hand saw,,home,"


def test_renaming_merging_adding_and_undoing(show, groceries):
    report = show(groceries)
    steps = [verdicts(report)]
    report.page.click("#expand")
    report.category("vegetables").get_by_text("Rename…").click()
    report.pick("greens")
    steps.append(verdicts(report))
    assert steps[-1]["tomato"] == "fruit,4,sour,0.2,greens,tomato,tomato,food,yes"

    report.category("tools").get_by_text("Merge into…").click()
    report.pick("gre")
    steps.append(verdicts(report))
    assert steps[-1]["hand saw"] == "greens,7,,0.6,,hand saw,saw,food,"
    assert steps[-1]["comet"] == ",,,0.05,greens,comet,comet,,"

    report.category("greens").get_by_text("Rename…").click()
    report.pick("FRUIT")  # A name that is taken merges the two.
    steps.append(verdicts(report))
    report.page.click("#add")
    report.pick("stars")
    assert report.outline() == [("fruit", "7", "207"), ("stars", "0", "0")]
    last = verdicts(report)
    assert last[""] == "stars,10,,,,,,,"
    assert kwcat.load(report.download()).names == ["fruit", "stars"]

    for step in reversed(steps):
        report.page.click("#undo")
        assert verdicts(report) == step
    report.press(*["Control+Shift+Z"] * 4)
    assert verdicts(report) == last


def test_all_of_it_works_by_keyboard(show, groceries):
    report = show(groceries)
    report.press("Tab", "Tab", "Enter")  # The header's figure leads to the weak fits.
    report.press("ArrowDown", "c", "u", "ArrowUp", "ArrowUp", "a")
    assert report.texts("#weak td.text") == ["tomato", "tomatoes"]
    report.press("m", "ArrowDown", "ArrowDown", "Enter")  # The focus has gone on to the next row.
    assert report.outline() == [
        ("fruit", "2", "120"),
        ("vegetables", "1", "30"),
        ("tools", "4", "57"),
    ]

    report.page.locator(".tile").first.press("Enter")
    report.press("r", *"crops", "Enter", "m", "Enter", "n", *"sky", "Enter")
    assert report.texts(":focus .name") == ["sky"]
    report.press("/", *"comet", "Tab", "Tab", "Tab", "Tab", "Space", "m", *"sky", "Enter")
    report.page.fill("#search", "")
    assert report.outline() == [("vegetables", "3", "150"), ("tools", "4", "57"), ("sky", "1", "1")]


def test_the_next_row_comes_to_where_the_last_one_was(show, searches):
    report = show(replace(searches, weak=np.arange(157) % 5 == 0))
    page = report.page
    page.click("#expand")
    page.get_by_role("button", name="Weak fits to review").click()
    for _ in range(3):
        chip = page.locator("#weak button.chip").nth(2)
        top = chip.bounding_box()["y"]
        chip.click()
        assert page.locator(":focus").bounding_box()["y"] == pytest.approx(top, abs=2)


def test_a_row_with_several_tags_counts_once_after_a_move_too(show, made_up, tmp_path):
    path = tmp_path / "services.csv"
    path.write_text("tags,visits\npizza|kebab,100\npizza,10\nhaircut|manicure|kebab,1\n")
    table = kwcat.read_keywords(path, column="tags", weight="visits", split="|")
    report = show(made_up(table, [0, 0, 0, 1, 1, 0], ["food", "beauty"]))
    assert report.outline() == [("food", "4", "111"), ("beauty", "2", "1")]
    assert report.texts("dd")[:2] == ["111", "4"]
    report.page.click("#expand")
    report.row("#categories", "kebab").get_by_text("Move…").click()
    report.pick("beauty")
    assert report.outline() == [("food", "2", "110"), ("beauty", "4", "101")]
    rows = [(row["tag"], row["rows"], row["volume"], row["category"]) for row in report.rows()]
    assert rows[:2] == [("pizza", "2", "110", "food"), ("kebab", "2", "101", "beauty")]
    assert kwcat.load(report.download()).labels.tolist() == [0, 1, 1, 1]


def test_assign_follows_the_download_and_keeps_what_nobody_reviewed_weak(show, doubtful, tmp_path):
    report = show(doubtful)
    accepted, confirmed, unreviewed = report.texts("#weak td.text > span")[:3]
    runner_up = doubtful.names[doubtful.runner_up[doubtful.keywords.index(accepted)]]
    report.row("#weak", accepted).locator("button.chip").click()
    report.row("#weak", confirmed).get_by_text("Confirm").click()
    report.page.fill("#search", "marathon")
    report.page.click("#select-found")
    report.page.click("#move-selected")
    report.pick("Races, “long”")

    new, output = tmp_path / "new.txt", tmp_path / "next.html"
    new.write_text("\n".join([accepted, confirmed, unreviewed, "marathon training schedule"]))
    arguments = ["assign", new, "--categories", report.download(), "-o", output]
    run = CliRunner().invoke(main, list(map(str, arguments)))
    assert run.exit_code == 0, run.output
    report.page.goto(output.as_uri())
    assert report.texts("#weak td.text") == [unreviewed]
    rows = report.rows()
    assert [rows[0]["category"], rows[3]["category"]] == [runner_up, "Races, “long”"]
    assert [row["weak"] for row in rows[:4]] == ["", "", "yes", ""]
    # The categories that got no keyword this week are not lost.
    assert {row["category"] for row in rows} >= {"Races, “long”", doubtful.categories[-1].name}


def test_random_corrections_agree_with_the_same_edits_in_python(show, searches):
    report, result, random = show(searches), searches, np.random.default_rng(0)
    for step in range(12):
        keyword, (one, other) = (
            random.choice(result.keywords),
            random.choice(result.names, 2, False),
        )
        if step % 3:
            target = other if step % 2 else f"new {step}"
            result = result.move(str(keyword), str(target))
            report.page.fill("#search", f'"{keyword}"')
            report.row("#categories", keyword).get_by_text("Move…").click()
        else:
            target = other if step % 2 else f"renamed {step}"
            result = result.rename(str(one), str(target))
            report.page.fill("#search", "")
            report.category(one).locator("summary").first.press("r")
        report.pick(target)
    loaded = kwcat.load(report.download())
    assert (loaded.names, loaded.ids) == (result.names, result.ids)
    for field in ["labels", "fit", "weak", "runner_up"]:
        assert getattr(loaded, field).tolist() == pytest.approx(getattr(result, field).tolist())


def test_the_focused_row_is_never_under_the_tools_or_the_bar(show, searches):
    report = show(searches, viewport={"width": 1000, "height": 500})
    report.page.locator(".tile").first.click()
    report.press("ArrowDown", "ArrowDown", "a")
    for key in ["ArrowDown"] * 14 + ["ArrowUp"] * 14:
        report.press(key)
        box, tools, bar = (
            report.page.locator(s).bounding_box() for s in (":focus", ".tools", "#bar")
        )
        assert tools["y"] + tools["height"] <= box["y"] <= bar["y"] - box["height"]


def test_a_category_goes_under_another_parent(show, groceries):
    report = show(groceries)
    report.page.click("#expand")
    for name, parent in {"vegetables": "HO", "fruit": "orchard"}.items():
        report.category(name).get_by_text("Change parent…").click()
        report.pick(parent)
    assert report.texts("summary .name")[:2] == ["orchard", "fruit"]
    assert kwcat.load(report.download()).parents == ["orchard", "home", "home"]
