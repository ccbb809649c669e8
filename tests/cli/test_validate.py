import io
import json

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from sklearn.datasets import make_blobs

import kwcat
from kwcat.cli import main
from kwcat.validity.knees import KNEES
from kwcat.validity.validation import BEST, SCALES

POINTS, TRUTH = make_blobs(60, centers=10 * np.eye(3), random_state=0)
TABLE = pd.DataFrame(POINTS, columns=list("xyz")).assign(label=TRUTH).to_csv(index=False)


def run(*arguments, text=TABLE):
    return CliRunner().invoke(main, ["validate", "-", *map(str, arguments)], input=text)


def test_text_gives_the_count_and_what_was_left_out():
    output = run().stdout
    assert "3 clusters, by" in output and "labels or ids: 'label'" in output
    assert "At the edge" in run("--max-k", 3).stdout


def test_json_and_csv_hold_the_librarys_numbers_and_nothing_else():
    expected = kwcat.validate(POINTS, algorithm="ward", scale="standard", min_k=1)
    options = "--algorithm", "ward", "--scale", "standard", "--min-k", 1, "--format"
    content = json.loads(run(*options, "json").stdout, parse_constant=pytest.fail)
    assert (content["chosen"], content["labels"]) == (expected.chosen, expected.labels.tolist())
    assert content["curves"]["wb"]["1"] is None
    table = pd.read_csv(io.StringIO(run(*options, "csv").stdout), index_col="k")
    pd.testing.assert_frame_equal(table, pd.DataFrame(expected.curves), check_names=False)


def test_choices_match_the_tables():
    choices = {p.name: getattr(p.type, "choices", ()) for p in main.commands["validate"].params}
    assert choices["scale"] == tuple(SCALES)
    assert choices["knee"] == tuple(KNEES)
    assert choices["index"] == ("auto", *BEST)


def test_files(tmp_path):
    run("--index", "wb", "--index", "sc", "-o", tmp_path / "a.tsv", "--plot", tmp_path / "a.png")
    assert (tmp_path / "a.tsv").read_text().startswith("k\twb\tsc\n2\t")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("locked", ["a.csv", "b.json"])
def test_files_are_replaced_all_or_none(tmp_path, monkeypatch, locked):
    def replace(path, target):
        if target.name == locked:
            raise PermissionError(13, "In use")
        path.rename(target)

    monkeypatch.setattr(type(tmp_path), "replace", replace)
    assert "In use" in run("-o", tmp_path / "a.csv", "-o", tmp_path / "b.json").stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("form", ["text", "csv", "json"])
def test_control_characters_are_spelled_out(form):
    output = run("--format", form, text=TABLE.replace("label", "\x1b]0;\x07\x9b\x7f label")).output
    assert "x9b" in output and output.replace("\n", "").isprintable()


def test_the_input_is_never_overwritten(tmp_path):
    (path := tmp_path / "points.csv").write_text(TABLE)
    result = CliRunner().invoke(main, ["validate", str(path), "-o", str(path)])
    assert "never overwrites" in result.stderr and path.read_text() == TABLE


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--ignore", "w"], "no column 'w'"),
        (["--max-k", 60], "up to 59"),
        (["-o", "curves.doc"], ".png"),
    ],
)
def test_mistakes_get_one_message(arguments, message):
    result = run(*arguments)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert message in result.stderr
