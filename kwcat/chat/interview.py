"""Putting keywords to a model until it has sorted them, without trusting any answer."""

from collections.abc import Sequence
from itertools import zip_longest
from math import ceil

import numpy as np

from kwcat.base.arrays import UNPLACED, Ints, group_members, sample_rows
from kwcat.chat.model import Model
from kwcat.chat.prompts import ADDING, MAX_NAME, NO_CATEGORY, plain, proposing, read_answer, sorting
from kwcat.result.edits import name_key

OPEN = -2  # The label of a keyword that has no answer. `UNPLACED` is the answer "none of them".
SAMPLE, BATCH = 300, 150  # The most keywords from which to propose, and to sort in one request.
LETTERS_A_KEYWORD = 40  # Longer ones make for smaller requests, as local models read little.
MAX_ATTEMPTS, MAX_POOR_ROUNDS = 5, 2
SUSPECT = 10  # When so many land in one category, a keyword may have given the order.
EXAMPLES, MAX_EXAMPLES = 3, 120  # For one category, and for all.
TOKENS_A_REQUEST, TOKENS_A_KEYWORD, BYTES_A_TOKEN = 150, 8, 4
TOKENS_OF_CATEGORIES = 1_000  # With their examples, before it is known which they are.


class Interview:
    """`labels` fills up with what the model says of `texts`, and `names` with what it proposes."""

    def __init__(self, model: Model, texts: list[str], names: Sequence[str] = ()) -> None:
        self.model, self.texts, self.names = model, texts, list(names)
        self.labels = np.full(len(texts), OPEN)
        self.examples: list[list[str]] = []  # By label, from a table of the user's.

    def capacity(self, rows: Ints, most: int) -> int:
        """How many such keywords go in one request."""
        letters = sum(len(plain(self.texts[row])) for row in rows.tolist())
        return max(min(most, most * LETTERS_A_KEYWORD * len(rows) // max(letters, 1)), 1)

    def announce(self, rows: Ints) -> None:
        """Estimate what it takes to ask about these keywords."""
        shown = [example for own in self.examples for example in own]
        if self.names:
            batches = ceil(len(rows) / self.capacity(rows, BATCH))
            categories = _tokens([*self.names, *shown])
        else:
            batches = ceil(
                max(len(rows) - self.capacity(rows, SAMPLE), 0) / self.capacity(rows, BATCH)
            )
            categories = TOKENS_OF_CATEGORIES
        tokens = (
            _tokens(self._texts(rows)) + batches * categories + (batches + 1) * TOKENS_A_REQUEST
        )
        self.model.expect(len(rows) + len(shown), tokens)

    def propose(self, rows: Ints, wish: str, *, may_be_one: bool = False) -> bool:
        """Have the model group these keywords, in new categories. Say whether it did."""
        best: dict[int, str] = {}
        # One of the halves is free of a keyword that spoils the answer.
        parts = [rows, rows[::2], rows[1::2], *[rows[::8]] * (len(rows) > 8 * SUSPECT)]
        for attempt, part in enumerate(filter(len, parts)):
            prompt = proposing(self._texts(part), self.model.by, wish, self.names)
            answer = read_answer(self.model.ask([prompt], attempt)[0], len(part))
            found = {
                int(part[place]): name
                for place, name in answer.items()
                if name != NO_CATEGORY and len(name) <= MAX_NAME
            }
            if 2 * len(found) < len(part):
                continue
            if may_be_one or len(set(map(name_key, found.values()))) > 1:
                best = found
                break
            best = best or found
            if len(rows) < SUSPECT:
                break
        known = self._known()
        for row, name in best.items():
            if name_key(name) not in known:
                known[name_key(name)] = len(self.names)
                self.names.append(name)
            self.labels[row] = known[name_key(name)]
        return bool(best)

    def sort(self, rows: Ints, *, may_decline: bool) -> None:
        """Have the model sort these keywords. What fails is asked again in ever smaller parts."""
        known = ({NO_CATEGORY: UNPLACED} if may_decline else {}) | self._known()
        size, poor_rounds = min(self.capacity(rows, BATCH), len(rows)), 0
        examples = self._examples()
        for attempt in range(MAX_ATTEMPTS):
            if not len(rows) or poor_rounds == MAX_POOR_ROUNDS:
                break
            # After a poor round, the examples may be what is at fault.
            shown = {name: [] if poor_rounds else own for name, own in examples.items()}
            count = ceil(len(rows) / size)
            batches = [rows[start::count] for start in range(count)]
            prompts = [sorting(self._texts(b), self.model.by, shown, may_decline) for b in batches]
            answers = self.model.ask(prompts, attempt)
            again = [self._take(*pair, known) for pair in zip(batches, answers, strict=True)]
            poor_rounds += 2 * sum(map(len, again)) > len(rows)
            rows, size = np.sort(np.concatenate(again)), max(size // 4, 1)

    def extend(self) -> None:
        """Have the model add categories for the keywords that it found none for."""
        rows = np.flatnonzero(self.labels == UNPLACED)
        self.labels[rows] = OPEN
        sample = rows[sample_rows(len(rows), self.capacity(rows, SAMPLE))]
        if self.propose(sample, ADDING, may_be_one=True):
            self.sort(rows[self.labels[rows] == OPEN], may_decline=False)

    def notes(self, asked: Ints) -> list[str]:
        """Who placed how many."""
        name, total = self.model.name, len(self.texts)
        failed = int((self.labels[asked] == OPEN).sum())
        by = f" by {self.model.by}" if self.model.by else ""
        notes = [f"{name} sorted {len(asked) - failed:,} of {total:,} distinct keywords{by}."]
        if failed:
            notes.append(f"Placed by kwcat, for want of a usable answer: {failed:,}.")
        if unasked := total - len(asked):
            budget = f"`llm_budget={self.model.budget}`"
            notes.append(f"Placed by kwcat from the model's answers, past {budget}: {unasked:,}.")
        return notes

    def _take(self, batch: Ints, answer: str, known: dict[str, int]) -> Ints:
        """Keep what is sound in an answer, and return the rows to ask about again."""
        found = np.full(len(batch), OPEN)
        for place, name in read_answer(answer, len(batch)).items():
            found[place] = known.get(name_key(name), OPEN)
        is_answered = found != OPEN
        self.labels[batch[is_answered]] = found[is_answered]
        is_suspect = len(batch) >= SUSPECT and len(self.names) > 1 and np.ptp(found) == 0
        return batch if is_suspect else batch[~is_answered]

    def _examples(self) -> dict[str, list[str]]:
        count = len(self.names)
        answered = choose_examples(self.texts, self.labels, count, examples_each(count))
        given = zip_longest(self.names, self.examples, answered)
        return {name: own or others for name, own, others in given}

    def _known(self) -> dict[str, int]:
        return {name_key(plain(name)): label for label, name in enumerate(self.names)}

    def _texts(self, rows: Ints) -> list[str]:
        return [self.texts[row] for row in rows.tolist()]


def _tokens(texts: list[str]) -> float:
    return sum(TOKENS_A_KEYWORD + len(plain(text).encode()) / BYTES_A_TOKEN for text in texts)


def examples_each(categories: int, room: int = MAX_EXAMPLES) -> int:
    return min(EXAMPLES, min(room, MAX_EXAMPLES) // categories)


def choose_examples(texts: Sequence[str], labels: Ints, count: int, each: int) -> list[list[str]]:
    """By label, some of the shorter members, which show what the category holds."""
    found = []
    for rows in group_members(np.maximum(labels, -1) + 1, count + 1)[1:]:
        members = sorted({texts[row] for row in rows.tolist()} - {""})
        drawn = [members[place] for place in sample_rows(len(members), 2 * each)]
        found.append(sorted(drawn, key=len)[:each])
    return found
