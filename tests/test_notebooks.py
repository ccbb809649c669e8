"""Every notebook is saved with its outputs, and runs on small data without the outside sets."""

from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


@each_notebook
def test_is_saved_after_one_whole_run(path):
    cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    kinds = {output.output_type for cell in cells for output in cell.outputs}
    assert kinds and "error" not in kinds


@each_notebook
def test_runs_without_outside_data(path, tmp_path, monkeypatch):
    if path.stem == "csai_poster":
        pytest.importorskip("sentence_transformers")  # For its language model.
    monkeypatch.setenv("KWCAT_DATA", str(tmp_path))
    notebook = nbformat.read(path, 4)
    shown_when_saved = [_shows_a_result(cell) for cell in notebook.cells]
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": path.parent}}).execute()
    assert [_shows_a_result(cell) for cell in notebook.cells] == shown_when_saved


def _shows_a_result(cell):
    return any(
        output.output_type in ("execute_result", "display_data")
        for output in cell.get("outputs", [])
    )
