"""Convert a sentence-transformers model to int8 ONNX. A step of `conversion_step.py`.

PyTorch takes a gigabyte and many seconds to load, so no long-lived process imports this module.
"""

import json
from pathlib import Path
from typing import Any

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from sentence_transformers import CrossEncoder, SentenceTransformer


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
    names = ["input_ids", "token_type_ids"]
    exact = folder / "exact.onnx"
    torch.onnx.export(
        graph.eval(),
        (ids, torch.zeros_like(ids)),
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
    exact.unlink()
    model.tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"))
    prompts = getattr(model, "prompts", None) or {}
    description = {
        "max_tokens": min(model.max_seq_length or 512, 512),
        "query_prefix": prompts.get("query") or "",
        "document_prefix": prompts.get("document") or prompts.get("passage") or "",
    }
    (folder / "model.json").write_text(json.dumps(description))
