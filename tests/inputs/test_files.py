import csv
import gzip
import io
import random
import zipfile
from pathlib import Path

import openpyxl
import pytest

from kwcat import KwcatError, read_keywords
from kwcat.inputs import files
from kwcat.inputs.files import read_table
from kwcat.inputs.points import read_points

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture
def write(tmp_path):
    def write(data, name="input.csv"):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return tmp_path / name

    return write


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        *[(name, ["café", "寿司", "🍕"]) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-32")],
        ("cp1252", ["küche günstig", "größe ändern", "crème brûlée"]),
        ("cp1251", ["купить палатку", "ремонт квартиры", "доставка пиццы"]),
        ("cp932", ["寿司の作り方", "東京のホテル", "ラーメン屋さん"]),
    ],
)
def test_encodings_and_line_ends(write, encoding, words, end):
    assert read_keywords(write(end.join(words).encode(encoding), "list.txt")).keywords == words


def test_an_accent_far_down_a_long_file(write):
    assert read_keywords(write("plain\n" * 50_000 + "café\n", "list.txt")).keywords[-1] == "café"


def test_control_characters_do_not_make_a_list_binary(write):
    words = ["\x1b[31mred", "form\x0cfeed", "line\u2028separator"]
    assert read_keywords(write("\n".join(words), "list.txt")).keywords == words


def test_standard_input_and_gzip(write, monkeypatch):
    data = gzip.compress(b"Keyword;Volume\ntent;4\n")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
    for path in ("-", write(data, "input.csv.gz")):
        assert read_table(path).rows == [("tent", "4")]


@pytest.mark.parametrize("separator", ",;\t|")
def test_cells_agree_with_the_csv_module(write, separator):
    chance = random.Random(0)
    for _ in range(20):
        rows = [
            ("k" + "".join(chance.choices("ab é,;\t|\"'\n", k=6)), str(chance.randrange(99)), "x")
            for _ in range(8)
        ]
        csv.writer(text := io.StringIO(), delimiter=separator).writerows(
            [("Keyword", "Volume", "Notes"), *rows]
        )
        assert read_table(write(text.getvalue())).rows == rows


def test_rows_know_their_lines(write):
    table = read_table(write('Title\n\nKeyword,Volume\n"a\nb",1\n\nc,2\n'))
    assert list(table.lines) == [4, 7]
    table = read_table(write(workbook(a=[[], [], [None, "Keyword"], [], [None, "x"]]), "a.xlsx"))
    assert (table.header, table.rows) == (["Keyword"], [("x",)])
    assert table.where(0).endswith("a.xlsx, row 5")


@pytest.mark.parametrize(
    "text",
    [
        "   1.5   -2\n  3  4.25\n",
        "1.5,-2\n3,4.25\n",
        "1.5, -2\n3, 4.25\n",
        "x y\n1.5 -2\n3 4.25\n",
        "# a run\n# of a long job\n1.5 -2\n# a remark on it\n3 4.25\n",
        "# a run\n# x y\n1.5 -2\n3 4.25\n",
        "x;y\n1,5;-2\n3;4,25\n",
        "1,5;-2\n3;4,25\n",
        "1,5\t-2\n3\t4,250\n",
        "1,5 -2,0\n3,0 4,25\n",
    ],
)
@pytest.mark.parametrize("name", ["points.txt", "points.csv"])
def test_points(write, text, name):
    assert read_points(write(text, name))[0].tolist() == [[1.5, -2], [3, 4.25]]


def test_sheets(write):
    data = workbook(
        Chart=[["Date", "Clicks"], ["May", 1]],
        Queries=[["Top queries", "Impressions"], ["tent", 1.234], [2024, "1,200"]],
        Pages=[["Page"], ["home"]],
    )
    table = read_keywords(path := write(data, "book.xlsx"))
    assert (table.keywords, table.weights) == (["tent", "2024"], [1.234, 1200])
    assert "'Queries'" in table.notes[0]
    assert read_keywords(path, column="page").keywords == ["home"]
    assert read_keywords(path, sheet="chart").keywords == ["May"]
    with pytest.raises(KwcatError, match=r"no sheet 'x'\. Its sheets are 'Chart', 'Queries'"):
        read_table(path, sheet="x")


