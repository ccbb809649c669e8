"""What a person typed into a table reaches the next one."""

import csv
import json
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest

import kwcat
from kwcat import KwcatError

SAVED, FAULTS = Path(__file__).parent / "saved_tables", Path(__file__).parent / "faults"
SUFFIXES = [".csv", ".tsv", ".xlsx", ".json"]
OWN = "category,category_id,subcategory,fit,runner_up"
FULL = f"""keyword,{OWN},canonical,main_keyword,parent,weak
aple,fruit,0,,0.5,tools,Apple,eating apples,Food,
pear,fruit,0,,0.6,tools,pear,plum,Food,
plum,fruit,0,,0.6,tools,plum,plum,Food,
stone,fruit,0,,0.3,tools,stone,stone,Food,yes
hammer,tools,1,,0.6,fruit,hammer,hammer,Home,
saw,tools,1,,0.6,fruit,saw,saw,Home,
"""


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def written(text, name="table.csv"):
    Path(name).write_text(text, encoding="utf-8")
    return name


def columns(result):
    """The table by column, as the csv module reads it."""
    result.save("seen.csv")
    with Path("seen.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    assert len(set(header)) == len(header)
    return {name: list(cells) for name, *cells in zip(header, *rows, strict=True)}


def next_week(table, keywords=("mango",), **options):
    return kwcat.load(table).assign(keywords, threshold=0, **options).combined()


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("name", ["own_columns", "next"])
def test_tables_of_version_0_1_keep_columns_with_the_new_names(name, suffix):
    table = SAVED / f"version_0.1_{name}{suffix}"
    headers = []
    for week in range(3):
        next_week(table).save(table := f"week{week}{suffix}")
        found = columns(kwcat.load(table))
        headers.append(list(found))
        assert found["original_canonical"][:7] == [f"/{letter}" for letter in "abcdefg"]
        # Version 0.1 itself dropped a user's `runner_up` from a next table.
        kept = ["original_main_keyword", "parent", "original_weak", "original_runner_up"]
        for own in kept[: 3 if name == "next" else 4]:
            letter = own.removeprefix("original_")[0]
            assert found[own][:7] == [f"{letter}{row}" for row in range(1, 8)]
        assert found["Note"][:7] == ["crisp,\nred", "", "007", "", "'=1+1", "", "Büro"]
        assert found["category"][:7] == [found["category"][0]] * 4 + [found["category"][4]] * 3
    assert headers[0] == headers[2]
    assert kwcat.load(table).weights[:3] == [1200, 30, 200]


@pytest.mark.parametrize("name", ["canonical", "main_keyword", "parent", "runner_up", "weak"])
def test_a_column_added_at_the_end_is_the_users(name):
    table = f"keyword,category,category_id,subcategory,fit,{name}\npear,A,0,,1,x\nplum,A,0,,1,y\n"
    found = columns(next_week(written(table)))
    assert found.get(f"original_{name}", found[name]) == ["x", "y", ""]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_spellings_main_keywords_parents_and_weak_fits_survive(suffix):
    table = written(FULL)
    for week in range(3):
        next_week(table, ["pears", "stone"]).save(table := f"week{week}{suffix}")
    found = columns(kwcat.load(table))
    assert ",".join(found) == FULL.split()[0]
    assert found["canonical"] == "Apple pear plum stone hammer saw pear".split()
    assert found["main_keyword"] == ["eating apples", *"plum plum stone hammer saw plum".split()]
    assert found["parent"] == ["Food"] * 4 + ["Home"] * 2 + ["Food"]
    assert (found["weak"], found["fit"][3]) == (["", "", "", "yes", "", "", ""], "0.3")


def test_a_correction_that_parts_two_spellings_survives():
    table = written(f"keyword,{OWN},canonical,weak\nglass,A,0,,1,,glass,\nglasses,A,0,,1,,glasses,")
    for week in range(2):
        next_week(table).save(table := f"week{week}.csv")
    assert kwcat.load(table).canonical[:2] == ["glass", "glasses"]


def test_new_rows_show_the_tables_parents_and_weak_fits():
    result = kwcat.load(written(FULL)).assign(["stone", "Stones", "saw", "wrench"])
    assert [result.parents[label] for label in result.labels] == ["Food", "Food", "Home", "Home"]
    assert (result.weak.tolist(), result.fit[:3].tolist()) == ([1, 1, 0, 0], [0.3, 0.3, 1])


@pytest.mark.parametrize("row", ["stone,fruit,0,,1,", "stone,tools,0,,0.3,"])
def test_a_confirmed_or_moved_row_has_fit_1(row):
    table = next_week(written(FULL.replace("stone,fruit,0,,0.3,", row)))
    assert (table.fit[3], table.weak.any(), table.parents) == (1, False, ["Food", "Home"])


def test_a_rename_is_no_review_and_a_weak_fit_keeps_a_runner_up():
    found = columns(next_week(written(FULL.replace("tools,1", "gear,1").replace("t,0", "ts,0"))))
    assert (found["weak"][3], found["runner_up"][3]) == ("yes", "gear")


def test_a_table_without_marks_gets_its_weak_fits_back(service_tags):
    result = kwcat.categorize(service_tags)
    result.to_frame().iloc[:, :5].to_csv("old.csv", index=False)
    weak = next_week("old.csv").weak[: len(service_tags)]
    assert (result.weak & (result.fit > 0.25)).any()
    assert (weak != result.weak).sum() <= result.weak.sum() / 3


def test_a_move_parts_a_keyword_from_its_main_keyword():
    moved = kwcat.load(written(FULL.replace("plum,fruit", "plum,tools")))
    for table in (moved, kwcat.load(written(FULL)).move("plum", "tools")):
        assert table.main_keywords[:3] == ["eating apples", "pear", "plum"]


def test_rows_that_differ_on_their_parent_are_pointed_out():
    table = kwcat.load(written(FULL.replace("stone,Food", "stone,Rocks")))
    assert table.parents == ["Food", "Home"]
    assert "'fruit' name different parents" in table.notes[0]


def test_a_subcategory_typed_into_a_moved_row_is_kept_and_followed():
    table = """keyword,category,category_id,subcategory,fit
plumber,Trades,0,plumbing,0.8
roofer,Trades,0,roofing,0.8
accountant,Professional,1,accounting,0.8
lawyer,Professional,1,legal,0.8
electrician,Trades,1,electrical,0.5
"""
    found = next_week(written(table), ["emergency electrician"])
    assert found.subcategories[-2:] == ["electrical", "electrical"]
    two_levels = kwcat.load(FAULTS / "w1_twolevel.xlsx")
    sheet = openpyxl.load_workbook(FAULTS / "w1_twolevel.xlsx")["Tags"]
    assert two_levels.subcategories == [cell.value for cell in sheet["E"][1:]]


@pytest.mark.parametrize("ids", ["0101 0102 F-2", "101 102 201", "01 01 02"])
def test_the_users_ids_are_kept(ids):
    table = "keyword,category,category_id\njeans,pants,{}\nchinos,pants,{}\npear,fruit,{}\n"
    found = columns(next_week(written(table.format(*ids.split()))))
    assert found["original_category_id"][:3] == ids.split()


def test_a_name_is_one_however_its_accents_are_coded():
    table = kwcat.load(written("keyword,category\nlatte,Café\nmocha,Cafe\u0301\nsaw,tools\n"))
    assert table.labels.tolist() == [0, 0, 1]
    assert table.move("saw", "Café").labels.tolist() == [0, 0, 0]


@pytest.mark.parametrize(
    ("name", "sheets"),
    [("two_sheets", "'Keywords' and 'Corrected'"), ("w1_rows_edited", "'Tags' and 'Rows'")],
)
def test_sheets_that_disagree_are_named(name, sheets):
    with pytest.raises(KwcatError, match=f"{sheets}.*disagree"):
        kwcat.load(FAULTS / f"{name}.xlsx")


def test_the_sheet_that_is_named_counts():
    assert "Produce" in kwcat.load(FAULTS / "two_sheets.xlsx", sheet="corrected").names
    assert len(kwcat.load(FAULTS / "w1_rows_edited.xlsx", sheet="Tags").keywords) == 188


def test_sheets_of_a_workbook_that_kwcat_did_not_write():
    book = openpyxl.Workbook()
    book.active.append(["Begriff", "Kategorie"])
    book.active.append(["apple", "fruit"])
    (other := book.create_sheet("Summary")).append(["Begriff", "Kategorie"])
    book.save("table.xlsx")
    assert kwcat.load("table.xlsx").notes[-1].endswith("table.xlsx: the sheet 'Summary'.")
    other.append(["apple", "tools"])
    book.save("table.xlsx")
    with pytest.raises(KwcatError, match="'Sheet' and 'Summary'"):
        kwcat.load("table.xlsx")


def test_a_change_on_an_overview_is_pointed_out():
    kwcat.load(written(FULL)).save("table.xlsx")
    assert kwcat.load("table.xlsx").notes == ()
    book = openpyxl.load_workbook("table.xlsx")
    book["Main keywords"]["B2"] = "tools"
    book["Summary"]["A2"] = "Produce"
    book.save("table.xlsx")
    main, summary = kwcat.load("table.xlsx").notes
    assert "'Main keywords' differs" in main
    assert "'Summary' differs from the table on 'Produce'" in summary


def test_what_stays_behind_is_named_and_the_table_is_never_replaced():
    Path("extras.xlsx").write_bytes(before := (FAULTS / "extras.xlsx").read_bytes())
    result = kwcat.load("extras.xlsx").assign(["mango"])
    assert "extras.xlsx: the sheet 'My notes', comments, links, formulas" in "".join(result.notes)
    for table in (result.combined(), result.combined().assign(["saw"]).combined()):
        with pytest.raises(KwcatError, match="is an input"):
            table.save("extras.xlsx")
    assert Path("extras.xlsx").read_bytes() == before


def test_notes_on_reading_the_table_stay_out_of_what_is_shared():
    table = kwcat.load(written("CONFIDENTIAL Acme\nkeyword,category,x\npear,A,SECRET\nsaw,B,y\n"))
    assert table.notes == table.table.notes != ()
    notes = ("CONFIDENTIAL",)
    result = replace(table, notes=notes, table=replace(table.table, notes=notes)).assign(["plum"])
    result.save("r.html", "r.xlsx")
    cells = [row for sheet in openpyxl.load_workbook("r.xlsx") for row in sheet.values]
    shared = Path("r.html").read_text("utf-8") + str(cells)
    assert ("CONFIDENTIAL" in shared, "SECRET" in shared) == (False, False)


@pytest.mark.parametrize(
    ("name", "new", "cells"),
    [
        ("volume", 'pear,"2,500"\nsaw,', ["2,500", "2,500", "7"]),
        ("volume", "saw,0\nplum,1", ["5", "5", "0", "1"]),
        ("volume", "Pear,9\npear,9\npear,9", ["9", "9", "7", "9"]),
        ("volume", "Saw,7", ["5", "5", "7", "7"]),
        ("clicks", "pear,1\npear,2", ["3", "", "7"]),
    ],
)
def test_a_keyword_that_returns_has_its_new_volume(name, new, cells):
    table = written(f"keyword,{name},category\npear,5,A\npear,5,A\nsaw,7,B\n")
    result = next_week(table, kwcat.read_keywords(written(f"keyword,{name}\n{new}\n", "new.csv")))
    assert columns(result)[name] == cells
    assert kwcat.load("seen.csv").weights == result.weights


def test_volumes_of_two_notations_read_back():
    table = written("keyword;volume;category\npear;1.500;A\nplum;2,5;A\n")
    new = kwcat.read_keywords(written('keyword,volume\nfig,"1,500"\nlime,0.5\n', "new.csv"))
    next_week(table, new).save("next.csv")
    assert kwcat.load("next.csv").weights == [1500, 2.5, 1500, 0.5]


@pytest.mark.parametrize("name", ["next.csv", "next.tsv", "next.json"])
@pytest.mark.parametrize("cells", [("1,250", "3.5"), ("1.300", "0.5"), ("3,5", "1,250")])
def test_a_column_from_two_files_does_not_settle_a_doubtful_number(name, cells):
    table = written(f"keyword;position;category\npear;{cells[0]};A\n")
    new = kwcat.read_keywords(written(f'keyword,position\nfig,"{cells[1]}"\n', "new.csv"))
    next_week(table, new).save(name)
    kwcat.load(name).save("later.xlsx")
    assert tuple(row[1] for row in kwcat.load("later.xlsx").table.rows) == cells


def test_corrections_in_json_count():
    kwcat.load(written("keyword,note,category\npear,x,A\nsaw,y,B\n")).save("table.json")
    table = json.loads(Path("table.json").read_bytes())
    table["keywords"][0] |= {"keyword": "pears", "category": "B"}
    table["keywords"].append({"keyword": "plum", "category": "C"})
    table["categories"][1]["parent"] = "Home"
    found = columns(kwcat.load(written(json.dumps(table), "table.json")))
    assert [found[name] for name in ("keyword", "note", "category", "parent")] == [
        ["pears", "saw", "plum"],
        ["x", "y", ""],
        ["B", "B", "C"],
        ["Home", "Home", ""],
    ]
