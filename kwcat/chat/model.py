"""The chat model that the user named, or their own function in its place."""

import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import partial
from threading import Event, Lock

from kwcat.base.errors import KwcatError
from kwcat.base.options import LLM_BUDGET, Options
from kwcat.base.progress import progress
from kwcat.chat.answer_cache import remembered
from kwcat.chat.server import Server

AT_ONCE = 4


class Model:
    """It serves one run, and no result holds it, so nothing is sent later on."""

    def __init__(self, options: Options) -> None:
        llm = self._answer = options.llm
        self.budget, self.by = options.llm_budget or LLM_BUDGET, options.by
        self.name, self._where = "The chat model", "your function"
        if isinstance(llm, str):
            self._answer = Server(llm)
            self.name, self._where = llm, f"{llm} at {self._answer.address}"
        # Nothing tells whether a function would still answer as it did.
        self._is_cached = options.cache and isinstance(llm, str)
        self._notice, self._lock = "", Lock()

    def expect(self, keywords: int, tokens: float) -> None:
        """Prepare to say what will be sent. It is said only if the cache lacks an answer."""
        self._notice = (
            f"Sending up to {keywords:,} keywords to {self._where}: "
            f"about {float(f'{tokens:.2g}'):,.0f} tokens, with the answers."
        )

    def ask(self, prompts: Sequence[str], attempt: int) -> list[str]:
        """An answer to each prompt. Each `attempt` has its own place in the cache."""
        pool, stopped = ThreadPoolExecutor(AT_ONCE), Event()

        def answer(prompt: str) -> str | None:
            if stopped.is_set():
                return None
            send = partial(self._send, prompt)
            try:
                return (
                    remembered((self._where, prompt, attempt), send) if self._is_cached else send()
                )
            except BaseException:
                stopped.set()
                raise

        try:
            with progress("Asking the chat model", len(prompts)) as advance:
                futures = [pool.submit(answer, prompt) for prompt in prompts]
                for future in as_completed(futures):
                    future.result()
                    advance(1)
        except Exception:
            pool.shutdown()  # Answers on their way are paid for, so they still reach the cache.
            raise
        finally:
            stopped.set()
            pool.shutdown(wait=False)
        return [future.result() or "" for future in futures]

    def _send(self, prompt: str) -> str | None:
        with self._lock:
            if self._notice:
                print(self._notice, file=sys.stderr, flush=True)
            self._notice = ""
        answer = self._answer(prompt)
        if not isinstance(answer, str | None):
            raise KwcatError(f"The `llm` function must return a str, not {type(answer).__name__}.")
        return answer
