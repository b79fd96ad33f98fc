import json

import numpy as np
import onnx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from onnx import TensorProto, helper, numpy_helper
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

from text.encoding.encoders import EXPORT_FORMAT, SearchModelError, _cache_path, embedder
from text.encoding.unigram import PIECES, load_tokenizer, split_off_vocabulary

# "x" is known only within a longer piece, and "aaa" can be cut in two equally good ways.
SCORES = {"▁": -2.1, "a": -3.3, "aa": -3.7, "▁a": -4.9, "b": -3.1, "ab": -6.4, "xb": -9.0, "é": -5}
VOCABULARY = [("<s>", 0.0), ("</s>", 0.0), ("<unk>", 0.0), *SCORES.items()]
PARTS = [*"aabx ▁é\0\n😀中", "e\u0301", "<s>", "<unk>", "＜unk＞", "<new>", "a" * 30]
TEXTS = st.lists(st.sampled_from(PARTS)).map("".join)


def unigram(**options):
    tokenizer = Tokenizer(models.Unigram(VOCABULARY, unk_id=2, **options))
    tokenizer.normalizer = normalizers.NFKC()
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.add_special_tokens(["<s>", "</s>", "<new>"])
    tokenizer.post_processor = processors.TemplateProcessing(
        "<s> $A </s>", "<s> $A </s> $B:1 </s>:1", [("<s>", 0), ("</s>", 1)]
    )
    return tokenizer


@pytest.mark.parametrize(
    ("original", "is_mapped"),
    [
        (unigram(), True),
        (unigram(byte_fallback=True), False),
        (Tokenizer(models.WordPiece({"[UNK]": 0, "a": 1, "##a": 2, "##b": 3})), False),
    ],
)
def test_converted_tokenizer_gives_the_same_ids(tmp_path, original, is_mapped):
    original.save(str(tmp_path / "tokenizer.json"))
    split_off_vocabulary(tmp_path)
    converted = load_tokenizer(tmp_path)
    assert (tmp_path / PIECES).exists() == is_mapped
    for tokenizer in (original, converted):
        tokenizer.enable_truncation(40)

    @given(TEXTS, st.none() | TEXTS)
    @settings(max_examples=300 if is_mapped else 20)
    def compare(text, pair):
        expected, found = original.encode(text, pair), converted.encode(text, pair)
        assert (found.ids, found.type_ids) == (expected.ids, expected.type_ids)

    compare()


def test_model_that_an_earlier_release_converted_needs_no_download(tmp_path, settings):
    settings.PANDU_CACHE, settings.PANDU_EMBEDDING_MODEL = tmp_path, str(tmp_path / "gone")
    exported = _cache_path("embedder", settings.PANDU_EMBEDDING_MODEL, EXPORT_FORMAT)
    exported.mkdir(parents=True)
    unigram().save(str(exported / "tokenizer.json"))
    (exported / "model.json").write_text(json.dumps({"max_tokens": 9, "query_prefix": ""}))

    (exported / "model.onnx").write_bytes(b"damaged")
    with pytest.raises(SearchModelError):
        embedder()
    assert [path for path in exported.parent.iterdir() if path.is_dir()] == [exported]

    table = np.random.default_rng(0).random((len(VOCABULARY) + 1, 384), np.float32)
    onnx.save(mean_of_rows(table), exported / "model.onnx")
    before = {file: file.read_bytes() for file in exported.iterdir()}
    expected = table[unigram().encode("ab aa").ids].mean(axis=0)
    assert embedder().question("ab aa") == pytest.approx(expected / np.linalg.norm(expected), 1e-5)
    [weights] = exported.parent.glob("*/weights.bin")
    assert weights.read_bytes() == table.tobytes()
    assert {file: file.read_bytes() for file in exported.iterdir()} == before


def mean_of_rows(table):
    graph = helper.make_graph(
        [
            helper.make_node("Gather", ["table", "input_ids"], ["rows"]),
            helper.make_node("ReduceMean", ["rows"], ["mean"], axes=[1], keepdims=0),
        ],
        "mean",
        [helper.make_tensor_value_info("input_ids", TensorProto.INT64, [1, "tokens"])],
        [helper.make_tensor_value_info("mean", TensorProto.FLOAT, [1, table.shape[1]])],
        [numpy_helper.from_array(table, "table")],
    )
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
