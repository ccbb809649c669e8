import json

import pytest
from click.testing import CliRunner

from kwcat.cli import main

TABLE = """\
keyword,kind,category,guess
car,vehicle,one,a
bus,vehicle,one,b
truck,vehicle,two,c
sofa,seat,two,d
chair,seat,two,e
stool,seat,,f
plum,,two,g
"""


def run(*arguments, text=TABLE):
    return CliRunner().invoke(main, ["evaluate", "-", *arguments], input=text)


def scores(*arguments, text=TABLE):
    return json.loads(run(*arguments, "--format", "json", text=text).stdout)


@pytest.mark.parametrize("form", ["text", "csv", "json"])
def test_control_characters_are_spelled_out(form):
    text = TABLE.replace("kind", "\x1b]0;\x07\x9b").replace("seat", "\x1b]0;\x07")
    output = run("--labels", "2", "--format", form, text=text).output
    assert "x9b" in output and output.replace("\n", "").isprintable()


def test_the_category_column_is_scored():
    found = scores("--labels", "kind")
    assert found["accuracy"] == pytest.approx(4 / 6)
    assert (found["items"], found["unlabelled"], found["unplaced"]) == (6, 1, 1)
    assert "Accuracy  0.667\nScored 'category' against 'kind'" in run("--labels", "kind").stdout


def test_another_column_as_csv():
    header, row = run("--labels", "kind", "--predicted", "guess", "--format", "csv").stdout.split()
    found = dict(zip(header.split(","), row.split(","), strict=True))
    assert (found["purity"], found["groups"]) == ("1.0", "6")


def test_a_grouping_option_categorizes_afresh():
    assert scores("--labels", "kind", "--similarity", "wordnet", "-k", "3")["accuracy"] == 1


def test_labels_are_never_scored_against_themselves():
    text = "word,category\ncar,a\nbus,b\ntruck,a\nsofa,b\nchair,a\nstool,b\n"
    result = run("--labels", "category", text=text)
    assert "Categorized 'word'" in result.stdout and "Accuracy  1.000" not in result.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--labels", "aisle"], "no column 'aisle' for --labels"),
        (["--labels", "kind", "--predicted", "guess", "-k", "2"], "takes no grouping options"),
        (["--labels", "kind", "--column", "kind", "-k", "2"], "both the labels and the keywords"),
    ],
)
def test_mistakes(arguments, message):
    result = run(*arguments)
    assert result.exit_code == 1 and message in result.stderr
