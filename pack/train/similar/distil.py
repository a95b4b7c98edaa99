"""Distils a table of word similarity from a sentence encoder.

Usage: distil.py SENTENCES.jsonl TABLE.bin
Needs scipy, and what encode.py needs. The table's format is in pack/internal/similar.

Each word starts from the encoder's vector for the word alone. The vectors are
then fitted so that their sum over a sentence points where the encoder puts that
sentence. A word thus takes the sense that it has in manuals, and the length of
its vector shows how much it says about a sentence's topic.
"""
import json
import struct
import sys
import zlib
from collections import Counter, defaultdict

import numpy as np
from scipy import sparse

from encode import encode

SENTENCES_PER_SOURCE = 16_000
MIN_COUNT = 4
# How many sentences' worth of evidence the word alone counts for.
PRIOR = 0.15
NEIGHBOURS = 24
# The cosine that counts as no similarity, and the least that is kept.
FLOOR, LEAST = 0.2, 0.36
THESAURUS = -1
# A few of the encoder's dimensions are always zero.
TINY = 1e-20


def vocabulary(lines: list[dict]) -> tuple[list[str], list[str], np.ndarray]:
    """Returns the keys in order, each one's usual spelling, and its count."""
    spellings: dict[str, Counter] = defaultdict(Counter)
    sources: dict[str, set] = defaultdict(set)
    for line in lines:
        for key, word in zip(line["keys"], line["words"]):
            if key.isascii() and key.replace(" ", "").isalnum() and key[0].isalpha() and 1 < len(key) <= 24:
                spellings[key][word] += 1
                sources[key].add(line["source"])
    # A word that only one manual uses is of no use to another, unless it is common there.
    keys = sorted(
        key for key, seen in spellings.items()
        if THESAURUS in sources[key] or seen.total() >= (MIN_COUNT if len(sources[key]) > 1 else 5 * MIN_COUNT)
    )
    return keys, [spellings[key].most_common(1)[0][0] for key in keys], np.array([spellings[key].total() for key in keys])


def sample(lines: list[dict]) -> list[dict]:
    by_source = defaultdict(list)
    for line in lines:
        if line["source"] != THESAURUS and 2 <= len(line["keys"]) <= 20:
            by_source[line["source"]].append(line)
    shuffled = (sorted(own, key=lambda line: zlib.crc32(line["text"].encode())) for own in by_source.values())
    return [line for own in shuffled for line in own[:SENTENCES_PER_SOURCE]]


def bags(lines: list[dict], keys: list[str]) -> sparse.csr_matrix:
    """A row for each sentence, with its distinct words, scaled to unit length."""
    numbers = {key: number for number, key in enumerate(keys)}
    rows, columns, values = [], [], []
    for row, line in enumerate(lines):
        distinct = set(line["keys"])
        for key in sorted(distinct & numbers.keys()):
            rows.append(row)
            columns.append(numbers[key])
            values.append(len(distinct) ** -0.5)
    return sparse.csr_matrix((values, (rows, columns)), (len(lines), len(keys)), np.float32)


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def fit(words: np.ndarray, bag: sparse.csr_matrix, sentences: np.ndarray) -> np.ndarray:
    """Ridge regression towards the words' own vectors, by conjugate gradients."""
    start, target = 0.7 * unit(words - words.mean(axis=0)), sentences - sentences.mean(axis=0)
    transposed = bag.T.tocsr()
    diagonal = np.asarray(bag.power(2).sum(axis=0)).T + PRIOR
    vectors, residual = start.copy(), transposed @ (target - bag @ start)
    direction = residual / diagonal
    energy = (residual * direction).sum(axis=0)
    for _ in range(8):
        moved = transposed @ (bag @ direction) + PRIOR * direction
        step = energy / ((direction * moved).sum(axis=0) + TINY)
        vectors += step * direction
        residual -= step * moved
        previous, energy = energy, (residual * residual / diagonal).sum(axis=0)
        direction = residual / diagonal + energy / (previous + TINY) * direction
    return vectors


def table(keys: list[str], counts: np.ndarray, vectors: np.ndarray, words: np.ndarray) -> bytes:
    lengths = np.linalg.norm(vectors, axis=1)
    importance = np.clip(np.round(16 * lengths / np.median(lengths[counts >= 50])), 1, 40).astype(int)
    directions = unit(unit(vectors) + unit(words - words.mean(axis=0)) * ALONE)
    # Only a word that manuals use can be found on a site.
    targets = np.flatnonzero(counts >= 2 * MIN_COUNT)
    data = bytearray(struct.pack("<I", len(keys)))
    for first in range(0, len(keys), 1000):
        for number, cosines in enumerate(directions[first : first + 1000] @ directions[targets].T, first):
            close = np.flatnonzero((cosines >= LEAST) & (targets != number))
            close = close[np.argsort(-cosines[close], kind="stable")[:NEIGHBOURS]]
            data += bytes([len(keys[number]), *keys[number].encode(), importance[number], len(close)])
            for other in close:
                data += struct.pack("<HB", targets[other], min(240, round(255 * (cosines[other] - FLOOR) / (0.9 - FLOOR))))
    return bytes(data)


# How much of the word's own vector is mixed back in, to steady its neighbours.
ALONE = 0.5


def main(source: str, output: str) -> None:
    with open(source, encoding="utf-8") as file:
        lines = [json.loads(line) for line in file]
    keys, spellings, counts = vocabulary(lines)
    sentences, words = sample(lines), encode(spellings)
    vectors = fit(words, bags(sentences, keys), encode([line["text"] for line in sentences]))
    with open(output, "wb") as file:
        file.write(table(keys, counts, vectors, words))


if __name__ == "__main__":
    main(*sys.argv[1:])
