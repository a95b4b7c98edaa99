"""Encodes each line of a text file with all-MiniLM-L6-v2.

Usage: encode.py LINES.txt VECTORS.f32
Needs numpy, onnxruntime, tokenizers 0.22 and huggingface_hub. Writes 384
little-endian floats a line, scaled to unit length.
"""
import sys

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

MODEL = "Xenova/all-MiniLM-L6-v2"
DIMENSIONS = 384
BATCH = 48
MAX_PIECES = 64


def encode(lines: list[str]) -> np.ndarray:
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_PIECES)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model_quantized.onnx"), options)
    pieces = [tokenizer.encode(line).ids for line in lines]
    # Lines of one length share a batch, so that nothing is padded.
    by_length: dict[int, list[int]] = {}
    for number, ids in enumerate(pieces):
        by_length.setdefault(len(ids), []).append(number)
    vectors = np.zeros((len(lines), DIMENSIONS), "<f4")
    for numbers in by_length.values():
        for start in range(0, len(numbers), BATCH):
            batch = numbers[start : start + BATCH]
            ids = np.array([pieces[number] for number in batch], np.int64)
            inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            vectors[batch] = session.run(None, inputs)[0].mean(axis=1)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


if __name__ == "__main__":
    with open(sys.argv[1], encoding="utf-8", newline="\n") as file:
        encode([line.rstrip("\n") for line in file]).tofile(sys.argv[2])
