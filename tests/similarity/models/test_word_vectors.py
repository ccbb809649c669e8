import gzip

import numpy as np
import pytest

from kwcat import KwcatError
from kwcat.base.arrays import unit
from kwcat.base.options import Options
from kwcat.similarity.encoders import coverage_notes, embed

GLOVE = "ice 1 0 0\ncream 0 1 0\nc++ 0 0 2\nnew_york 3 4 0\ncafé 0 3 4\nApple 1 1 1\napple 1 2 2\n"


def options_for(folder, content):
    path = folder / "vectors.txt"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return Options(model=path)


@pytest.mark.parametrize(
    "content", [GLOVE, "7 3\n" + GLOVE.replace("\n", " \n"), "\ufeff" + GLOVE.replace("\n", "\r\n")]
)
def test_a_text_is_the_mean_of_its_known_words(tmp_path, content):
    expected = {
        "Ice Cream": [1, 1, 0],
        "ice-cream, please": [1, 1, 0],
        "C++ ice": [1, 0, 2],
        "New York": [3, 4, 0],
        "café": [0, 3, 4],
        "Apple": [1, 1, 1],
        "APPLE": [1, 2, 2],
    }
    vectors = embed(list(expected), options_for(tmp_path, content))
    np.testing.assert_allclose(vectors, unit(np.array(list(expected.values()), float)), atol=1e-6)


def test_unknown_texts_are_unlike_each_other_and_reported(tmp_path):
    options = options_for(tmp_path, "ice" + " 1" * 300)
    kebab, haircut = embed(["kebab", "haircut"], options)
    assert abs(kebab @ haircut) < 0.2
    assert np.array_equal(embed(["haircut"], options)[0], haircut)

    assert coverage_notes(["ice"], options) == coverage_notes(["kebab"], Options()) == ()
    (note,) = coverage_notes(["ice", "kebab"], options)
    assert note.startswith("vectors.txt has no word of 1 of the 2 keywords, such as 'kebab'")
    with pytest.raises(KwcatError, match="2 of the 3 keywords"):
        coverage_notes(["ice", "kebab", "haircut"], options)


@pytest.mark.parametrize(
    "content",
    [
        "",
        "ice\n",
        "ice cream van\n",
        "a 1 2\nice 1\n",
        "ice 1 nan",
        gzip.compress(b"ice 1", mtime=0),
    ],
)
def test_other_files_are_refused(tmp_path, content):
    with pytest.raises(KwcatError, match="not a word-vector text file"):
        embed(["ice"], options_for(tmp_path, content))
