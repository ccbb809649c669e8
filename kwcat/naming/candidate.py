"""A possible name for a group."""

from dataclasses import dataclass
from enum import Enum, auto

from kwcat.base.arrays import Floats
from kwcat.text.words import UNSPACED

MAX_WORDS = 4
MAX_LETTERS = 40
COVERAGE = 0.75  # The merit of being true of every member, beside a cosine to the group's centre.

Stems = frozenset[str]


class Form(Enum):
    NOUN = auto()
    ACTION = auto()  # "paying back"
    QUESTION = auto()
    MODIFIER = auto()  # "organic", "chicago"
    FRAME = auto()  # "near me", "how long"


@dataclass(eq=False, slots=True)
class Candidate:
    name: str
    gist: str  # The name without the list's seed term.
    stems: Stems  # Of the gist.
    truth: Floats  # By member of the sample, how true the name is of it, from 0 to 1.
    coverage: float  # The share of the group of which it is true, by volume too.
    bonus: float  # The rest of its merit.
    form: Form = Form.NOUN
    is_term: bool = True  # Whether it is made of the members' own words.
    is_proper: bool = False  # Whether it holds a place, a brand or a year.
    is_broad: bool = False  # Whether it is a domain, or a kind such as "food".

    @property
    def merit(self) -> float:
        return COVERAGE * self.coverage + self.bonus


def fits(name: str) -> bool:
    return 0 < len(name.split()) <= MAX_WORDS and len(name) <= MAX_LETTERS


def join(first: str, second: str) -> str:
    return ("・" if UNSPACED.search(first + second) else " & ").join((first, second))
