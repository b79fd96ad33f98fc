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
from tokenizers import Tokenizer

from text.encoding.cores import on_all_cores

Vector = NDArray[np.float32]

# Raise it when `onnx_export.py` writes something else.
CONVERSION_FORMAT = 1
RERANKER_TOKENS = 384
# Text beyond this would be cut off after tokenising anyway.
LONGEST_INPUT = 4000

_loading = threading.Lock()
_tokenizers: dict[bytes, Tokenizer] = {}


class SearchModelError(Exception):
    """A search model can't be downloaded or converted."""


class _Encoder:
    """An ONNX model. Inputs run singly: under int8, a batch's neighbours would change results."""

    def __init__(self, name: str, folder: Path) -> None:
        self.name = name
        self._description = json.loads((folder / "model.json").read_text())
        self._tokenizer = _tokenizer((folder / "tokenizer.json").read_bytes())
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


def _tokenizer(definition: bytes) -> Tokenizer:
    """Load a tokenizer once. The default models share one, which is larger than their weights."""
    key = hashlib.sha256(definition).digest()
    if key not in _tokenizers:
        tokenizer = _tokenizers[key] = Tokenizer.from_buffer(definition)
        tokenizer.no_padding()
        tokenizer.enable_truncation(RERANKER_TOKENS)
    return _tokenizers[key]


def _model_folder(kind: str, name: str) -> Path:
    digest = hashlib.sha256(f"{CONVERSION_FORMAT} {kind} {name}".encode()).hexdigest()[:8]
    folder = settings.PANDU_CACHE / "models" / f"{slugify(Path(name).name)}-{digest}"
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if not folder.exists():
                _convert(kind, name, folder)
    return folder


def _convert(kind: str, name: str, folder: Path) -> None:
    print(_("Downloading and converting %(name)s, once…") % {"name": name}, file=sys.stderr)
    draft = folder.with_suffix(".part")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    program = Path(__file__).with_name("onnx_export.py")
    command = [sys.executable, "-P", str(program), kind, name, str(draft)]
    # Without this, the hub draws no progress bar when standard error isn't a terminal.
    environment = {"TQDM_POSITION": "-1", **os.environ}
    # The child ends when its standard input closes, so it can't outlive even a `kill -9`.
    with Popen(command, stdin=PIPE, stdout=PIPE, text=True, env=environment) as child:
        assert child.stdout is not None
        cause = child.stdout.read().strip()
        child.wait()
    if child.returncode:
        shutil.rmtree(draft)
        raise SearchModelError(
            _("The search model %(name)s could not be prepared: %(cause)s")
            % {"name": name, "cause": cause or f"exit {child.returncode}"}
        )
    draft.rename(folder)
