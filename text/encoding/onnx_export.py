"""Convert a sentence-transformers model to int8 ONNX. A step of `conversion_step.py`.

PyTorch takes a gigabyte and many seconds to load, so no long-lived process imports this module.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.quantization.quant_utils import quantize_nparray
from sentence_transformers import CrossEncoder, SentenceTransformer

ROWS_AT_ONCE = 4096


class _Embedder(torch.nn.Module):
    """The whole pipeline, pooling included, so that any sentence-transformers model converts."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, input_ids: Any, token_type_ids: Any) -> Any:
        features = {"input_ids": input_ids, "attention_mask": torch.ones_like(input_ids)}
        return self.model(features)["sentence_embedding"]


class _Reranker(torch.nn.Module):
    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model.model
        self.typed = "token_type_ids" in model.tokenizer.model_input_names

    def forward(self, input_ids: Any, token_type_ids: Any) -> Any:
        types = {"token_type_ids": token_type_ids} if self.typed else {}
        return self.model(input_ids=input_ids, **types).logits


def run(folder: Path, kind: str, name: str) -> None:
    options = {"device": "cpu", "model_kwargs": {"attn_implementation": "eager"}}
    if kind == "embedder":
        model = SentenceTransformer(name, **options)
        graph: torch.nn.Module = _Embedder(model)
    else:
        model = CrossEncoder(name, **options)
        graph = _Reranker(model)
    ids = model.tokenizer("Contoh kalimat.", "An example.", return_tensors="pt")["input_ids"]
    table, stand_in = _set_table_aside(model.transformers_model.get_input_embeddings())
    names = ["input_ids", "token_type_ids"]
    exact = folder / "exact.onnx"
    torch.onnx.export(
        graph.eval(),
        (ids % len(stand_in), torch.zeros_like(ids)),
        str(exact),
        input_names=names,
        dynamic_axes={name: {1: "tokens"} for name in names},
        opset_version=17,
        dynamo=False,
    )
    # Seven-bit weights, because processors without VNNI overflow on eight.
    quantize_dynamic(
        exact,
        folder / "model.onnx",
        weight_type=QuantType.QInt8,
        per_channel=True,
        reduce_range=True,
    )
    _put_table_back(folder / "model.onnx", _name_in(exact, stand_in), table)
    exact.unlink()
    model.tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"))
    prompts = getattr(model, "prompts", None) or {}
    description = {
        "max_tokens": min(model.max_seq_length or 512, 512),
        "query_prefix": prompts.get("query") or "",
        "document_prefix": prompts.get("document") or prompts.get("passage") or "",
    }
    (folder / "model.json").write_text(json.dumps(description))


def _set_table_aside(embeddings: Any) -> tuple[np.ndarray, np.ndarray]:
    """Swap the table of word vectors for two rows of the same range, and return both.

    The table is most of a multilingual model, and exporting and quantising copy it many times.
    """
    table = embeddings.weight.detach().numpy()
    stand_in = np.array([table.min(axis=0), table.max(axis=0)])
    embeddings.weight = torch.nn.Parameter(torch.from_numpy(stand_in))
    embeddings.padding_idx = None  # it matters only in training
    return table, stand_in


def _name_in(file: Path, values: np.ndarray) -> str:
    tensors = onnx.load(file).graph.initializer
    return next(tensor.name for tensor in tensors if tensor.raw_data == values.tobytes())


def _put_table_back(file: Path, name: str, table: np.ndarray) -> None:
    """Quantise the table, a few rows at a time, with the scale that its stand-in was given."""
    model = onnx.load(file)
    tensors = {tensor.name: tensor for tensor in model.graph.initializer}
    scale, zero = (numpy_helper.to_array(tensors[name + end]) for end in ("_scale", "_zero_point"))
    target = tensors[f"{name}_quantized"]
    target.dims[0] = len(table)
    target.raw_data = b"".join(
        quantize_nparray(target.data_type, table[row : row + ROWS_AT_ONCE], scale, zero).tobytes()
        for row in range(0, len(table), ROWS_AT_ONCE)
    )
    onnx.save(model, file)
