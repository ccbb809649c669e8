"""Each way to run a model, against sentence-transformers' float vectors."""

import importlib
import json
import os
import shutil

import numpy as np
import onnx
import pytest
from huggingface_hub import snapshot_download
from safetensors.numpy import load_file, save_file

from kwcat import KwcatError
from kwcat.base.options import Options
from kwcat.similarity import encoders
from kwcat.similarity.encoders import ENGLISH_MODEL, MULTILINGUAL_MODEL, embed, model_name
from kwcat.similarity.models import runtime, sentences
from kwcat.similarity.models.runtime import models_folder
from kwcat.similarity.models.sentences import find_sentence_model

# These are the only checks of some graphs, so CI may not skip them for want of torch.
needs = importlib.import_module if os.environ.get("CI") == "true" else pytest.importorskip

TEXTS = [
    *["pear", "Plumber", "tax", "C++", "Bäckerei", "ラーメン屋", "ice cream", "  Nail Salon "],
    "emergency locksmith near me",
    "Organic Unsweetened Vanilla Almond Milk, 64 oz",
    "Why was my card payment declined, and how do I get the fee back?",
    "The harvest came late. " * 30 + "Bond markets fell sharply. " * 100,
]


def ours(model, texts=TEXTS):
    sentences._load.cache_clear()
    return embed(texts, Options(model=model, cache=False))


def reference(folder, prefix=""):
    model = needs("sentence_transformers").SentenceTransformer(str(folder))
    texts = [prefix + text.strip() for text in TEXTS]
    return model.encode(texts, batch_size=1, normalize_embeddings=True)


def cosines(left, right):
    return (left * right).sum(1)


def edit_json(path, **changes):
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


@pytest.fixture
def copy(tmp_path, monkeypatch):
    """A copy of the default model that a test may change, converted into a folder of its own."""
    source = find_sentence_model(ENGLISH_MODEL, None, "cpu").folder
    monkeypatch.setattr("huggingface_hub.constants.HF_ASSETS_CACHE", str(tmp_path / "assets"))
    monkeypatch.setenv("KWCAT_CACHE_DIR", str(tmp_path / "cache"))
    return shutil.copytree(source, tmp_path / "model")


@pytest.mark.parametrize(
    ("name", "prefix"),
    [(ENGLISH_MODEL, ""), (MULTILINGUAL_MODEL, ""), ("intfloat/e5-small-v2", "query: ")],
)
def test_converted_models(name, prefix, monkeypatch):
    model = find_sentence_model(name, None, "cpu")
    assert model.way == "converted"
    monkeypatch.setattr(encoders, "_as_sentence", lambda text, language: text)
    alike = cosines(ours(name), reference(model.folder, prefix))
    assert alike.mean() > 0.999
    assert alike.min() > 0.997


@pytest.mark.parametrize(
    "name", [f"sentence-transformers/{MULTILINGUAL_MODEL}", "intfloat/e5-small-v2"]
)
def test_a_model_is_the_same_under_each_of_its_names(name):
    folder = find_sentence_model(name, None, "cpu").folder
    expected = ours(name.removeprefix("sentence-transformers/"))
    for model in (name, folder, folder.parents[1]):
        assert np.array_equal(ours(model), expected)


def test_a_default_model_is_known_by_its_weights(copy):
    assert model_name(Options(model=copy)) == ENGLISH_MODEL
    tuned = load_file(copy / "model.safetensors")
    tuned["embeddings.LayerNorm.bias"] = tuned["embeddings.LayerNorm.bias"] + 1e-3
    save_file(tuned, copy / "model.safetensors")
    assert model_name(Options(model=copy)) == "model"


@pytest.mark.parametrize("family", ["bert", "roberta", "xlm-roberta", "mpnet"])
def test_each_family_in_floats_as_a_gpu_gets_it_and_in_integers(family, copy, monkeypatch):
    transformers = needs("transformers")
    transformers.set_seed(0)
    sizes = {"hidden_size": 64, "intermediate_size": 96, "num_attention_heads": 4}
    config = transformers.AutoConfig.for_model(
        family, vocab_size=30522, num_hidden_layers=2, initializer_range=0.2, **sizes
    )
    transformers.AutoModel.from_config(config).save_pretrained(copy)
    edit_json(copy / "1_Pooling/config.json", word_embedding_dimension=64)
    expected = reference(copy)
    assert find_sentence_model("copy", copy, "cpu").way == "converted"
    assert cosines(ours(copy), expected).min() > 0.995

    monkeypatch.setitem(runtime.PROVIDERS, "standin", runtime.PROVIDERS["cpu"])
    floats = embed(TEXTS, Options(model=copy, device="standin"))
    np.testing.assert_allclose(floats, expected, atol=5e-4)


