"""Categories from a chat model: proposed on a sample, filled in batches, completed by kwcat."""

from dataclasses import replace

import numpy as np

from kwcat import pipeline
from kwcat.base.arrays import Ints
from kwcat.base.options import Options
from kwcat.base.threads import one_blas_thread
from kwcat.chat.interview import OPEN, SAMPLE, Interview
from kwcat.chat.model import Model
from kwcat.chat.prompts import count_wish
from kwcat.chat.sampling import covering, taught
from kwcat.inputs.table import KeywordTable
from kwcat.result.data import Result
from kwcat.result.regrouping import regrouped
from kwcat.text.distinct import Distinct
from kwcat.validity.grouping import Grouping, choose_count


def categorize(table: KeywordTable, options: Options) -> Result:
    model = Model(options)
    # A result keeps the model's name, never the means to ask it.
    grouping, canonical = pipeline.grow(table, replace(options, llm=model.name))
    distinct = Distinct(grouping.space.texts, grouping.positions, canonical)
    interview = Interview(model, as_typed(distinct))
    asked = covering(grouping, np.arange(len(interview.texts)), model.budget)
    interview.announce(asked)
    if _ask(interview, grouping, asked):
        result = _from_answers(table, grouping, interview, asked)
    else:
        grouping = replace(grouping, options=replace(grouping.options, llm=None))
        result = pipeline.cut(table, grouping, choose_count(grouping))
        note = (
            f"{model.name} gave no usable categories, so kwcat grouped all "
            f"{len(interview.texts):,} distinct keywords itself, by topic. "
            "Try a larger model, or a longer context."
        )
        result = replace(result, notes=(*result.notes, note))
    return replace(result, find_canonical=canonical.copy)


def as_typed(distinct: Distinct) -> list[str]:
    """By distinct keyword, a spelling from the list, as kwcat may have mended what was no typo."""
    texts = distinct.texts.copy()
    pairs = set(zip(distinct.positions.tolist(), distinct.canonical, strict=True))
    for place, spelling in sorted(pairs, key=lambda pair: (len(pair[1]), pair[1])):
        if place >= 0:
            texts[place] = spelling
    return texts


def _ask(interview: Interview, grouping: Grouping, asked: Ints) -> bool:
    options, labels = grouping.options, interview.labels
    most = options.k or options.max_k or len(labels)
    sample = covering(grouping, asked, interview.capacity(asked, SAMPLE))
    is_long = len(labels) > max(len(sample), SAMPLE)
    if not interview.propose(
        sample, count_wish(options, len(labels) * is_long), may_be_one=most == 1
    ):
        return False
    has_room = len(interview.names) < most
    interview.sort(asked[labels[asked] == OPEN], may_decline=has_room)
    interview.extend()
    return True


@one_blas_thread()
def _from_answers(
    table: KeywordTable, grouping: Grouping, interview: Interview, asked: Ints
) -> Result:
    options, texts, labels = grouping.options, grouping.space.texts, interview.labels.copy()
    if len(rest := np.flatnonzero(labels < 0)):
        sorter = taught(texts, labels, interview.names, options)
        labels[rest] = sorter.place([texts[row] for row in rest.tolist()], False).labels
    made = len(np.unique(labels))
    count = options.k or max(min(made, options.max_k or made), options.min_k or 1)
    labels, names, changes = regrouped(grouping, labels, interview.names, count)
    notes = (*grouping.space.notes, *interview.notes(asked), *changes)
    return pipeline.describe(table, grouping, labels, names, notes)
