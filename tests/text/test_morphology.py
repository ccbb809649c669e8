import pytest

from kwcat.text.morphology import singular, stem


@pytest.mark.parametrize(
    ("word", "expected"),
    [("cookies", "cookie"), ("geese", "goose"), ("glass", "glass"), ("vlogs", "vlog")],
)
def test_singular(word, expected):
    assert singular(word) == expected


@pytest.mark.parametrize("forms", ["hike hikers hiking", "mouse mice", "selfie selfies"])
def test_forms_of_a_word_share_a_stem(forms):
    assert len({stem(form, "en") for form in forms.split()}) == 1