def test_processors_whose_signed_sums_overflow_get_the_same_bits(copy, monkeypatch):
    expected = ours(copy)
    monkeypatch.setattr(runtime, "_sums_overflow", lambda: True)
    assert np.array_equal(ours(copy), expected)
    assert list(models_folder().glob("*.uint8.graph"))


def test_pooling_length_lower_case_and_prompt_are_honoured(copy):
    before = embed(TEXTS, Options(model=copy))
    pooling = {"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}
    edit_json(copy / "1_Pooling/config.json", **pooling)
    edit_json(copy / "sentence_bert_config.json", max_seq_length=9, do_lower_case=True)
    edit_json(copy / "tokenizer_config.json", do_lower_case=False)
    normalizer = json.loads((copy / "tokenizer.json").read_text())["normalizer"]
    edit_json(copy / "tokenizer.json", normalizer=normalizer | {"lowercase": False})
    prompts = {"prompts": {"topic": "topic: "}, "default_prompt_name": "topic"}
    edit_json(copy / "config_sentence_transformers.json", **prompts)
    after = embed(TEXTS, Options(model=copy))
    assert cosines(after, before).max() < 0.9
    assert cosines(after, reference(copy)).min() > 0.999


def test_a_folder_saved_by_sentence_transformers(copy, tmp_path):
    library = needs("sentence_transformers")
    library.SentenceTransformer(str(copy)).save(str(tmp_path / "saved"))
    assert np.array_equal(ours(tmp_path / "saved"), ours(copy))


@pytest.mark.parametrize(
    ("graph", "least"), [("model.onnx", 0.997), ("model_quantized.onnx", 0.95)]
)
def test_a_folder_with_its_own_graph(graph, least, tmp_path):
    files = ["config.json", "tokenizer.json", f"onnx/{graph}"]
    source = snapshot_download("Xenova/all-MiniLM-L6-v2", allow_patterns=files)
    (tmp_path / "onnx").mkdir()
    for file in files:
        shutil.copy(f"{source}/{file}", tmp_path / file)
    texts = TEXTS[:-1]
    vectors = ours(tmp_path, texts)
    assert cosines(vectors, ours(None, texts)).min() > least
    for text, vector in zip(texts, vectors, strict=True):
        assert np.array_equal(embed([text], Options(model=tmp_path, cache=False))[0], vector)


def write_graph(folder, outputs, extra_inputs=()):
    """Each output is a token's row in a table of its own, of the given width."""
    make, chance = onnx.helper, np.random.default_rng(0)
    tables = {name: chance.random((30522, width), np.float32) for name, width in outputs.items()}
    graph = make.make_graph(
        [make.make_node("Gather", [f"{name}_table", "input_ids"], [name]) for name in tables],
        "tables",
        [
            make.make_tensor_value_info(name, onnx.TensorProto.INT64, ["texts", "tokens"])
            for name in ("input_ids", *extra_inputs)
        ],
        [make.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None) for name in tables],
        [onnx.numpy_helper.from_array(table, f"{name}_table") for name, table in tables.items()],
    )
    model = make.make_model(graph, opset_imports=[make.make_opsetid("", 18)], ir_version=8)
    onnx.save(model, folder / "model.onnx")


@pytest.mark.parametrize("outputs", [{"logits": 2, "last_hidden_state": 384}, {"output": 384}])
def test_the_embedding_is_found_among_the_outputs(copy, outputs):
    (copy / "model.safetensors").unlink()
    write_graph(copy, outputs)
    assert ours(copy).shape == (len(TEXTS), 384)