def test_empty_documents_in_a_sheet_keep_their_place(write):
    path = write(workbook(a=[["text"], ["one"], [], ["three"]]), "book.xlsx")
    assert read_keywords(path, documents=True).keywords == ["one", "", "three"]


@pytest.mark.parametrize(
    ("data", "name", "options", "message"),
    [
        (random.Random(0).randbytes(5000), "a.csv", {}, "binary"),
        (b"\x89PNG\r\n\x1a\n" + bytes(99), "a.txt", {}, "binary"),
        (b"<!DOCTYPE html>\n<p>x", "a.xls", {}, "page or document"),
        (b"caf\xe9", "a.txt", {"encoding": "utf-8"}, "not utf-8 text.*`encoding"),
        (b"a", "a.txt", {"encoding": "klingon"}, "Unknown encoding"),
        (b"a", "a.txt", {"sheet": "One"}, "not a workbook"),
        (b"", "a.xlsx", {}, "empty"),
        (b"text", "a.xlsx", {}, "cannot be read as a workbook"),
        (workbook(a=[["x"]])[:900], "a.xlsx", {}, "cannot be read as a workbook"),
        (workbook(a=[]), "a.xlsx", {}, "empty"),
        (workbook(a=[["Keyword"]], b=[["A remark"]]), "a.xlsx", {}, "only a header"),
        (gzip.compress(b"a\nb\n")[:-6], "a.txt.gz", {}, "damaged"),
        (b'["a",\n"b"', "a.json", {}, "line 2.*not valid JSON"),
        (b"[" * 100_000, "a.json", {}, "nested too deeply"),
        (b'[{"keyword": "a"}, 4]', "a.json", {}, "entry 2"),
        (b"[]", "a.json", {}, "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files(write, data, name, options, message):
    with pytest.raises(KwcatError, match=message):
        read_keywords(write(data, name), **options)


def test_paths_that_are_no_file(tmp_path):
    with pytest.raises(KwcatError, match="no file"):
        read_table(tmp_path / "missing.csv")
    with pytest.raises(KwcatError, match=r"is a folder.*`documents"):
        read_table(tmp_path)


def test_half_an_emoji_in_json(write):
    path = write(r'["a\ud83c", "\ud83c\udf55", "\\ud83c"]', "a.json")
    assert read_keywords(path).keywords == ["a\ufffd", "🍕", r"\ud83c"]


def test_limits(write, monkeypatch):
    with pytest.raises(KwcatError, match="more than 1,000,000 rows"):
        read_table(write("a\n" * 1_000_100))
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "corner"
    book.save(path := write("", "corners.xlsx"))
    with pytest.raises(KwcatError, match="more than 50,000,000 cells"):
        read_table(path)

    monkeypatch.setattr("kwcat.inputs.workbooks.MAX_BYTES", 100_000)
    monkeypatch.setattr(files, "MAX_BYTES", 100_000)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 200_000)
    for packed in (path, write(gzip.compress(b"a" * 200_000))):
        with pytest.raises(KwcatError, match="more than 100,000 bytes when unpacked"):
            read_table(packed)


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*_*.*[vxtl]")), ids=lambda path: path.name)
def test_a_damaged_sample_gives_keywords_or_one_message(write, path):
    chance, data = random.Random(0), path.read_bytes()
    for _ in range(15):
        start = chance.randrange(len(data))
        damaged = data[:start] + chance.randbytes(2) + data[start + chance.choice([2, 40, 9999]) :]
        try:
            assert all(read_keywords(write(damaged, path.name)).keywords)
        except KwcatError as error:
            assert path.name in str(error)
