"""The protocol's failures, against a stand-in."""

import json
import os
import socket
import threading
import traceback

import pytest
from click.testing import CliRunner

import kwcat
from kwcat.chat.answer_cache import answers_folder
from kwcat.cli import main

SOON = {"retry-after-ms": "1"}


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def test_the_command_tells_first_and_sends_only_keywords(server, service_tags, tmp_path):
    rows = [f"{tag},{7_654_000 + row},confidential" for row, tag in enumerate(service_tags[::5])]
    (path := tmp_path / "in.csv").write_text("\n".join(["keyword,volume,remark", *rows]))
    outputs = [tmp_path / "out.json", tmp_path / "out.html"]
    done = run(
        "categorize", path, "--llm", "m", "--llm-budget", 50, "-o", outputs[0], "-o", outputs[1]
    )
    assert done.stderr.startswith(f"Sending up to 50 keywords to m at {server.url}: about ")
    assert "past --llm-budget 50: 10." in done.stdout
    [(route, authorization, body)] = server.requests
    assert (route, authorization, body["model"]) == (
        "/v1/chat/completions",
        f"Bearer {server.key}",
        "m",
    )
    assert not any(word in str(body) for word in ("confidential", "7654", "remark", "in.csv"))
    for file in [*outputs, *answers_folder().iterdir()]:
        assert server.key not in file.read_text("utf-8")

    (new := tmp_path / "new.txt").write_text("\n".join(service_tags[1::5]))
    done = run("assign", new, "--categories", outputs[0], "--llm", "m", "--by", "trade", "--grow")
    assert "m sorted 60 of 60 distinct keywords by trade." in done.stdout
    assert not any(word in str(server.requests) for word in ("confidential", "7654"))


def test_a_rerun_is_free_and_identical(server, service_tags, named, capsys):
    first = kwcat.categorize(service_tags, llm="m")
    server.respond = lambda prompt: "Nonsense."
    again = kwcat.categorize(service_tags, llm="m")
    assert (named(again), again.notes) == (named(first), first.notes)
    assert len(server.requests) == capsys.readouterr().err.count("Sending") == 1
    if os.name == "posix":
        assert not any(
            p.stat().st_mode & 0o77 for p in (answers_folder(), *answers_folder().iterdir())
        )
    for options in ({"llm": "m", "cache": False}, {"llm": "other"}):
        assert "no usable" in kwcat.categorize(service_tags, **options).notes[-1]


def test_a_damaged_or_cleared_answer_is_asked_again(server, service_tags):
    kwcat.categorize(service_tags, llm="m")
    [path] = answers_folder().iterdir()
    path.write_bytes(path.read_bytes()[:-9])
    kwcat.categorize(service_tags, llm="m")
    assert len(server.requests) == 2 and "Chat answers: 1," in run("cache").stdout
    assert "Chat answers: 0," in run("cache", "--clear").stdout


def test_an_interrupted_run_resumes(server, oracle, service_tags, named, small_requests):
    server.respond = lambda prompt: oracle(prompt) if len(oracle.prompts) < 3 else (400, {}, {})
    with pytest.raises(kwcat.KwcatError, match="answered 400"):
        kwcat.categorize(service_tags, llm="m")
    server.respond = oracle
    assert named(kwcat.categorize(service_tags, llm="m")) == oracle.truth
    assert len(oracle.prompts) == len(set(oracle.prompts))


def test_a_few_requests_run_at_once(server, oracle, service_tags, small_requests):
    together = threading.Barrier(4, timeout=60)

    def respond(prompt):
        together.wait()
        return oracle(prompt)

    server.respond = respond
    kwcat.load(sorted(set(oracle.truth.values()))).assign(service_tags[::2], llm="m")
    assert len(server.requests) == 4 and not together.broken


@pytest.mark.parametrize("status", [429, 500, 503])
def test_passing_failures_are_retried(server, oracle, service_tags, named, status):
    server.respond = lambda p: oracle(p) if len(server.requests) > 2 else (status, {}, SOON)
    assert named(kwcat.categorize(service_tags, llm="m")) == oracle.truth


@pytest.mark.parametrize("fault", ["length", "refusal", "content_filter", "context", "no choice"])
def test_what_a_smaller_request_mends(server, oracle, service_tags, named, fault):
    def respond(prompt):
        if len(oracle.keywords(prompt)) <= 50:
            return oracle(prompt)
        return {
            "length": server.completion(oracle(prompt)[:150], "length"),
            "refusal": server.completion(None, refusal="I cannot help with that."),
            "content_filter": server.completion(None, "content_filter"),
            "context": (400, {"error": {"code": "context_length_exceeded"}}, {}),
            "no choice": (200, {"choices": []}, {}),
        }[fault]

    server.respond = respond
    assert named(kwcat.categorize(service_tags, llm="m")) == oracle.truth


@pytest.mark.parametrize(
    ("status", "advice", "requests"),
    [(401, "OPENAI_API_KEY", 1), (404, "model's name", 1), (429, "quota", 6), (307, "server", 1)],
)
def test_lasting_failures_are_errors_without_the_key(server, status, advice, requests):
    body = {"error": {"message": f"Bad key {server.key}\x1b[2J"}}
    server.respond = lambda prompt: (status, body, SOON | {"Location": f"{server.url}/other"})
    with pytest.raises(kwcat.KwcatError, match=f"answered {status}.*{advice}") as raised:
        kwcat.categorize(["apple", "saw"], llm="m")
    told = "".join(traceback.format_exception(raised.value))
    assert server.key not in told and "\x1b" not in told
    assert len(server.requests) == requests


@pytest.mark.parametrize("body", ["<html>Sign in</html>", json.dumps({"error": "No such route"})])
def test_another_kind_of_server_is_an_error(server, body):
    server.respond = lambda prompt: (200, body, {})
    with pytest.raises(kwcat.KwcatError, match="as a chat server does"):
        kwcat.categorize(["apple", "saw"], llm="m")


def test_an_unreachable_server_is_an_error(monkeypatch, tmp_path):
    monkeypatch.setattr("kwcat.chat.server.RETRIES", 0)
    (path := tmp_path / "in.txt").write_text("apple\nsaw\n")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv(
            "OPENAI_BASE_URL", f"http://me:secret@127.0.0.1:{closed.getsockname()[1]}"
        )
        done = run("categorize", path, "--llm", "m", "-o", tmp_path / "out.csv")
    assert done.exit_code == 1 and "did not answer" in done.stderr and "secret" not in done.output
    assert not (tmp_path / "out.csv").exists()


def test_a_local_server_needs_no_key(server, service_tags, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY")
    assert "m sorted" in kwcat.categorize(service_tags, llm="m").notes[-1]
    monkeypatch.setenv("OPENAI_BASE_URL", server.url.removeprefix("http://"))
    with pytest.raises(kwcat.KwcatError, match="must be an address"):
        kwcat.categorize(service_tags, llm="m")
