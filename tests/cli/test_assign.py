import json
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner

import kwcat
from kwcat.cli import main

WORDS = "apple pear plum hammer saw drill violin cello flute".split()


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("old.csv").write_text("\n".join(["keyword,volume", *(f"{w},1000" for w in WORDS)]))
    Path("names.txt").write_text("fruit\ntools\n")


def run(command, stdin=None):
    return CliRunner().invoke(main, command.split(), stdin, catch_exceptions=False)


def assigned(command, stdin=None):
    result = run(f"assign {command} --format json", stdin)
    assert result.exit_code == 0, result.output
    return {entry["keyword"]: entry for entry in json.loads(result.stdout)["keywords"]}


def test_three_weeks_with_corrections_in_a_spreadsheet():
    run("categorize old.csv -k 3 -o week1.xlsx")
    book = openpyxl.load_workbook("week1.xlsx")
    sheet = next(sheet for sheet in book if sheet["A1"].value == "keyword")
    for row, name in enumerate(["Produce"] * 3 + ["Hardware"] * 2 + ["Music"] * 4, 2):
        sheet.cell(row, 3, name)
    fruit_id = sheet["D2"].value
    sheet.delete_rows(4)
    book.save("week1.xlsx")

    Path("new.csv").write_text('keyword,volume\nbanana,"2,500"\nDrills,1\nhome loan,3\n')
    second = assigned("new.csv --categories week1.xlsx --grow --next-table week2.xlsx")
    assert (second["banana"]["category"], second["banana"]["category_id"]) == ("Produce", fruit_id)
    assert (second["Drills"]["category"], second["home loan"]["category_id"]) == ("Music", 3)
    table = kwcat.load("week2.xlsx").table
    assert (table.header, len(table), table.rows[8]) == (
        ["keyword", "volume"],
        11,
        ("banana", 2500),
    )

    third = assigned("- --categories week2.xlsx", "drill\ncheap home loan\npython tutorial\n")
    assert third["drill"]["category"] == "Music"
    assert third["cheap home loan"]["category_id"] == 3
    stranger = third["python tutorial"]
    assert (stranger["category"], stranger["category_id"]) == (None, None)
    assert stranger["runner_up"] in kwcat.load("week2.xlsx").names


@pytest.mark.parametrize("table", ["out.xlsx", "out.tags.csv", "out.json"])
def test_cells_with_several_tags(table):
    Path("shops.csv").write_text("shop,tags\nA,apple;saw\nB,pear;plum\nC,hammer;drill\n")
    Path("new.csv").write_text("shop,tags\nD,banana;saw\nE,banana;wrench\n")
    run("categorize shops.csv --split ; -k 2 -o out.xlsx -o out.csv -o out.json")
    found = assigned(f"new.csv --split ; --categories {table} --next-table next.csv")
    assert found["wrench"]["category"] == found["saw"]["category"] != found["banana"]["category"]
    assert kwcat.load("next.csv").keywords[6:] == ["banana", "wrench"]


def test_every_output_format():
    outputs = ["a.csv", "a.tsv", "a.xlsx", "a.json", "a.html"]
    result = run(f"assign old.csv --categories names.txt -o {' -o '.join(outputs)}")
    assert "fruit" in result.stdout
    assert "plum" in Path("a.html").read_text(encoding="utf-8")
    assert all(kwcat.read_keywords(path).keywords == WORDS for path in outputs[:4])


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("old.csv --categories none.csv", "no file none.csv"),
        ("names.txt --categories old.csv", "--category-column"),
        ("names.txt --categories old.csv --next-table old.csv", "never overwrites"),
        ("old.csv --categories names.txt -o a.csv --next-table a.csv", "written twice"),
        ("old.csv --categories names.txt --threshold 7 -o a.csv", "from 0"),
        ("- --categories -", "standard input"),
    ],
)
def test_bad_input_gets_one_message_and_writes_nothing(command, message):
    result = run(f"assign {command}")
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr
    assert sorted(path.name for path in Path().iterdir()) == ["names.txt", "old.csv"]


def test_a_next_table_may_be_a_report_of_the_old_and_new_keywords():
    Path("table.csv").write_text("keyword,category\nred apple,fruit\nhand saw,tools\n")
    run("assign - --categories table.csv --similarity tfidf --next-table next.html", "band saw\n")
    page = Path("next.html").read_text(encoding="utf-8")
    assert "red apple" in page and "band saw" in page


def test_a_next_table_with_the_name_of_a_tag_table_is_refused(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "new.csv").write_text("Service,Tags\nJoe,pear; plum\n")
    (tmp_path / "names.txt").write_text("fruit\ntools\n")
    command = "assign new.csv --categories names.txt -o out.csv --next-table".split()
    result = CliRunner().invoke(main, [*command, "out.tags.csv"])
    assert (result.exit_code, "written twice" in result.stderr) == (1, True)
    assert not list(tmp_path.glob("out*"))
