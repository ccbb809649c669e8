"""What an editor, a data frame and a notebook see of the package."""

import inspect
import re
from dataclasses import asdict
from pathlib import Path

import pandas as pd
import pytest

import kwcat
from kwcat.base.options import Options

WORDS = ["apple", "hammer", "pear", "saw", "plum", "drill"]


def test_every_option_is_a_named_argument_with_its_default():
    parameters = inspect.signature(kwcat.categorize).parameters
    assert {name: parameters[name].default for name in asdict(Options())} == asdict(Options())
    for function in (kwcat.categorize, kwcat.Categories.assign):
        kinds = {own.kind for own in inspect.signature(function).parameters.values()}
        assert inspect.Parameter.VAR_KEYWORD not in kinds


def test_a_frame_keeps_the_index_of_a_series():
    frame = pd.DataFrame({"word": WORDS}, index=[9, 7, 5, 30, 20, 10])
    result = kwcat.categorize(frame["word"])
    frame["found"] = result.to_frame()["category"]
    assert frame["found"].tolist() == [result.names[label] for label in result.labels]
    assert result.assign(frame["word"][::-2]).to_frame().index.tolist() == [10, 30, 7]


def test_the_unplaced_label_has_no_name_on_any_result():
    result = kwcat.categorize(WORDS)
    for own in (result, result.rename(0, "A"), result.assign(["fig"]), kwcat.load(["A", "B"])):
        assert own.names[-1] is None and own.ids[-1] is None


def test_explain_follows_an_edit():
    result = kwcat.categorize(WORDS).rename(0, "Orchard").move("saw", "Cutting")
    assert result.explain("pear").category == "Orchard"
    assert result.explain("saw").category == "Cutting"


def test_a_result_and_its_labels_score_the_same():
    result = kwcat.categorize(["apple", "pear", "", "", "saw", "drill"], k=2)
    scores = kwcat.evaluate(list("aabbcc"), result)
    assert scores == kwcat.evaluate(list("aabbcc"), result.labels)
    assert scores["accuracy"] == pytest.approx(4 / 6)


def test_errors_name_arguments_and_not_flags(tmp_path):
    (path := tmp_path / "list.csv").write_text("keyword,volume\npizza,1\n")
    with pytest.raises(kwcat.KwcatError, match="for `weight`"):
        kwcat.read_keywords(path, weight="clicks")
    with pytest.raises(kwcat.KwcatError, match=r"^[^-]*`max_k`[^-]*$"):
        kwcat.validate([[0], [1], [2], [3]], max_k=0)


def test_a_validation_plots():
    assert len(kwcat.validate([[0], [1], [8], [9], [20]], index=["ch", "wb"]).plot().axes) == 2


def test_the_notebooks_import_only_public_names():
    for path in (Path(__file__).parents[1] / "notebooks").glob("*.ipynb"):
        assert not re.search(r"(from|import) kwcat\.", path.read_text("utf-8")), path.name
