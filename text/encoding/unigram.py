"""A Unigram (SentencePiece) tokenizer whose vocabulary is mapped from disk.

`tokenizers` takes 250 MB in each process for a multilingual vocabulary. Here it does every step
but the one that needs the vocabulary: cutting a word into pieces. The ids are the same.
"""

import json
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from marisa_trie import Trie
from tokenizers import Token, Tokenizer
from tokenizers.pre_tokenizers import PreTokenizer, Sequence

PIECES, DESCRIPTION = "pieces.marisa", "pieces.json"
IDS, SCORES = "piece-ids.npy", "piece-scores.npy"
# SentencePiece scores an unknown character this far below the rarest piece.
UNKNOWN_PENALTY = 10.0
CACHED_WORDS, LONGEST_CACHED_WORD = 10_000, 24


def split_off_vocabulary(folder: Path) -> None:
    """Move a Unigram vocabulary out of `tokenizer.json`. Any other kind is left as it is."""
    file = folder / "tokenizer.json"
    # Through the library, whose reading of a score can differ from Python's in the last bit.
    definition = json.loads(Tokenizer.from_file(str(file)).to_str())
    model = definition["model"]
    if model["type"] != "Unigram" or model["byte_fallback"] or model["unk_id"] is None:
        return
    vocabulary = model["vocab"]
    ids = {piece: number for number, (piece, _) in enumerate(vocabulary)}
    pieces = Trie(ids)
    in_trie_order = [ids[pieces.restore_key(key)] for key in range(len(pieces))]
    pieces.save(str(folder / PIECES))
    np.save(folder / IDS, np.array(in_trie_order, np.int32))
    np.save(folder / SCORES, np.array([score for _, score in vocabulary], np.float64))
    description = {
        "unknown_id": model["unk_id"],
        "unknown_score": min(score for _, score in vocabulary) - UNKNOWN_PENALTY,
        "longest": max(map(len, ids)),
    }
    (folder / DESCRIPTION).write_text(json.dumps(description))
    unknown = vocabulary[model["unk_id"]][0]
    special = {token["content"]: token["id"] for token in definition["added_tokens"]}
    special[unknown] = model["unk_id"]
    definition["model"] = {"type": "WordLevel", "vocab": special, "unk_token": unknown}
    file.write_text(json.dumps(definition))


def load_tokenizer(folder: Path) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    if (folder / PIECES).exists():
        steps = [tokenizer.pre_tokenizer, PreTokenizer.custom(_Segmenter(folder))]
        tokenizer.pre_tokenizer = Sequence([step for step in steps if step is not None])
    return tokenizer


class _Segmenter:
    """The last pre-tokenizer. It gives each word its tokens, so the model is asked for none."""

    def __init__(self, folder: Path) -> None:
        self._pieces = Trie().mmap(str(folder / PIECES))
        self._ids = np.load(folder / IDS, mmap_mode="r").data
        self._scores = np.load(folder / SCORES, mmap_mode="r").data
        description = json.loads((folder / DESCRIPTION).read_text())
        self._unknown_id = description["unknown_id"]
        self._unknown_score = description["unknown_score"]
        self._longest = description["longest"]
        self._cached = lru_cache(CACHED_WORDS)(self._segment)

    def pre_tokenize(self, words: Any) -> None:
        words.tokenize(self._tokens)

    def _tokens(self, word: str) -> list[Token]:
        return (self._cached if len(word) <= LONGEST_CACHED_WORD else self._segment)(word)

    def _segment(self, word: str) -> list[Token]:
        """Find the likeliest pieces, by Viterbi. Only the tokens' ids are filled in."""
        # For each position, the best path that ends there: its score, last start and last id.
        best = {0: (0.0, 0, 0)}
        for start in range(len(word)):
            so_far = best[start][0]
            for length, piece_id, score in self._pieces_at(word[start : start + self._longest]):
                end, total = start + length, so_far + score
                if end not in best or total > best[end][0]:
                    best[end] = total, start, piece_id
        ids: list[int] = []
        end = len(word)
        while end:
            _, end, piece_id = best[end]
            # A run of unknown characters is one token.
            if not (ids and piece_id == ids[-1] == self._unknown_id):
                ids.append(piece_id)
        return [Token(piece_id, "", (0, 0)) for piece_id in reversed(ids)]

    def _pieces_at(self, text: str) -> list[tuple[int, int, float]]:
        """The length, id and score of each piece that the text starts with, shortest first."""
        found = [
            (len(piece), piece_id := self._ids[key], self._scores[piece_id])
            for piece, key in self._pieces.iter_prefixes_with_ids(text)
        ]
        if not found or found[0][0] > 1:
            found.insert(0, (1, self._unknown_id, self._unknown_score))
        return found
