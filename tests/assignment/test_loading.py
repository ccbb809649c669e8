import csv
import random
from pathlib import Path

import pytest

import kwcat
from kwcat import KwcatError

SAVED = Path(__file__).parent / "saved_tables"
HEADER = "keyword,category,category_id"


@pytest.fixture
def load(tmp_path):
    def load(*lines, name="table.csv", **options):
        (tmp_path / name).write_text("\n".join(lines), encoding="utf-8")
        return kwcat.load(tmp_path / name, **options)

    return load


def ids(result):
    return dict(zip(result.names, result.ids, strict=True))


def members(result):
    return {one.name: sorted(result.keywords[i] for i in one.members) for one in result.categories}


@pytest.mark.parametrize("name", ["version_0.1.csv", "version_0.1.xlsx"])
def test_tables_written_by_version_0_1_still_load(name):
    table = kwcat.load(SAVED / name)
    assert members(table) == {
        "fruit": ["apple", "pear", "plum"],
        "tools": ["=drill", "hammer", "saw"],
        "musical instruments": ["cello", "flute", "violin"],
    }
    assert ids(table) == {"tools": 0, "fruit": 1, "musical instruments": 2}
    assert (table.table.header, sum(table.weights)) == (["Keyword", "Volume", "Note"], 4500)
    assert table.assign(["banana", "trumpet"]).labels.tolist() == [1, 2]


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx", ".json"])
def test_every_format_reads_back(tmp_path, suffix):
    table = kwcat.load({"007": ["null", "1e5"], "=SUM(A1)": ["c++", "-5 %"], "Büro": ["年"]})
    table.save(tmp_path / f"table{suffix}")
    again = kwcat.load(tmp_path / f"table{suffix}")
    assert (members(again), ids(again)) == (members(table), ids(table))


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        pytest.param("a,Z,0 b,Z,0 c,B,1", {"Z": 0, "B": 1}, id="renamed"),
        pytest.param("a,B,0 b,B,1 c,B,1 d,C,2", {"B": 1, "C": 2}, id="merged"),
        pytest.param("a,B,0 b,A,0 c,A,0 d,B,1", {"A": 0, "B": 1}, id="moved"),
        pytest.param("a,A,0 b,A,1 c,A,1 d,B,1", {"A": 0, "B": 1}, id="mostly moved"),
        pytest.param("a,A,0 b,A,0 c,N,0 d,B,1", {"A": 0, "B": 1, "N": 2}, id="split off"),
        pytest.param("a,A,0 d,C,5", {"A": 0, "C": 5}, id="deleted"),
        pytest.param("a,B,0 b,A, c,B,x", {"B": 0, "A": 1}, id="typed in"),
        pytest.param("a,Food,0 b,Food,0 c,FOOD,1 d,,2", {"Food": 0}, id="case and blanks"),
    ],
)
def test_ids_survive_edits_in_any_row_order(load, rows, expected):
    for seed in range(3):
        shuffled = random.Random(seed).sample(rows.split(), len(rows.split()))
        assert ids(load(HEADER, *shuffled)) == expected


def test_a_grown_category_does_not_take_the_id_of_a_merged_one(load):
    table = load(HEADER, "apple,fruit,0", "pear,fruit,0", "plum,fruit,1")
    assert table.assign(["home loan"], grow=True).ids == [0, 2]


def test_contradicting_rows_are_named(load):
    with pytest.raises(KwcatError, match=r"'saw' is in 'A' \(line 2\) and in 'B' \(line 5\)"):
        load(HEADER, "saw,A,0", "pear,B,1", "saw,A,0", "saw,B,0")


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("names.txt", ["fruit", "tools"]),
        ("names.txt", ["Categories", "fruit", "tools"]),
        ("names.md", ["- fruit", "- tools"]),
        ("names.json", ['["fruit", "tools"]']),
        ("names.csv", ["category", "fruit", "tools"]),
        ("names.csv", ["keyword,category", ",fruit", ",tools"]),
        ("names.csv", ["id,Category", "1,fruit", "2,tools"]),
    ],
)
def test_names_only(load, name, lines):
    assert members(load(*lines, name=name)) == {"fruit": [], "tools": []}