@pytest.mark.parametrize(
    ("outputs", "inputs", "message"),
    [
        ({"logits": 384}, [], "gives logits, which is not an embedding"),
        ({"scores": 2}, [], "gives scores, which is not an embedding"),
        ({"last_hidden_state": 384}, ["position_ids"], "needs the input position_ids"),
    ],
)
def test_a_graph_for_another_task_is_refused(copy, outputs, inputs, message):
    (copy / "model.safetensors").unlink()
    write_graph(copy, outputs, inputs)
    with pytest.raises(KwcatError, match=message):
        ours(copy)


def test_a_chat_model_gives_the_mean_of_its_last_layer_over_the_bare_text(copy, tmp_path):
    transformers = needs("transformers")
    transformers.set_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2}
    config = transformers.LlamaConfig(vocab_size=30522, num_hidden_layers=1, **sizes)
    model, folder = transformers.LlamaForCausalLM(config), tmp_path / "chat"
    model.save_pretrained(folder)
    tokenizer = transformers.AutoTokenizer.from_pretrained(copy)
    tokenizer.chat_template = "{% for turn in messages %}user says {{ turn.content }}{% endfor %}"
    tokenizer.save_pretrained(folder)
    write_graph(folder, {"logits": 32}, ["position_ids"])  # As such repositories often hold.

    mean = model.model(tokenizer(TEXTS[8], return_tensors="pt").input_ids)[0][0].mean(0).detach()
    np.testing.assert_allclose(ours(folder)[8], mean / mean.norm(), atol=1e-5)


def test_a_language_model_by_name(monkeypatch):
    transformers = needs("transformers")
    texts = [*TEXTS[:9], ""]
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    vectors = ours("distilgpt2", texts)
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    assert np.array_equal(embed(texts[2::-1], Options(model="distilgpt2")), vectors[2::-1])

    folder = find_sentence_model("distilgpt2", None, "cpu").folder
    tokens = transformers.AutoTokenizer.from_pretrained(folder)(texts[8], return_tensors="pt")
    mean = transformers.AutoModel.from_pretrained(folder)(**tokens)[0][0].mean(0).detach()
    np.testing.assert_allclose(vectors[8], mean / mean.norm(), atol=1e-5)


def test_other_pooling_goes_through_sentence_transformers(copy):
    pooling = {"pooling_mode_max_tokens": True, "pooling_mode_mean_tokens": False}
    edit_json(copy / "1_Pooling/config.json", **pooling)
    expected = reference(copy)
    np.testing.assert_allclose(ours(copy), expected, atol=1e-5)


def test_a_damaged_or_unwritable_conversion_is_made_again(copy):
    expected = ours(copy, ["pear"])
    for path in models_folder().glob("*.graph"):
        content = bytearray(path.read_bytes())
        content[len(content) // 2] ^= 0x40
        path.write_bytes(content)
    assert np.array_equal(ours(copy, ["pear"]), expected)
    shutil.rmtree(models_folder())
    models_folder().write_text("a file in the way")
    assert np.array_equal(ours(copy, ["pear"]), expected)


@pytest.mark.parametrize("file", ["model.safetensors", "tokenizer.json", "config.json"])
@pytest.mark.parametrize("share", [0, 0.5])
def test_a_damaged_model(copy, file, share):
    with (copy / file).open("r+b") as content:
        content.truncate(int((copy / file).stat().st_size * share))
    with pytest.raises(KwcatError, match="Cannot run the model"):
        ours(copy)


def test_code_and_pickles_are_refused(copy):
    (copy / "modules.json").write_text('[{"path": "", "type": "custom.Module"}]')
    with pytest.raises(KwcatError, match="needs its own code"):
        ours(copy)
    (copy / "model.safetensors").rename(copy / "pytorch_model.bin")
    with pytest.raises(KwcatError, match="a pickle can hold code"):
        ours(copy)


def test_a_folder_without_a_model(tmp_path):
    with pytest.raises(KwcatError, match="holds no model"):
        ours(tmp_path)
    (tmp_path / "config.json").write_text("{}")
    with pytest.raises(KwcatError, match="is incomplete"):
        ours(tmp_path)


@pytest.mark.parametrize(
    ("device", "message"),
    [("cuda:99x", "Unknown device"), (0, "Unknown device"), ("abacus", "is not available")],
)
def test_a_device_that_is_not_there(device, message):
    with pytest.raises(KwcatError, match=message):
        embed(["pear"], Options(device=device))
