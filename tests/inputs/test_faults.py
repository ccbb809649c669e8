"""Files that are easy to misread. All are model-written."""

import csv
import io
import json
import random
import zipfile
from pathlib import Path

import pytest

from kwcat import KwcatError, read_keywords
from kwcat.inputs import numbers
from kwcat.inputs.files import read_table

FAULTS = Path(__file__).parent / "faults"


@pytest.mark.parametrize("name", ["caps.csv", "colgate.csv", "multiline.csv"])
def test_every_row_with_a_keyword_is_one(name):
    with (FAULTS / name).open(newline="") as file:
        _, *rows = map(tuple, csv.reader(file))
    table = read_keywords(FAULTS / name)
    assert (table.rows, table.keywords) == (rows, [row[0] for row in rows])


def test_what_only_looks_like_a_total_is_pointed_out(read):
    table = read("Keyword,Volume\ntent,3\nFood total,3\ntotal gym,4\nTotal,10\n")
    assert len(table) == 4
    assert table.notes[0].endswith("totals or headings: 'Food total', 'Total'.")


def test_marked_totals_are_counted_wherever_they_stand():
    table = read_keywords(FAULTS / "ads_by_day.csv")
    totals = (FAULTS / "ads_by_day.csv").read_text().count("Total: ")
    assert len(set(table.keywords)) == 6
    assert len(table.rows) == len(table) + totals
    assert f"not keywords: {totals}," in table.notes[1]


@pytest.mark.parametrize(
    ("name", "column", "weights"),
    [
        ("semrush_positions.csv", "Search Volume", [18100, 0, 100]),
        ("gsc.zip", "Impressions", [1200, 300, 20]),
        ("gsc_compare_de.csv", "Letzte 3\xa0Monate Impressionen", [300, 30]),
        ("rowheight.xlsx", "volume", [1, 2]),
    ],
)
def test_exports(name, column, weights):
    table = read_keywords(FAULTS / name)
    assert (table.weight_column, table.weights) == (column, weights)


def test_a_zipped_table_counts_as_a_sheet():
    assert read_table(FAULTS / "gsc.zip", sheet="pages.csv").rows == [("https://a/", "1")]


@pytest.mark.parametrize(
    ("header", "total"),
    [
        ("Keyword,Volume", 25),
        ("Keyword,Avg. monthly searches", 25),
        ("Keyword,Volume (US)", 25),
        ("Keyword,Impressions", 55),
        ("Keyword,Clicks", 55),
        ("Search term,Total searches", 55),
        ("tag,volume", 55),
    ],
)
def test_only_a_search_volume_counts_once_in_any_order(read, header, total):
    rows = ["tent,10", "pegs,5", "Tent,20", "tent,20"]
    for order in (rows, rows[::-1]):
        assert sum(read("\n".join([header, *order])).weights) == total


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("thousands.csv", "line 2 has 3 cells, but the header has 2"),
        ("corner90m.ods", "more than 50,000,000 cells"),
        ("deep900.json", "nested too deeply"),
    ],
)
def test_refusals(name, message):
    with pytest.raises(KwcatError, match=message):
        read_keywords(FAULTS / name)


def test_json_has_the_limit_on_columns(read):
    with pytest.raises(KwcatError, match="more than 16,000 columns"):
        read(json.dumps([{"keyword": "a"} | dict.fromkeys(range(17_000), 1)]), "wide.json")


def test_empty_cells_past_the_corner_do_not_count(tmp_path):
    with zipfile.ZipFile(FAULTS / "corner90m.ods") as old:
        parts = {name: old.read(name) for name in old.namelist()}
    last = b'<table:table-cell office:value-type="string"><text:p>x</text:p></table:table-cell>'
    with zipfile.ZipFile(tmp_path / "padded.ods", "w") as new:
        for name, data in parts.items():
            new.writestr(name, data.replace(last, b""))
    assert read_keywords(tmp_path / "padded.ods").keywords == ["apple", "pear"]


def test_no_note_quotes_a_title(read):
    notes = read_keywords(FAULTS / "titled.csv").notes + read("# CONFIDENTIAL\na\nb", "a.md").notes
    assert len(notes) == 2
    assert "CONFIDENTIAL" not in str(notes)


def test_rows_that_end_in_total_are_parsed_once(read, monkeypatch):
    parsed, parse = [], numbers.parse_number
    monkeypatch.setattr(numbers, "parse_number", lambda *of: parsed.append(of) or parse(*of))
    rows = "".join(f"Brand {number} Total,{number}\n" for number in range(20_000))
    assert len(read("Keyword,Volume\n" + rows)) == len(parsed) == 20_000


def test_plain_tsv_has_no_quoting(read):
    table = read('Keyword\tVolume\n"go" rules\t3\n"unclosed\t4\ntv 55"\t5\n', "a.tsv")
    assert table.keywords == ['"go" rules', '"unclosed', 'tv 55"']


def test_numbers_come_off_a_list_that_counts_up(read):
    text = "Ideas:\n1. tent\n2. 2. bundesliga\n\n1) pegs\n"
    assert read(text, "list.txt").keywords == ["tent", "2. bundesliga", "pegs"]


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("added", [(), ("category", "category_id", "fit")])
def test_valid_csv_is_read_cell_for_cell(tmp_path, separator, added):
    chance = random.Random(0)
    pieces = [
        *' ,;\t|"\n\r#é',
        "1",
        "name",
        "Keyword",
        "volume",
        "---|---",
        "Total: ",
        "```",
        "sep=",
    ]
    pieces += ["+AOk-", "~{abcd~}", "<meta charset=koi8-r>", "\x1b$B", "url"]
    for _ in range(150):
        header = ["Keyword", *"abcd"[: chance.randrange(1, 5)], *added]
        rows = [
            tuple("".join(chance.choices(pieces, k=chance.randrange(4))) for _ in header[1:])
            for _ in range(chance.randrange(1, 6))
        ]
        rows = [(chance.choice(pieces) + "k", *row) for row in rows]
        csv.writer(text := io.StringIO(), delimiter=separator).writerows([header, *rows])
        (tmp_path / "a.csv").write_bytes(text.getvalue().encode())
        table = read_table(tmp_path / "a.csv")
        assert (table.header, table.rows) == (header, rows), text.getvalue()