@pytest.mark.parametrize(
    ("name", "lines", "options"),
    [
        ("t.csv", ["category,examples", "fruit,apple; pear", "tools,saw"], {}),
        ("t.csv", ["category,some", "fruit,apple/pear", "tools,saw"], {"split": "/"}),
        ("t.csv", ["Begriff;Kategorie", "apple;fruit", "pear;fruit", "saw;tools"], {}),
        ("t.json", ['{"fruit": ["apple", "pear"], "tools": ["saw"]}'], {}),
        (
            "t.csv",
            ["Shelf,Thing,Maker", "fruit,apple,x", "fruit,pear,y", "tools,saw,z"],
            {"column": "thing", "category_column": "Shelf"},
        ),
    ],
)
def test_tables_that_people_make(load, name, lines, options):
    expected = {"fruit": ["apple", "pear"], "tools": ["saw"]}
    assert members(load(*lines, name=name, **options)) == expected


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_data_frame(library):
    columns = {"keyword": ["apple", None, "saw"], "category": ["fruit", "tools", None]}
    frame = pytest.importorskip(library).DataFrame(columns)
    assert members(kwcat.load(frame)) == {"fruit": ["apple"], "tools": []}


@pytest.mark.parametrize(
    ("lines", "options", "message"),
    [
        (["keyword,volume", "saw,1"], {}, "`category_column`"),
        (["id,name", "5,fruit", "9,tools"], {}, "`category_column`"),
        (["keyword", "saw", "pear"], {}, "`category_column`"),
        (["keyword,category"], {}, "no rows"),
        (["keyword,category", "saw,", "pear,"], {}, "names no category"),
        ([HEADER, "saw,A,0"], {"column": "term"}, "no column 'term' for `column`"),
        ([HEADER, "saw,A,0"], {"column": "category"}, "cannot hold the keywords"),
    ],
)
def test_bad_tables(load, lines, options, message):
    with pytest.raises(KwcatError, match=message):
        load(*lines, **options)


def test_the_next_table_keeps_every_row_column_and_subcategory(load, tmp_path):
    table = load(
        "Keyword,Volume,original_fit,category,category_id,subcategory,fit",
        "apple,1,slim,fruit,4,orchard,",
        "lemon,2,,fruit,4,citrus,",
        "hammer,3,,fruit,7,hand tools,",
        "saw,4,,tools,7,hand tools,",
        "spanner,5,,tools,7,,",
        "wrench,6,,,,,",
        ",,,finance,,,",
    )
    (tmp_path / "new.csv").write_text("query,searches,cpc\nlime,7,1\napple,8,2\nwrench,9,3\n")
    result = table.assign(kwcat.read_keywords(tmp_path / "new.csv"), threshold=0)
    result.combined().save(tmp_path / "next.csv")
    with (tmp_path / "next.csv").open(encoding="utf-8-sig") as file:
        assert [",".join(row[:7]) for row in csv.reader(file)] == [
            "Keyword,Volume,original_fit,cpc,category,category_id,subcategory",
            "apple,8,slim,2,fruit,4,orchard",
            "lemon,2,,,fruit,4,citrus",
            "hammer,3,,,fruit,4,",
            "saw,4,,,tools,7,hand tools",
            "spanner,5,,,tools,7,",
            "wrench,9,,3,tools,7,",
            ",,,,finance,8,",
            "lime,7,,1,fruit,4,citrus",
        ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.md", "# Shop\n\n## fruit\n- apple\n- pear\n\n## toys\n\n## services\n- repair"),
        ("t.txt", "**fruit**\n- apple\n- pear\n\nservices:\n- repair\n\n**toys**"),
        ("t.json", '{"fruit": ["apple", "pear"], "services": ["repair"], "toys": []}'),
    ],
)
def test_outlines(load, name, text):
    expected = {"fruit": ["apple", "pear"], "services": ["repair"], "toys": []}
    assert members(load(text, name=name)) == expected


