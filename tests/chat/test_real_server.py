"""The protocol, against `transformers serve` with a model so small that it answers badly."""

import os
import socket
import subprocess
import sys
import time
from importlib.util import find_spec

import pytest

import kwcat
from kwcat.chat.answer_cache import answers_folder
from kwcat.chat.server import Server

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
WORDS = ["apple", "hammer", "pear", "saw"]


@pytest.fixture
def real_server(monkeypatch, tmp_path):
    if not os.environ.get("CI") and not all(map(find_spec, ["torch", "transformers", "fastapi"])):
        pytest.skip('Needs torch and "transformers[serving]".')
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        host, port = free.getsockname()
    monkeypatch.setenv("OPENAI_BASE_URL", f"http://{host}:{port}/v1")
    command = [sys.executable, "-m", "transformers.cli.transformers", "serve", MODEL]
    command += (
        f"--host {host} --port {port} --device cpu --dtype float32 --max-model-len 205".split()
    )
    env = os.environ | {"OMP_NUM_THREADS": "1"}
    with (log := tmp_path / "server.log").open("w") as file:
        process = subprocess.Popen(command, stdout=file, stderr=file, env=env)
    try:
        for _ in range(1_200):
            assert process.poll() is None, log.read_text()
            with socket.socket() as probe:
                if probe.connect_ex((host, port)) == 0:
                    break
            time.sleep(0.5)
        yield
    finally:
        process.kill()
        process.wait()


def test_every_row_comes_back_and_a_rerun_is_free(real_server, capsys):
    result = kwcat.categorize(WORDS, llm=MODEL)
    assert result.keywords == WORDS and result.labels.min() == 0 and MODEL in str(result.notes)
    assert any(path.read_text().partition("\n")[2] for path in answers_folder().iterdir())
    again = kwcat.categorize(WORDS, llm=MODEL)
    assert (again.names, again.labels.tolist()) == (result.names, result.labels.tolist())
    assert capsys.readouterr().err.count("Sending") == 1
    assert Server(MODEL)("word " * 400) is None  # Too long for it, which smaller requests mend.
