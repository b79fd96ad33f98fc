"""The embedder and the reranker, run by ONNX Runtime on the CPU."""

import hashlib
import json
import os
import shutil
import sys
import threading
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from subprocess import PIPE, Popen

import numpy as np
import onnxruntime
from django.conf import settings
from django.utils.text import slugify
from django.utils.translation import gettext as _
from filelock import FileLock
from numpy.typing import NDArray

from text.encoding.cores import on_all_cores
from text.encoding.unigram import load_tokenizer

Vector = NDArray[np.float32]

# Raise it when `onnx_export.py` or `mapped_files.py` writes something else.
CONVERSION_FORMAT = 2
# What `onnx_export.py` alone writes. A cache that has it needs no download.
EXPORT_FORMAT = 1
RERANKER_TOKENS = 384
# Text beyond this would be cut off after tokenising anyway.
LONGEST_INPUT = 4000

_loading = threading.Lock()


class SearchModelError(Exception):
    """A search model can't be downloaded or converted."""


class _Encoder:
    """An ONNX model. Inputs run singly: under int8, a batch's neighbours would change results."""

    def __init__(self, name: str, folder: Path) -> None:
        self.name = name
        self._description = json.loads((folder / "model.json").read_text())
        self._tokenizer = load_tokenizer(folder)
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(RERANKER_TOKENS)
        self._most_tokens = min(self._description["max_tokens"], RERANKER_TOKENS)
        options = onnxruntime.SessionOptions()
        # Several inputs are spread over the cores instead: see `on_all_cores`.
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            folder / "model.onnx", options, providers=["CPUExecutionProvider"]
        )
        self._inputs = [node.name for node in self._session.get_inputs()]

    def _run(self, text: str, pair: str | None = None) -> Vector:
        encoding = self._tokenizer.encode(text[:LONGEST_INPUT], pair and pair[:LONGEST_INPUT])
        inputs = {"input_ids": encoding.ids, "token_type_ids": encoding.type_ids}
        feed = {name: np.array([self._truncate(inputs[name])], np.int64) for name in self._inputs}
        return self._session.run(None, feed)[0][0]

    def _truncate(self, tokens: list[int]) -> list[int]:
        """Truncate tokens to the model's limit, keeping the last, which marks the end."""
        return tokens[:-1][: self._most_tokens - 1] + tokens[-1:]


class Embedder(_Encoder):
    def question(self, text: str) -> Vector:
        return self._embed(self._description["query_prefix"] + text)

    def sentence(self, text: str) -> Vector:
        return self._embed(self._description["document_prefix"] + text)

    def sentences(self, texts: Iterable[str]) -> list[Vector]:
        return on_all_cores(self.sentence, texts)

    def knows(self, word: str) -> bool:
        """Whether a word is common enough to be a single token."""
        return len(self._tokenizer.encode(word, add_special_tokens=False).ids) == 1

    def _embed(self, text: str) -> Vector:
        vector = self._run(text)
        return vector / np.linalg.norm(vector)


class Reranker(_Encoder):
    def score(self, question: str, text: str) -> float:
        """Score a text as a logit: above zero, it more likely answers the question than not."""
        return float(self._run(question, text)[0])


def vector_literal(vector: Vector) -> str:
    """Write a vector for pgvector. Nine digits lose nothing of a 32-bit number."""
    return f"[{','.join(map('{:.9g}'.format, vector.tolist()))}]"


def embedder() -> Embedder:
    with _loading:
        return _embedder(settings.PANDU_EMBEDDING_MODEL)


def reranker() -> Reranker:
    with _loading:
        return _reranker(settings.PANDU_RERANKER_MODEL)


def prepare_search_models() -> None:
    """Download and convert both models if that hasn't been done, showing progress."""
    _model_folder("embedder", settings.PANDU_EMBEDDING_MODEL)
    _model_folder("reranker", settings.PANDU_RERANKER_MODEL)


def load_search_models() -> None:
    embedder()
    reranker()


@cache
def _embedder(name: str) -> Embedder:
    return Embedder(name, _model_folder("embedder", name))


@cache
def _reranker(name: str) -> Reranker:
    return Reranker(name, _model_folder("reranker", name))


def _model_folder(kind: str, name: str) -> Path:
    folder = _cache_path(kind, name, CONVERSION_FORMAT)
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if not folder.exists():
                _convert(kind, name, folder)
    return folder


def _cache_path(kind: str, name: str, version: int) -> Path:
    digest = hashlib.sha256(f"{version} {kind} {name}".encode()).hexdigest()[:8]
    return settings.PANDU_CACHE / "models" / f"{slugify(Path(name).name)}-{digest}"


def _convert(kind: str, name: str, folder: Path) -> None:
    draft = folder.with_suffix(".part")
    shutil.rmtree(draft, ignore_errors=True)
    try:
        if (exported := _cache_path(kind, name, EXPORT_FORMAT)).exists():
            shutil.copytree(exported, draft)
        else:
            message = _("Downloading and converting %(name)s, once…")
            print(message % {"name": name}, file=sys.stderr)
            draft.mkdir()
            _run_step(name, "onnx_export", str(draft), kind, name)
        _run_step(name, "mapped_files", str(draft))
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _run_step(name: str, module: str, *arguments: str) -> None:
    """Run a step of the conversion in a process of its own, which gives its memory back."""
    command = [sys.executable, "-P", "-m", "text.encoding.conversion_step", module, *arguments]
    paths = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]
    # Without TQDM_POSITION, the hub draws no progress bar when standard error isn't a terminal.
    environment = {"TQDM_POSITION": "-1", **os.environ}
    environment["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    # The child ends when its standard input closes, so it can't outlive even a `kill -9`.
    with Popen(command, stdin=PIPE, stdout=PIPE, text=True, env=environment) as child:
        assert child.stdout is not None
        cause = child.stdout.read().strip()
        child.wait()
    if child.returncode:
        raise SearchModelError(
            _("The search model %(name)s could not be prepared: %(cause)s")
            % {"name": name, "cause": cause or f"exit {child.returncode}"}
        )
