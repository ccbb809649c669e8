"""Saved tables, read back with the csv module, openpyxl and kwcat itself."""

import csv
import datetime
import json
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import openpyxl
import pytest

import kwcat
from kwcat import KwcatError, read_keywords
from kwcat.base.options import Options
from kwcat.inputs.table import as_table
from kwcat.outputs import files
from kwcat.outputs.tables import to_csv, to_json
from kwcat.result.sheets import renamed_column_notes

SAMPLES = Path(__file__).parents[1] / "inputs" / "samples"
SUFFIXES = [".csv", ".tsv", ".xlsx", ".json"]
ADDED = ["category", "category_id", "subcategory", "fit", "runner_up"]
ODD = ["=SUM(A1)", "{=A1}", "+x", "-ing", "@a", "'=x", "''+y", "it's", "<r><t>x</t></r>", "007"]
ODD += ["1e5", "TRUE", "a\x1b[0m", "_x0041_", 'a,"b"\nc', "Total", "http://example.com", "# Top"]


def by_length(table):
    """A result that sorts keywords into even and odd lengths, and leaves "lost" unplaced."""
    labels = np.array([-1 if k in ("lost", "") else len(k) % 2 for k in table.keywords])
    fit = np.array([min(len(k), 10) / 10 for k in table.keywords])
    return kwcat.Categories(
        table=table,
        options=Options(),
        labels=labels,
        names=["even", "=odd"],
        ids=[0, 7],
        fit=fit,
        weak=fit < 0.25,
        runner_up=np.where(labels < 0, 0, 1 - labels),
    )


@pytest.fixture
def result_of(tmp_path):
    def result_of(text, **options):
        (tmp_path / "input.csv").write_bytes(text.encode())
        return by_length(read_keywords(tmp_path / "input.csv", **options))

    return result_of


def csv_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_csv_has_every_row_and_column(result_of, tmp_path):
    result = result_of("No;Keyword;Volume\n1;café;1.200\n2;;5\n3;lost;\n;Grand Total;1.205\n")
    result.save(path := tmp_path / "out.csv")
    assert csv_rows(path) == [
        ["No", "Keyword", "Volume", *ADDED, "weak"],
        ["1", "café", "1.200", "even", "0", "", "0.4", "'=odd", ""],
        ["2", "", "5", "", "", "", "", "", ""],
        ["3", "lost", "", "", "", "", "0.4", "even", ""],
        ["", "Grand Total", "1.205", "", "", "", "", "", ""],
    ]
    assert path.read_bytes() == b"\xef\xbb\xbf" + to_csv(result).encode()
    assert read_keywords(path).keywords == result.keywords


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*_*.*[vxtl]")), ids=lambda path: path.name)
def test_samples_read_back_unchanged(path, suffix, tmp_path):
    table = read_keywords(path)
    by_length(table).save(saved := tmp_path / f"out{suffix}")
    again = read_keywords(saved)
    assert (again.keywords, again.weights) == (table.keywords, table.weights)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_any_text_reads_back_unchanged(suffix, tmp_path):
    chance = random.Random(0)
    noise = [
        "".join(chance.choices("a=+-@'\" ,;\t\n#|é1.", k=4)).strip() or "a" for _ in range(400)
    ]
    by_length(as_table(ODD + noise)).save(path := tmp_path / f"out{suffix}")
    assert read_keywords(path).keywords == ODD + noise


def test_no_cell_becomes_a_formula(result_of, tmp_path):
    by_length(as_table(ODD)).save(tmp_path / "out.csv", tmp_path / "out.xlsx")
    assert not any(
        cell[:1] in tuple("=+-@") for row in csv_rows(tmp_path / "out.csv") for cell in row
    )
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert {cell.data_type for cell in cells} == {"s", "n"}
    assert not any(cell.hyperlink for cell in cells)
    assert [cell.value for cell in book.active["A"][1:11]] == ODD[:10]

    text = to_csv(result_of("Keyword,=A1,Change\ntent,-2+3,-19%\n"))
    assert "Keyword,'=A1,Change," in text
    assert "tent,'-2+3,-19%," in text


