import numpy as np
import pandas as pd
import pytest

from kwcat import KwcatError
from kwcat.inputs.points import read_points

POINTS = np.random.default_rng(0).normal(0, 500, (60, 3)).round(3)
FRAME = pd.DataFrame(POINTS, columns=["x", "y", "z"])
CLASSES = np.arange(60) % 3
SAVERS = {
    "plain.csv.gz": lambda path: FRAME.to_csv(path, index=False),
    "padded.txt": lambda path: np.savetxt(path, POINTS, fmt="%12.3f"),
    "exponents.data": lambda path: np.savetxt(path, POINTS),
    "named.txt": lambda path: np.savetxt(path, POINTS, header="x y z"),
    "comments.txt": lambda path: np.savetxt(
        path, POINTS, header="a run\nof a long job", footer="end"
    ),
    "headerless.csv": lambda path: np.savetxt(path, POINTS, delimiter=","),
    "numbered.csv": lambda path: pd.DataFrame(POINTS).to_csv(path, index=False),
    "indexed.csv": lambda path: pd.DataFrame(POINTS).to_csv(path),
    "german.csv": lambda path: FRAME.to_csv(path, sep=";", decimal=","),
    "book.xlsx": lambda path: FRAME.to_excel(path),
    "records.json": lambda path: FRAME.to_json(path, orient="records"),
}


@pytest.mark.parametrize("name", SAVERS)
def test_files_as_tools_save_them(name, tmp_path):
    SAVERS[name](tmp_path / name)
    assert read_points(tmp_path / name)[0] == pytest.approx(POINTS)


def test_one_column(tmp_path):
    FRAME[["x"]].to_csv(tmp_path / "x.csv", index=False)
    assert read_points(tmp_path / "x.csv")[0] == pytest.approx(POINTS[:, :1])


def test_labels_ids_and_text_are_left_out_and_named(tmp_path):
    frame = FRAME.assign(Class=CLASSES, customer_id=range(60), town="Oslo", day="05.01.2020")
    frame.to_csv(path := tmp_path / "points.csv", index=False)
    points, notes = read_points(path)
    assert points == pytest.approx(POINTS)
    assert "'Class', 'customer_id', 'town', 'day'" in notes[0]
    points, notes = read_points(
        path, keep=["class"], ignore=["x", "2", "customer_id", "town", "day"]
    )
    assert points == pytest.approx(np.column_stack([POINTS[:, 2], CLASSES]))
    assert not notes


def test_a_measurement_is_not_a_label_for_its_name(tmp_path):
    FRAME.set_axis(["index", "target", "NO"], axis=1).to_csv(tmp_path / "a.csv", index=False)
    assert read_points(tmp_path / "a.csv")[0] == pytest.approx(POINTS)


def test_nameless_classes_go_by_number(tmp_path):
    np.savetxt(path := tmp_path / "points.txt", np.column_stack([POINTS, CLASSES]))
    assert read_points(path, ignore=["4"])[0] == pytest.approx(POINTS)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,y\n1,2\n3,\n5,6\n", "line 3 has no finite number in 'y'"),
        ("x,y\n1,2\n3,inf\n5,6\n", "line 3 has no finite number in 'y'"),
        ("x,y\n1,2\n3,4\n5,6\n7,8\n9,1\n3,oops\n", "line 7 has no finite number in 'y'"),
        ("apple\npear\nplum\n", "kwcat categorize"),
    ],
)
def test_bad_files(text, message, tmp_path):
    (tmp_path / "bad.csv").write_text(text)
    with pytest.raises(KwcatError, match=message):
        read_points(tmp_path / "bad.csv")
