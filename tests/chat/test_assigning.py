import json

import pytest

import kwcat


@pytest.fixture
def halves(labelled_tags, service_tags):
    """A table without the first tag's category, and the tags that it lacks."""
    examples = {}
    for tag in service_tags[::3]:
        examples.setdefault(labelled_tags[tag], []).append(tag)
    del examples[labelled_tags[service_tags[0]]]
    table = kwcat.load(examples)
    return table, [tag for tag in service_tags if tag not in table.keywords]


def test_the_model_places_new_keywords_and_may_decline(oracle, halves, named):
    table, new = halves
    result = table.assign([*new, "", table.keywords[0]], llm=oracle)
    assert result.names == table.names and table.keywords[0] not in oracle.asked
    known = {tag: name for tag, name in oracle.truth.items() if name in table.names}
    assert named(result) == {tag: known.get(tag) for tag in result.keywords}
    assert result.fit[result.labels >= 0].mean() > 0.4 and result.weak.mean() < 0.3
    assert not (result.runner_up == result.labels)[: len(new)].any()


def test_grow_takes_the_models_new_categories(oracle, halves, named, tmp_path):
    table, new = halves
    result = table.assign(new, llm=oracle, grow=True)
    assert result.ids == list(range(len(result.names))) and result.names[0] == table.names[0]
    result.combined().save(tmp_path / "next.csv")
    result.save(tmp_path / "report.html")
    assert named(kwcat.load(tmp_path / "next.csv")) == oracle.truth


def test_a_threshold_holds(oracle, halves):
    table, new = halves
    assert table.assign(new, llm=oracle, threshold=0).labels.min() == 0
    assert not any('"?"' in prompt for prompt in oracle.prompts)
    strict = table.assign(new, llm=oracle, threshold=0.6)
    assert strict.fit[strict.labels >= 0].min() >= 0.6


@pytest.mark.parametrize("budget", [1, 60])
def test_examples_count_against_the_budget(oracle, halves, service_tags, named, budget):
    table, new = halves
    found = named(table.assign(new, llm=oracle, llm_budget=budget, threshold=0))
    sent = {tag for tag in service_tags if any(json.dumps(tag) in own for own in oracle.prompts)}
    assert 0 < len(sent - set(table.names)) <= budget
    offline = named(table.assign(new, threshold=0))
    right, before = (sum(own[tag] == oracle.truth[tag] for tag in new) for own in (found, offline))
    assert right > before or budget == 1


def test_bare_names_and_by(oracle, named):
    oracle.truth = {"buy shoes": "Transactional", "what is suede": "Informational"}
    table = kwcat.load(["Informational", "Transactional"])
    assert named(table.assign(list(oracle.truth), llm=oracle, by="intent")) == oracle.truth
    assert 'by "intent"' in oracle.prompts[0]


def test_useless_answers_leave_it_to_kwcat(halves):
    table, new = halves
    result = table.assign(new, llm=lambda prompt: '{"Invented": [1, 2]}')
    assert result.labels.tolist() == table.assign(new).labels.tolist()
    assert any("for want of a usable answer" in note for note in result.notes)


def test_nothing_is_sent_unasked_or_for_known_keywords(server, service_tags):
    result = kwcat.categorize(service_tags, llm="m")
    result.assign(["drain unblocking"]).assign(["tree felling"], grow=True)
    result.assign(service_tags[:5], llm="m")
    assert len(server.requests) == 1
    with pytest.raises(kwcat.KwcatError, match="`by` works only with `llm`"):
        result.assign(["x"], by="colour")
    with pytest.raises(kwcat.KwcatError, match="`independent`"):
        result.assign(["x"], llm="m", independent=True)
