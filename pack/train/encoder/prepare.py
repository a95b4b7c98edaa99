"""Gathers all that training needs into a small folder: the texts, the chosen word pieces and the base model.

python3 prepare.py EXPORT WORK
"""

import argparse
import json
import lzma
import math
import random
import re
from collections import Counter
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer

from corpus import UNSEEN

BASE = "ibm-granite/granite-embedding-30m-english"
PIECES = 20_000
CHUNK = re.compile(r" ?[a-z]+| ?[0-9]+| ?[^\sa-z0-9]+")
SPACE = "Ġ"


def read_lines(path: Path) -> list[dict[str, Any]]:
    with path.open() as file:
        return [json.loads(line) for line in file]


def shorten(passage: dict[str, Any], chance: random.Random) -> dict[str, Any]:
    """Keeps what the encoder can read of a passage, and the spans of a few sentences that will pose as questions."""
    text = passage["text"][:900]
    spans = [(text.find(s), len(s)) for s in passage["sentences"] or [] if 4 <= s.count(" ") <= 40 and s in text]
    return {
        "title": passage["title"],
        "headings": (passage["headings"] or [])[-2:],
        "label": passage["label"],
        "text": text,
        "spans": chance.sample(spans, min(len(spans), 3)),
    }


def byte_names() -> list[str]:
    """Returns the character by which the base model's vocabulary writes each byte."""
    hidden = [b for b in range(256) if b <= 32 or 127 <= b <= 160 or b == 173]
    return [chr(256 + hidden.index(b)) if b in hidden else chr(b) for b in range(256)]


def choose_pieces(path: str, texts: list[str]) -> list[tuple[bytes, int]]:
    """Returns the lower-case pieces that most manuals use or that merge early, with their rows in the base model."""
    tokenizer, model = Tokenizer.from_file(path), json.loads(Path(path).read_text())["model"]
    parents = {merge.replace(" ", ""): merge.split(" ") for merge in model["merges"]}
    rank = {piece: i for i, piece in enumerate(parents)}
    manuals: Counter[str] = Counter()
    for text in texts:
        chunks = list(set(CHUNK.findall(text.lower())))
        manuals.update({piece for cut in tokenizer.encode_batch(chunks, add_special_tokens=False) for piece in cut.tokens})
    plain = [piece for piece in parents if re.fullmatch(SPACE + r"?([a-z]+|[0-9]{1,3}|[!-/:-@\[-`{-~]{1,4})", piece)]
    chosen: set[str] = set()

    def choose(piece: str) -> None:
        if piece in parents and piece not in chosen:
            chosen.add(piece)
            for parent in parents[piece]:
                choose(parent)

    for piece in sorted(plain, key=lambda p: math.log(rank[p] + 100) - math.log(manuals[p] + 1)):
        if len(chosen) < PIECES - 257:
            choose(piece)
    rows = model["vocab"]
    marks = [(mark.encode(), rows[mark]) for mark in ("<s>", "</s>")]
    singles = [(bytes([b]), rows[name]) for b, name in enumerate(byte_names()) if b != ord("\n")]
    return marks + singles + [(p.replace(SPACE, " ").encode(), rows[p]) for p in sorted(chosen, key=rank.__getitem__)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("export", type=Path, help="what pack/train/export wrote")
    parser.add_argument("work", type=Path)
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    chance, manuals = random.Random(1), {}
    for path in sorted(args.export.glob("*.passages.jsonl")):
        name = path.name.removesuffix(".passages.jsonl")
        if name != "aws":
            passages = [shorten(passage, chance) for passage in read_lines(path)]
            manuals[name] = {"passages": passages, "questions": read_lines(args.export / f"{name}.questions.jsonl")}
    (args.work / "manuals.json.xz").write_bytes(lzma.compress(json.dumps(manuals).encode(), preset=1))

    texts = [" ".join(p["text"] for p in manual["passages"]) for name, manual in manuals.items() if name not in UNSEEN]
    pieces = choose_pieces(hf_hub_download(BASE, "tokenizer.json"), texts)
    (args.work / "pieces.txt").write_bytes(b"\n".join(piece for piece, _ in pieces))
    weights = load_file(hf_hub_download(BASE, "model.safetensors"))
    embeddings = weights.pop("embeddings.word_embeddings.weight")[[row for _, row in pieces]].float()
    weights["scales"] = embeddings.abs().amax(1, keepdim=True) / 127
    weights["codes"] = (embeddings / weights["scales"]).round().to(torch.int8)
    torch.save(weights, args.work / "base.pt")


if __name__ == "__main__":
    main()
