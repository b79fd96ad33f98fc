"""Convert a sentence-transformers model to int8 ONNX. Run as a program, once per model.

PyTorch takes a gigabyte and many seconds to load, so no long-lived process imports this module.
"""

import json
import logging
import os
import signal
import sys
import threading
import warnings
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


def convert(kind: str, name: str, folder: Path) -> None:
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


def _exit_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C needs no traceback
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    warnings.simplefilter("ignore")
    logging.disable(logging.WARNING)
    try:
        convert(sys.argv[1], sys.argv[2], Path(sys.argv[3]))
    except (OSError, ValueError) as error:
        # Standard output carries the cause to the caller; standard error shows the download.
        print(str(error).strip().splitlines()[0])
        sys.exit(1)
