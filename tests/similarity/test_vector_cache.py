import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest
from click.testing import CliRunner

from kwcat import KwcatError
from kwcat.base.options import Options
from kwcat.cli import main
from kwcat.similarity.encoders import embed
from kwcat.similarity.vector_cache import VectorCache, cache_file

TEXTS = [f"confidential keyword {number}" for number in range(1200)]
VECTORS = np.random.default_rng(0).random((len(TEXTS), 64), np.float32)


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("KWCAT_CACHE_DIR", str(tmp_path / "cache"))


def store(rows=slice(None)):
    with closing(VectorCache("model")) as cache:
        cache.store(TEXTS[rows], VECTORS[rows])


def found(model="model"):
    """The rows that the cache has, each checked to be exactly right."""
    with closing(VectorCache(model)) as cache:
        batches = list(cache.find(TEXTS))
    assert all(np.array_equal(vectors, VECTORS[rows]) for rows, vectors in batches)
    return [row for rows, _ in batches for row in rows]


def test_vectors_come_back_for_their_model_only():
    store(slice(100, 700))
    assert found() == list(range(100, 700))
    assert found("another model") == []


def test_cold_partly_warm_warm_and_off_give_the_same_bits():
    texts = ["pear", "Pear", "plumber near me", "pear", "tax"]
    expected = embed(texts, Options(cache=False))
    assert not cache_file().parent.exists()
    embed(texts, Options(language="de"))
    assert np.array_equal(embed(texts[2:], Options()), expected[2:])
    assert np.array_equal(embed(texts, Options()), expected)
    assert np.array_equal(embed(texts, Options()), expected)


def test_it_is_private():
    store()
    assert b"confidential" not in cache_file().read_bytes()
    if os.name == "posix":
        assert cache_file().stat().st_mode & 0o77 == cache_file().parent.stat().st_mode & 0o77 == 0


def test_the_oldest_go_at_the_limit(monkeypatch):
    monkeypatch.setenv("KWCAT_CACHE_MB", "1")
    store(slice(600))
    for model in range(12):
        with closing(VectorCache(str(model))) as cache:
            cache.store(TEXTS[:500], VECTORS[:500])
    store(slice(600, None))
    assert found() == list(range(600, 1200))
    assert cache_file().stat().st_size < 1.3e6

    monkeypatch.setenv("KWCAT_CACHE_MB", "1GB")
    with pytest.raises(KwcatError, match="whole number"):
        VectorCache("model")


@pytest.mark.parametrize("seed", range(30))
def test_damage_never_gives_a_wrong_vector(seed):
    store()
    content = np.fromfile(cache_file(), np.uint8)
    chance = np.random.default_rng(seed)
    pages = np.arange(0, len(content), 16384)
    places = [
        chance.integers(len(content), size=50),
        chance.choice(pages, 5) + chance.integers(40, size=5),  # Page headers.
        chance.integers(100, size=3),  # The file's header.
        16384 - chance.integers(1, 150, size=3),  # The schema.
        [],
    ][seed % 5]
    content[places] ^= chance.integers(1, 256, len(places), np.uint8)
    content[: None if len(places) else chance.integers(len(content))].tofile(cache_file())
    found()
    store()
    found()


def test_a_ruined_file_is_started_afresh():
    store()
    cache_file().write_bytes(b"not a database" * 1000)
    assert found() == []
    store()
    assert len(found()) == len(TEXTS)


def test_a_folder_that_cannot_be_written(tmp_path):
    (tmp_path / "cache").write_text("a file in the way")
    assert np.array_equal(embed(["pear"], Options()), embed(["pear"], Options(cache=False)))


def test_a_locked_cache_is_skipped_and_kept():
    store()
    with closing(sqlite3.connect(cache_file())) as other_run:
        other_run.execute("BEGIN EXCLUSIVE")
        assert found() == []
    assert len(found()) == len(TEXTS)


def test_two_runs_at_once_both_killed():
    script = """
import numpy as np
from kwcat.similarity.vector_cache import VectorCache
texts = [f"confidential keyword {number}" for number in range(1200)]
vectors = np.random.default_rng(0).random((len(texts), 64), np.float32)
for turn in range(10_000):
    VectorCache("model").store(texts, vectors)
    print(flush=True)
"""
    runs = [subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) for _ in "ab"]
    try:
        assert [run.stdout.readline().isspace() for run in runs * 3] == [True] * 6
    finally:
        for run in runs:
            run.kill()
            run.communicate()
    assert len(found()) == len(TEXTS)


def test_the_command_shows_and_clears(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_ASSETS_CACHE", str(tmp_path))
    graph = tmp_path / "kwcat" / "model.graph"
    graph.parent.mkdir()
    graph.write_bytes(bytes(200_000))
    store()
    shown = CliRunner().invoke(main, ["cache"]).output
    assert "Vectors: 0.4 of 1,000 MB" in shown
    assert "Converted models: 0.2 MB" in shown
    assert "Vectors: 0.0 of" in CliRunner().invoke(main, ["cache", "--clear"]).output
    assert found() == []
    assert graph.exists()
    CliRunner().invoke(main, ["cache", "--clear-models"])
    assert not graph.exists()