@pytest.mark.parametrize("suffix", SUFFIXES[:3])
@pytest.mark.parametrize("column", ["Keyword", "Notes", "category", "4"])
def test_a_chosen_column_is_found_again(result_of, column, suffix, tmp_path):
    result = result_of("Keyword,Notes,category,Keyword 2\na,b,c,d\ne,f,g,h\n", column=column)
    result.save(path := tmp_path / f"out{suffix}")
    again = read_keywords(path)
    assert again.keywords == result.keywords
    by_length(again).save(path := tmp_path / f"again{suffix}")
    assert read_keywords(path).keywords == result.keywords


def test_clashing_columns_are_kept_under_another_name(result_of):
    result = result_of("Keyword,Category,original_category,fit\ntent,a,b,c\n")
    header, row = to_csv(result).split()
    assert header.startswith(
        "Keyword,original_original_Category,original_category,original_fit,cat"
    )
    assert row.startswith("tent,a,b,c,even")
    assert "'fit' is kept as 'original_fit'" in renamed_column_notes(result)[1]


def test_workbook(result_of, tmp_path):
    result_of(
        "Keyword;Volume;CPC;CTR;Zip;Notes\n"
        "2024;12.100;0,45 €;4,97%;01067;a long remark about this row\nab;--;1,20 €;1%;10115;\n"
    ).save(tmp_path / "out.xlsx")
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert book.sheetnames == ["Keywords", "Summary"]
    sheet = book["Keywords"]
    assert [cell.value for cell in sheet[2]][:5] == ["2024", 12100, 0.45, 0.0497, "01067"]
    assert [cell.number_format for cell in sheet[2]][1:4] == ["#,##0", '#,##0.00" €"', "0.00%"]
    assert (sheet["B3"].value, sheet["J2"].value) == ("--", 0.4)
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", "A1:L3")
    assert sheet.column_dimensions["F"].width > 28
    assert (sheet["G2"].fill.patternType, sheet["G3"].fill.patternType) == (None, "solid")
    assert list(book["Summary"].values)[:2] == [
        ("Category", "Id", "Size", "Volume", "Weak fits", "Examples"),
        ("even", 0, 2, 12100, 1, "2024, ab"),
    ]


def test_a_workbook_keeps_the_types_of_its_input(tmp_path):
    row = [10000, datetime.datetime(2026, 3, 1), True, "12", 0.125]
    book = openpyxl.Workbook()
    for cells in (["Keyword", "Seen", "Live", "Code", "Share"], row):
        book.active.append(cells)
    book.save(tmp_path / "in.xlsx")
    by_length(read_keywords(tmp_path / "in.xlsx")).save(tmp_path / "o.xlsx", tmp_path / "o.json")
    assert list(list(openpyxl.load_workbook(tmp_path / "o.xlsx").active.values)[1][:5]) == row
    rows = json.loads((tmp_path / "o.json").read_bytes())["rows"]
    assert rows == [[10000, "2026-03-01", True, "12", 0.125]]


def test_json(result_of):
    found = json.loads(to_json(result_of("Keyword,Volume\nPear,90\n,1\nlost,\n")))
    assert (found["column"], found["weight_column"]) == ("Keyword", "Volume")
    assert found["keywords"][0] == {
        "keyword": "Pear", "category": "even", "category_id": 0, "subcategory": None, "fit": 0.4,
        "weak": False, "weight": 90, "row": 0, "runner_up": "=odd",
        "canonical": "Pear", "main_keyword": "Pear",
    }  # fmt: skip
    lost = found["keywords"][1]
    assert (lost["category"], lost["category_id"], lost["row"]) == (None, None, 2)
    assert found["categories"][0] == {
        "id": 0,
        "name": "even",
        "size": 1,
        "volume": 90,
        "parent": None,
    }
    assert found["chosen"] == dict.fromkeys(["auto", "wb", "ch", "xu", "csai"])
    assert found["rows"] == [["Pear", "90"], ["", "1"], ["lost", ""]]


