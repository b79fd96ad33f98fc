"""Lay an exported model out so that it is mapped from disk. A step of `conversion_step.py`.

Processes then share one copy, and the rows of words that nobody uses need never be read.
"""

from pathlib import Path

import onnx
from onnx.external_data_helper import set_external_data

from text.encoding.unigram import split_off_vocabulary

WEIGHTS = "weights.bin"
# Smaller tensors stay in the graph, and the others start at a multiple of this.
PAGE_BYTES = 4096


def run(folder: Path) -> None:
    split_off_vocabulary(folder)
    model = onnx.load(folder / "model.onnx")
    with (folder / WEIGHTS).open("wb") as file:
        for tensor in model.graph.initializer:
            if len(data := tensor.raw_data) >= PAGE_BYTES:
                file.write(bytes(-file.tell() % PAGE_BYTES))
                set_external_data(tensor, WEIGHTS, file.tell(), len(data))
                file.write(data)
                tensor.ClearField("raw_data")
    onnx.save(model, folder / "model.onnx")
