"""Any table that kwcat writes reads back cell for cell, week after week."""

import csv
import os
import random
import shutil
import subprocess
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner

import kwcat
from kwcat.cli import main
from kwcat.inputs.cells import cell_text

SUFFIXES = ["csv", "tsv", "xlsx", "json"]
WORDS = "apple pear plum hammer saw drill violin cello flute loan tax tent".split()
NAMES = ["note", "note", "parent", "canonical", "main_keyword", "runner_up", "weak", "Größe", "=x"]
PIECES = [*"a=+-@'\" ,;\t\n#|é年🍕<&1.0", "_x0041_", "\r\n", "\x1b", "Total", "TRUE", "n/a"]
KINDS = [
    ["1.300", "12.100", "950", ""],
    ["1,250", "3", "12,125"],
    ["192.168.100.200", "10.100.200.100"],
    ["007", "1e5", "12345678901234567890", "+4420123456", "2026-03-01"],
    ["12", "-7", "0"],
]


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(command):
    arguments = [*command.split(), "--similarity", "tfidf", "--language", "en"]
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output


def new_rows(chance, header, kinds, week, pieces=PIECES):
    """Also written to new.csv."""

    def noise():
        return "".join(chance.choices(pieces, k=chance.randrange(5)))

    rows = [
        [
            f"{noise()}{word} {week}{noise()}",
            str(chance.randrange(5000)),
            *(chance.choice(kind) if kind else noise() for kind in kinds),
        ]
        for word in chance.sample(WORDS, 8)
    ]
    with Path("new.csv").open("w", encoding="utf-8", newline="") as file:
        # An apostrophe before a formula is the one thing that reading takes off.
        csv.writer(file).writerows([header, *rows])
    return [list(row) for row in kwcat.read_keywords("new.csv").rows]


def cells(table):
    return [list(map(cell_text, row)) for row in table.table.rows]


def verdicts(table):
    names = [table.names[label] for label in table.labels]
    ids = [table.ids[label] for label in table.labels]
    lists = table.keywords, names, ids, table.fit.tolist(), table.subcategories, table.weights
    return list(zip(*lists, strict=True))


@pytest.mark.parametrize("seed", range(24))
def test_tables_read_back_through_any_formats(seed):
    chance = random.Random(seed)
    header = [chance.choice(["keyword", "Search term"]), "volume", *chance.sample(NAMES, 4)]
    kinds = chance.choices([*KINDS, *[None] * 5], k=4)
    rows = new_rows(chance, header, kinds, 0)
    run(f"categorize new.csv -k 3 -o {(path := f'week0.{SUFFIXES[seed % 4]}')}")
    for week in range(1, 5):
        before = kwcat.load(path)
        assert cells(before) == rows
        assert [name.replace("original_", "") for name in before.table.header] == header
        rows += new_rows(chance, header, kinds, week)
        old, path = path, f"week{week}.{chance.choice(SUFFIXES)}"
        run(f"assign new.csv --categories {old} --next-table {path} --grow")
        assert verdicts(kwcat.load(path))[: len(before.keywords)] == verdicts(before)
    assert cells(kwcat.load(path)) == rows


def libreoffice(path, form):
    """Open the file in LibreOffice Calc, and save it in the folder `calc`."""
    if not (program := shutil.which("soffice")):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("No soffice on PATH.")
    profile = f"-env:UserInstallation={Path('profile').resolve().as_uri()}"
    command = [program, profile, "--headless", "--convert-to", form, "--outdir", "calc", path]
    subprocess.run(command, check=True, capture_output=True, timeout=300)
    return Path("calc", path).with_suffix(f".{form.partition(':')[0]}")


@pytest.mark.parametrize("form", ["xlsx", "ods", "csv:Text - txt - csv (StarCalc):44,34,76"])
def test_a_round_through_libreoffice(form):
    chance, header = random.Random(0), ["keyword", "volume", "a", "b", "c", "d", "note", "parent"]
    # Calc itself changes line ends and tabs, and its CSV has no guard against formulas.
    pieces = [piece for piece in PIECES if piece not in ("\r\n", "\x1b", "\t", "'")]
    kinds = [*KINDS[:4], None, None]
    rows = new_rows(chance, header, kinds, 0, pieces)
    run("categorize new.csv -k 3 -o week0.xlsx")
    saved = libreoffice("week0.xlsx", form)
    table = kwcat.load(saved)
    assert (verdicts(table), table.notes) == (verdicts(kwcat.load("week0.xlsx")), ())
    rows += new_rows(chance, header, kinds, 1, pieces)
    run(f"assign new.csv --categories {saved} --next-table week1.xlsx")
    assert cells(kwcat.load("week1.xlsx")) == rows
    assert openpyxl.load_workbook("week1.xlsx").active.max_row == len(rows) + 1