def test_json_has_no_nan(tmp_path):
    (tmp_path / "in.jsonl").write_text('{"keyword": "a", "x": NaN, "y": [Infinity]}\n' * 2)
    result = by_length(read_keywords(tmp_path / "in.jsonl"))
    assert json.loads(to_json(result))["rows"][0] == ["a", None, [None]]


def test_split_cells(result_of, tmp_path):
    result = result_of("name,tags,views\nA,ab;abcde;abcd;ab,5\nB,,6\nC,lost;abc;ab,7\n", split=";")
    result.save(tmp_path / "out.csv", tmp_path / "out.xlsx", tmp_path / "out.json")
    rows = csv_rows(tmp_path / "out.csv")
    assert rows[0] == ["name", "tags", "views", *ADDED, "all_categories", "canonical", "weak"]
    assert [(row[3], row[8]) for row in rows[1:]] == [
        ("even", "even; =odd"),
        ("", ""),
        ("'=odd", "'=odd; even"),
    ]
    tags = csv_rows(tmp_path / "out.tags.csv")
    assert [row[:4] for row in tags[:2]] == [
        ["tag", "rows", "volume", "category"],
        ["ab", "2", "12", "even"],
    ]
    for name in ("out.xlsx", "out.tags.csv"):
        tags = [row[0] for row in kwcat.load(tmp_path / name).table.rows]
        assert tags == ["ab", "abcde", "abcd", "lost", "abc"]
    with pytest.raises(KwcatError, match=r"one row a tag.*out\.tags\.csv"):
        kwcat.load(tmp_path / "out.csv")


def test_to_frame(result_of):
    frame = result_of("Keyword;Volume\n007;1.200\nlost;3\n").to_frame()
    assert frame["Keyword"].tolist() == ["007", "lost"]
    assert frame["Volume"].tolist() == [1200, 3]
    assert (
        frame["category"].isna().tolist() == frame["category_id"].isna().tolist() == [False, True]
    )


def test_paths_are_checked(result_of, tmp_path):
    result, source = result_of("Keyword\ntent\n"), tmp_path / "input.csv"
    (tmp_path / "soft.csv").symlink_to(source)
    (tmp_path / "hard.csv").hardlink_to(source)
    (tmp_path / "folder.csv").mkdir()
    for names, message in [
        (["out.pdf"], r"\.csv, \.tsv, \.xlsx, \.json, \.html"),
        (["missing/out.csv"], "no folder"),
        (["folder.csv"], "a folder"),
        (["x" * 300 + ".csv"], "too long"),
        (["out.csv", "folder.csv/../out.csv"], "twice"),
        *[(["out.csv", name], "is an input") for name in ("input.csv", "soft.csv", "hard.csv")],
    ]:
        with pytest.raises(KwcatError, match=message):
            result.save(*(tmp_path / name for name in names))
    assert not (tmp_path / "out.csv").exists()
    assert source.read_text() == "Keyword\ntent\n"
    with pytest.raises(KwcatError, match="twice"):
        files.check_outputs([tmp_path / "a.csv", tmp_path / "a.tags.csv"], split=True)


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(28, "Full"), KwcatError)],
)
def test_a_failure_changes_no_file(tmp_path, monkeypatch, failure, raised):
    def fail(result, file):
        file.write(b"half")
        raise failure

    monkeypatch.setitem(files.WRITERS, ".json", fail)
    (old := tmp_path / "old.csv").write_text("old")
    with pytest.raises(raised):
        by_length(as_table(["a"])).save(old, tmp_path / "new.json")
    assert list(tmp_path.iterdir()) == [old]
    assert old.read_text() == "old"


