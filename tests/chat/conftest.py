"""A model that knows the right answers, and a stand-in server on loopback that can misbehave."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

KEY = "sk-test-0123456789abcdef"


class Oracle:
    def __init__(self, truth):
        self.truth, self.prompts = truth, []

    @staticmethod
    def keywords(prompt):
        return [json.loads(text) for text in re.findall(r'^\d+ (".*")$', prompt, re.MULTILINE)]

    @property
    def asked(self):
        return [keyword for prompt in self.prompts for keyword in self.keywords(prompt)]

    def groups(self, prompt):
        self.prompts.append(prompt)
        groups = {}
        for number, keyword in enumerate(self.keywords(prompt), 1):
            name = self.truth.get(keyword, "?")
            if "\nCategories:\n" in prompt and f"\n{json.dumps(name)}" not in prompt:
                name = "?"
            groups.setdefault(name, []).append(number)
        return groups

    def __call__(self, prompt):
        return json.dumps(self.groups(prompt))


class StandIn(ThreadingHTTPServer):
    """`respond` turns a prompt into an answer, or into a status, a body and headers."""

    def __init__(self, respond):
        super().__init__(("127.0.0.1", 0), Handler)
        self.respond, self.requests, self.key = respond, [], KEY
        self.url = f"http://127.0.0.1:{self.server_port}/v1"

    @staticmethod
    def completion(content, finish="stop", **more):
        message = {"role": "assistant", "content": content, **more}
        return 200, {"choices": [{"index": 0, "message": message, "finish_reason": finish}]}, {}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers["Authorization"], body))
        reply = self.server.respond(body["messages"][0]["content"])
        status, body, headers = self.server.completion(reply) if isinstance(reply, str) else reply
        content = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def oracle(labelled_tags):
    return Oracle(dict(labelled_tags))


@pytest.fixture(autouse=True)
def server(oracle, monkeypatch, tmp_path):
    """Every test has it, so that none can reach the client's default host."""
    with StandIn(oracle) as stand_in:
        threading.Thread(target=stand_in.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("OPENAI_BASE_URL", stand_in.url)
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr("kwcat.chat.answer_cache.cache_file", lambda: tmp_path / "cache" / "x")
        yield stand_in
        stand_in.shutdown()


@pytest.fixture
def small_requests(monkeypatch):
    """So that a list of 300 is a long one."""
    monkeypatch.setattr("kwcat.chat.categorizing.SAMPLE", 60)
    monkeypatch.setattr("kwcat.chat.interview.BATCH", 40)


@pytest.fixture
def named():
    return lambda result: {
        k: result.names[i] for k, i in zip(result.keywords, result.labels, strict=True)
    }