@pytest.mark.parametrize(
    ("name", "text", "names"),
    [
        ("t.md", "# Shop\n- fruit\n- tools", ["fruit", "tools"]),
        ("t.txt", "sport: golf\nsport: judo, karate", ["sport: golf", "sport: judo, karate"]),
    ],
)
def test_names_that_are_no_outline(load, name, text, names):
    assert members(load(text, name=name)) == {own: [] for own in names}


def test_a_keyword_without_a_category_does_not_take_the_one_above(load):
    table = load("category,keyword", "fruit,apple", ",loan", "tools,saw", "tools,awl", ",visa")
    assert members(table) == {"fruit": ["apple"], "tools": ["awl", "saw"]}


@pytest.mark.parametrize("deleted", [0, 3])
def test_a_summary_or_pivot_sheet_in_front_is_not_the_table(tmp_path, deleted):
    import openpyxl

    book = openpyxl.load_workbook(SAVED / "version_0.1.xlsx")
    if deleted:
        book["Keywords"].delete_cols(5, deleted)
    book.move_sheet("Summary", -1)
    pivot = book.create_sheet("Pivot", 0)
    for row in [["category", "Count of Keyword"], ["fruit", 3], ["tools", 3]]:
        pivot.append(row)
    book.save(tmp_path / "table.xlsx")
    expected = members(kwcat.load(SAVED / "version_0.1.xlsx"))
    assert members(kwcat.load(tmp_path / "table.xlsx")) == expected


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
@pytest.mark.parametrize("is_old_european", [True, False])
def test_the_next_table_keeps_numbers_of_either_notation(load, tmp_path, suffix, is_old_european):
    european, english = "{};1.500;0,25;1,125", '{},"1,500",0.25,1.125'
    old, new = (european, english) if is_old_european else (english, european)
    mark, new_mark = ";," if is_old_european else ",;"
    header = ["Keyword", "Volume", "CPC", "Bid"]
    table = load(mark.join([*header, "category"]), f"{old.format('apple')}{mark}fruit")
    (tmp_path / "new.csv").write_text(f"{new_mark.join(header)}\n{new.format('pear')}\n")
    result = table.assign(kwcat.read_keywords(tmp_path / "new.csv"), threshold=0)
    result.combined().save(tmp_path / f"next{suffix}")
    frame = kwcat.load(tmp_path / f"next{suffix}").to_frame()
    assert frame[header[1:3]].to_numpy().tolist() == [[1500, 0.25]] * 2
    # A text file with both notations cannot say what 1,125 is, so there it stays as typed.
    bids = [1.125] * 2 if suffix == ".xlsx" else [old[-5:], new[-5:]]
    assert frame["Bid"].tolist() == bids


def test_new_rows_never_replace_the_table(load, tmp_path):
    result = load(HEADER, "apple,fruit,0").assign(["pear"])
    with pytest.raises(KwcatError, match="never overwrites"):
        result.save(tmp_path / "table.csv")


def test_the_next_table_never_replaces_the_new_keywords(tmp_path):
    (path := tmp_path / "new.csv").write_text("keyword\nmango\n")
    result = kwcat.load({"fruit": ["apple"], "tools": ["saw"]}).assign(kwcat.read_keywords(path))
    with pytest.raises(kwcat.KwcatError, match="input"):
        result.combined().save(path)
    assert path.read_text() == "keyword\nmango\n"


def test_a_name_in_merged_cells_holds_for_the_rows_below(tmp_path):
    path = tmp_path / "merged.csv"
    path.write_text("category,keyword\nFruit,pear\n,plum\nTools,saw\n,drill\n")
    loaded = kwcat.load(path)
    assert [loaded.names[label] for label in loaded.labels] == ["Fruit", "Fruit", "Tools", "Tools"]
