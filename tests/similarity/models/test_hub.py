"""Downloads, against a small hub on loopback that serves the real default model."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import scan_cache_dir

from kwcat import KwcatError
from kwcat.base.options import Options
from kwcat.similarity.encoders import ENGLISH_MODEL, embed
from kwcat.similarity.models.sentences import find_sentence_model

SCRIPT = """
import sys
from kwcat import KwcatError
from kwcat.base.options import Options
from kwcat.similarity.encoders import embed
sys.modules["sentence_transformers"] = None  # As in the base install.
try:
    print(embed(["pear"], Options(model=sys.argv[1] or None, cache=False)).tobytes().hex())
except KwcatError as error:
    print(error)
"""


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.requests.append(self.path)
        if self.path.startswith("/api/models/"):
            repository = self.path.removeprefix("/api/models/").partition("/revision/")[0]
            siblings = [{"rfilename": name} for name in server.files]
            body = json.dumps({"id": repository, "sha": server.revision, "siblings": siblings})
            body = body.encode() if "missing" not in repository else None
        else:
            body = server.files.get(self.path.partition(f"/resolve/{server.revision}/")[2])
        self.send_response(200 if body else 404)
        self.send_header("X-Repo-Commit", server.revision)
        self.send_header("ETag", hashlib.sha256((body or b"")[:10_000]).hexdigest())
        self.send_header("Content-Length", str(len(body or b"")))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body or b"")

    do_HEAD = do_GET

    def log_message(self, *args):
        pass


@pytest.fixture
def hub(tmp_path):
    folder = find_sentence_model(ENGLISH_MODEL, None, "cpu").folder
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        paths = [*folder.rglob("*.json"), folder / "model.safetensors"]
        server.files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
        server.files |= {"pytorch_model.bin": b"a pickle", "modeling.py": b"code"}
        server.revision, server.requests = folder.name, []

        def run(model="", **settings):
            inherited = {k: v for k, v in os.environ.items() if not k.startswith(("HF_", "HUGG"))}
            endpoint = f"http://127.0.0.1:{server.server_port}"
            ours = {"HF_HOME": str(tmp_path / "home"), "HF_ENDPOINT": endpoint, "no_proxy": "*"}
            command = [sys.executable, "-c", SCRIPT, model]
            environment = inherited | ours | settings
            return subprocess.check_output(command, env=environment, text=True, timeout=60).strip()

        server.run = run
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("model", ["", "someone/plain-bert"])
def test_a_model_downloads_once_without_code_or_pickles(hub, model):
    if model:
        del hub.files["modules.json"]
    expected = embed(["pear"], Options()).tobytes().hex()
    assert hub.run(model) == expected
    assert not [path for path in hub.requests if path.endswith((".bin", ".py"))]
    hub.requests.clear()
    assert hub.run(model) == expected
    assert hub.requests == []


def test_an_interrupted_download_is_finished(hub):
    pooling = hub.files.pop("1_Pooling/config.json")
    hub.files["1_Pooling/config.json"] = None
    assert "could not be downloaded" in hub.run()
    hub.files["1_Pooling/config.json"] = pooling
    assert hub.run() == embed(["pear"], Options()).tobytes().hex()


@pytest.mark.parametrize("model", ["", "someone/plain-bert"])
def test_a_download_can_be_carried_to_a_computer_with_no_network(hub, model, tmp_path):
    if model:
        del hub.files["modules.json"]
    expected = hub.run(model)
    (folder,) = tmp_path.glob("home/hub/models--*")
    (snapshot,) = folder.glob("snapshots/*")
    shutil.copytree(folder, tmp_path / "followed")
    shutil.copytree(snapshot, tmp_path / "links", symlinks=True)
    (tmp_path / "home").rename(tmp_path / "moved")
    hub.requests.clear()
    assert hub.run(model, HF_HOME=str(tmp_path / "moved")) == expected
    assert hub.run(str(tmp_path / "followed")) == expected
    assert "cp -rL" in hub.run(str(tmp_path / "links"))
    assert hub.requests == []


def test_pruning_the_cache_keeps_a_model_or_it_comes_back(hub, tmp_path):
    def revisions():
        (repository,) = scan_cache_dir(tmp_path / "home/hub").repos
        return [bool(revision.refs) for revision in repository.revisions]

    expected = hub.run()
    assert revisions() == [True]  # `hf cache prune` deletes those with no ref.
    shutil.rmtree(next(tmp_path.glob("home/hub/*/refs")))  # As release 0.1.0 left it.
    assert hub.run() == expected
    assert revisions() == [True]
    scan_cache_dir(tmp_path / "home/hub").delete_revisions(hub.revision).execute()
    assert hub.run() == expected


@pytest.mark.parametrize("model", ["", "someone/bert"])
def test_a_snapshot_that_lacks_a_file_is_never_run(hub, model, tmp_path):
    expected = hub.run(model)
    next(tmp_path.glob("home/hub/*/snapshots/*/modules.json")).unlink()
    assert "missing or incomplete" in hub.run(model, HF_HUB_OFFLINE="1")
    next(tmp_path.glob("home/hub/*/kwcat-files")).unlink()  # As if another program had fetched it.
    assert "missing or incomplete" in hub.run(model, HF_HUB_OFFLINE="1")
    assert hub.run(model) == expected


def test_no_network_names_the_ways_on(hub):
    hub.shutdown()
    hub.server_close()
    for message in (hub.run(), hub.run(HF_HUB_OFFLINE="1")):
        assert "give `model` a folder" in message
        assert '`similarity="wordnet"`' in message


def test_an_unknown_name(hub):
    assert "'missing' is not a file or folder, and Hugging Face does not" in hub.run("missing")


def test_a_missing_extra_is_named_before_the_weights_download(hub):
    hub.files["config.json"] = b'{"model_type": "gpt2"}'
    assert 'pip install ".[models]"' in hub.run("someone/language-model")
    assert not [path for path in hub.requests if path.endswith(".safetensors")]


def test_nowhere_to_download_to(hub, tmp_path):
    (tmp_path / "home").write_text("a file in the way")
    assert "Set HF_HOME" in hub.run()


@pytest.mark.parametrize("name", ["", "./absent", "/absent/model", "two words", "a\0", "x" * 5000])
def test_what_cannot_be_a_name(name):
    with pytest.raises(KwcatError, match="not a file, a folder or a Hugging Face name"):
        embed(["pear"], Options(model=name))
