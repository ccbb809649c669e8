import csv
import io
import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from kwcat.cli import main

NINE = "apple\nPear\nplum\nhammer\nsaw\ndrill\nviolin\ncello\nflute\n"


def run(*arguments, text=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=text, catch_exceptions=False)


def test_text_shows_every_member_and_each_count():
    shown = run("categorize", "-", text=NINE).stdout
    assert all(keyword in shown for keyword in NINE.split())
    assert "9 keywords in 3 categories" in shown
    assert "Count by index: auto 3, wb" in shown


def test_json_stands_alone_on_standard_output():
    done = run("categorize", "-", "--format", "json", text=NINE)
    data = json.loads(done.stdout)
    assert [entry["keyword"] for entry in data["keywords"]] == NINE.split()
    assert [category["size"] for category in data["categories"]] == [3, 3, 3]
    assert list(data["chosen"]) == ["auto", "wb", "ch", "xu", "csai"]
    assert "3 categories" in done.stderr


def test_csv_has_a_row_a_keyword():
    printed = run("categorize", "-", "--format", "csv", "-k", 2, text=NINE).stdout
    rows = list(csv.DictReader(io.StringIO(printed)))
    assert [row["keyword"] for row in rows] == NINE.split()
    assert {row["category_id"] for row in rows} == {"0", "1"}


def test_the_summary_names_the_columns_and_every_file(tmp_path):
    source = tmp_path / "services.csv"
    source.write_text("name,tags,category\nA,pizza; kebab,x\nB,haircut; manicure,y\n")
    shown = run("categorize", source, "--split", ";", "-o", tmp_path / "out.csv").stdout
    assert 'from "tags"' in shown
    assert "out.tags.csv" in shown
    assert "'category'" in shown or '"category"' in shown


def test_text_stays_text_in_the_terminal():
    shown = run("categorize", "-", text="=SUM(A1)\n<script>\n[bold]x\n$x^2$\na\x1b[31mb\n").stdout
    assert all(
        text in shown for text in ["=SUM(A1)", "<script>", "[bold]x", "$x^2$", r"a\x1b[31mb"]
    )
    assert "\x1b" not in shown


def test_a_character_that_the_terminal_lacks_is_spelled_out():
    command = [sys.executable, "-m", "kwcat", "categorize", "-", "--similarity", "tfidf"]
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(command, input="tea\n寿司\n".encode(), env=env, capture_output=True)
    assert rb"\u5bff\u53f8" in done.stdout


def test_explain():
    shown = run("categorize", "-", "--explain", "cello", text=NINE).stdout
    assert ", under music" in shown
    assert "nearest    violin" in shown
    assert "a kind of bowed stringed instrument" in shown


def test_similarity_shows_the_papers_pair():
    shown = run("similarity", "eatery", "grill", "--ic", "semcor").stdout
    assert all(
        text in shown for text in ["0.3607", "grillroom.n.01", "common ancestor  restaurant"]
    )
    same = json.loads(run("similarity", "car", "automobile", "--format", "json").stdout)
    assert (same["distance"], same["similarity"]) == (0, None)


@pytest.mark.parametrize(
    ("arguments", "text", "message"),
    [
        (["categorize", "-"], "", "empty|no keywords"),
        (["categorize", "-", "-k", 10], NINE, "from 1 to 9"),
        (["categorize", "missing.txt"], None, "missing.txt"),
        (["categorize", "-", "-o", "out.pdf"], NINE, "xlsx"),
        (["similarity", "pizza", "zzqx"], None, "zzqx"),
    ],
)
def test_bad_input_gets_one_message(arguments, text, message):
    done = run(*arguments, text=text)
    assert (done.exit_code, done.stdout) == (1, "")
    assert done.stderr.count("\n") == 1
    assert any(part in done.stderr for part in message.split("|"))


def test_a_closed_pipe_is_quiet(corpora):
    command = [sys.executable, "-m", "kwcat", "categorize", corpora / "service_tags.csv"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], ["numpy"]),
        (
            ["categorize", "-"],
            ["scipy", "sklearn", "torch", "huggingface_hub.utils", "pandas", "rich"],
        ),
    ],
)
def test_a_short_run_loads_no_slow_library(arguments, unwanted):
    run(*arguments, text=NINE)  # The first run ever downloads the model.
    script = (
        f"import sys; from kwcat.cli import main; main({arguments}, standalone_mode=False); "
        f"print([name for name in {unwanted} if name in sys.modules])"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], input=NINE, text=True, capture_output=True
    )
    assert done.stdout.endswith("[]\n")