def test_a_replaced_file_stays_private(tmp_path):
    (path := tmp_path / "out.csv").touch(0o600)
    by_length(as_table(["a"])).save(path)
    assert path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("keyword;Klicks;Impressionen\na;1.300;12.100\nb;950;8.100", ["1.300", 12100]),
        ("keyword;Klicks;Volume;CTR\na;1.300;12.100;4,9%", [1300, 12100, 0.049]),
        ('keyword,Clicks,Volume,CPC\na,"1,300",5,0.45', [1300, 5, 0.45]),
        ("keyword;volume;position\na;100;1,250\nb;90;3", [100, "1,250"]),
        ("keyword;volume;ip;cpc\na;1;192.168.100.200;0,5", [1, "192.168.100.200", 0.5]),
        ("keyword;volume;clicks;version\na;1;1.300;1.5", [1, "1.300", 1.5]),
        ('keyword,volume,x,y,z\na,1,1.300,0.5,"0,5"', [1, "1.300", 0.5, 0.5]),
        (
            'keyword,volume,ids,phone\na,1,"100,200,300",612 345 678',
            [1, "100,200,300", "612 345 678"],
        ),
        ("keyword,volume,x\na,1,0.12345678901234567", [1, "0.12345678901234567"]),
    ],
)
def test_text_becomes_a_number_only_beyond_doubt(result_of, tmp_path, text, values):
    result = result_of(text + "\n")
    result.save(tmp_path / "direct.xlsx", tmp_path / "table.csv")
    kwcat.load(tmp_path / "table.csv").save(tmp_path / "later.xlsx")
    direct, later = (
        list(openpyxl.load_workbook(tmp_path / name).active.values)[1][1 : len(values) + 1]
        for name in ("direct.xlsx", "later.xlsx")
    )
    assert list(direct) == values
    typed = result.table.rows[0][1:]
    assert all(cell in allowed for cell, *allowed in zip(later, values, typed, strict=True))


def test_the_widest_table_fits_a_workbook(result_of, tmp_path):
    header = ",".join(["keyword", *(f"c{number}" for number in range(15_990))])
    result_of(header + f"\nab{',1.5' * 15_990}" * 3).save(tmp_path / "out.xlsx")
    rows = list(openpyxl.load_workbook(tmp_path / "out.xlsx", read_only=True).active.values)
    assert rows[3][15_990:15_992] == (1.5, "even")


def test_two_tables_that_outgrow_a_sheet_together_are_refused(result_of, tmp_path):
    def wide(letter):
        header = ",".join(["keyword", *(f"{letter}{number}" for number in range(9000))])
        return result_of(f"{header}\n{letter}{',1' * 9000}\n")

    with pytest.raises(KwcatError, match="16,384 columns"):
        replace(wide("a"), earlier=wide("b")).combined().save(tmp_path / "out.xlsx")
    assert [path.name for path in tmp_path.iterdir()] == ["input.csv"]


def test_the_sheet_of_main_keywords(result_of, tmp_path):
    result = result_of("keyword,clicks\ntent,5\nsaw,40\nTENT,7\nbread,1\nTent,30\n")
    result.save(tmp_path / "out.xlsx")
    header, first, *rest = openpyxl.load_workbook(tmp_path / "out.xlsx")["Main keywords"].values
    assert header == ("Main keyword", "Category", "Size", "Volume", "Other keywords")
    others = [own for own in ("Tent", "TENT", "tent") if own != first[0]]
    assert first == (result.main_keywords[0], "even", 3, 42, "; ".join(others))
    assert [row[1:] for row in rest] == [("=odd", 1, 40, None), ("=odd", 1, 1, None)]


def test_each_row_gets_its_cleaned_tags(result_of):
    result = result_of('name,tags\nA,"tent,saw"\nB,"Tents,tent,saw"\nC,tent\n', split=",")
    assert result.to_frame()["canonical"].tolist() == ["tent, saw", "tent, saw", "tent"]
    assert result.to_frame(tags=True)["canonical"].tolist() == ["tent", "saw", "tent"]


def test_dates_and_times_in_a_workbook(tmp_path):
    row = [datetime.datetime(2026, 3, 1, 12, 30), datetime.time(6, 15), datetime.timedelta(2, 60)]
    book = openpyxl.Workbook()
    for cells in (["Keyword", "Seen", "At", "For"], ["tent", *row]):
        book.active.append(cells)
    book.save(tmp_path / "in.xlsx")
    by_length(read_keywords(tmp_path / "in.xlsx")).save(tmp_path / "o.xlsx")
    assert list(list(openpyxl.load_workbook(tmp_path / "o.xlsx").active.values)[1][1:4]) == row
