import random

from tokenizers import Tokenizer

from kwcat.similarity.models.layout import MULTILINGUAL_MODEL
from kwcat.similarity.models.pieces import build_table, load_table
from kwcat.similarity.models.sentences import find_sentence_model


def test_tokens_are_those_of_the_whole_tokenizer():
    path = find_sentence_model(MULTILINGUAL_MODEL, None, "cpu").folder / "tokenizer.json"
    whole, tokenize = Tokenizer.from_file(str(path)), load_table(build_table(path), 20)
    whole.no_padding()
    whole.enable_truncation(20)
    draw, pieces = random.Random(0), sorted(whole.get_vocab())
    texts = ["", "a", "Schlüsseldienst", "ﾊﾞｯｸﾞ ①", "x<s>yz <mask>", "𓀀 ▁b\tc", "Straße " * 30]
    texts += ["".join(draw.sample(pieces, 4)).replace("▁", " ") for _ in range(2_000)]
    expected = [encoding.ids for encoding in whole.encode_batch(texts)]
    assert tokenize(texts) == expected
    assert [tokenize([text])[0] for text in texts[:20]] == expected[:20]
