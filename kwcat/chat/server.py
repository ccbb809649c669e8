"""A server that speaks OpenAI's chat protocol, through the official client.

The client waits and tries again after a rate limit, a timeout or a server's error.
"""

import os
import re
from urllib.parse import urlsplit

from kwcat.base.errors import KwcatError, import_extra
from kwcat.chat.prompts import plain

RETRIES = 5
# A request that fails in these ways may pass with fewer keywords, or without a certain one.
_ABOUT_THE_PROMPT = re.compile("context|tokens|content_filter")
_ADVICE = {
    401: "Check OPENAI_API_KEY.",
    403: "Check OPENAI_API_KEY, and that it may use this model.",
    404: "Check the model's name, and OPENAI_BASE_URL, which usually ends in /v1.",
    429: "Check your quota, or try again later.",
}


class Server:
    def __init__(self, model: str) -> None:
        self._openai = openai = import_extra("openai", "llm", "A chat model")
        self._model, self._key = model, os.environ.get("OPENAI_API_KEY", "").strip()
        url = os.environ.get("OPENAI_BASE_URL")
        if not self._key and url is None:
            raise KwcatError(
                "`llm` needs a server. Set OPENAI_BASE_URL, such as http://localhost:11434/v1 for "
                "Ollama, and OPENAI_API_KEY if the server asks for a key."
            )
        if not (self._key.isascii() and self._key.isprintable()):
            raise KwcatError("OPENAI_API_KEY holds a character that no key has. Copy it again.")
        if url is not None and not _is_address(url):
            raise KwcatError("OPENAI_BASE_URL must be an address such as http://localhost:8080/v1.")
        self._client = openai.OpenAI(
            api_key=self._key or "no-key",
            max_retries=RETRIES,
            # Keywords go only to the address that the user was told.
            http_client=openai.DefaultHttpxClient(follow_redirects=False),
        )
        parts = urlsplit(str(self._client.base_url))
        host = parts.netloc.rpartition("@")[2]
        self.address = self._hidden(f"{parts.scheme}://{host}{parts.path.rstrip('/')}")

    def __call__(self, prompt: str) -> str | None:
        """The answer, which may be cut off. Empty if the model refused, None if the server did."""
        try:
            # No temperature and no limit on tokens, as models differ in which they accept.
            reply = self._client.chat.completions.create(
                model=self._model, messages=[{"role": "user", "content": prompt}]
            )
            content = reply.choices[0].message.content if len(reply.choices) else None
            return self._hidden(content) if isinstance(content, str) else ""
        except self._openai.APIStatusError as error:
            status = error.status_code
            if status == 413 or (status == 400 and _ABOUT_THE_PROMPT.search(str(error.body))):
                return None
            body = error.body
            said = str(body.get("message", body) if isinstance(body, dict) else body)
            said = said.replace(self._key, "***") if self._key else said
            problem = f"answered {status}: {plain(said)!r}."
            problem += f" {_ADVICE.get(status, 'Check the server, and OPENAI_BASE_URL.')}"
        except self._openai.APIConnectionError:
            problem = "did not answer. Check that the server is running, and OPENAI_BASE_URL."
        except (AttributeError, TypeError, ValueError):
            problem = "did not answer as a chat server does. Check OPENAI_BASE_URL."
        # Raised out here so that it does not carry the client's error, which holds the key.
        raise KwcatError(f"{self.address} {problem}")

    def _hidden(self, text: str) -> str:
        # A short key is a stand-in for a local server, such as "ollama", and may be a real word.
        return text.replace(self._key, "***") if len(self._key) >= 8 else text


def _is_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        is_web = parts.scheme in ("http", "https") and url.isprintable()
        return is_web and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
