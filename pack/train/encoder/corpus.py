"""Cuts a prepared folder's texts into pieces and keys, and holds them as tensors.

python3 corpus.py WORK TOKENS
"""

import argparse
import io
import json
import lzma
import math
import random
import re
import subprocess
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, fields
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from network import DEVICE, MAX_PIECES

# Nothing is learnt from these manuals, not even which words exist.
UNSEEN = ("poetry", "prettier", "material", "aws", "emanual-s10")
GENERAL_WORDS = 13_000
MAX_GOLD, MAX_RANKED = 8, 30

Lines = list[dict[str, Any]]


@dataclass
class Texts:
    """Rows padded with -1. Keys under GENERAL_WORDS are general, and the rest are numbered by each manual."""

    pieces: Tensor
    lengths: Tensor
    keys: Tensor
    summed: Tensor

    def sample(self, about: int) -> "Texts":
        return Texts(*(getattr(self, field.name)[:: 1 + len(self.lengths) // about] for field in fields(self)))

    def place(self) -> None:
        self.pieces, self.keys, self.summed = self.pieces.to(DEVICE), self.keys.to(DEVICE), self.summed.to(DEVICE)


@dataclass
class Manual:
    name: str
    fold: int
    passages: Texts
    # Headings and sentences that pose as questions, and the passage that each is from.
    drills: Texts
    sources: Tensor
    questions: Texts
    sets: list[str]
    is_dev: Tensor
    gold: Tensor
    # What the engine finds by words, and the logarithms of its confidences.
    ranked: Tensor
    word_scores: Tensor


@dataclass
class Corpus:
    manuals: list[Manual]
    keys: list[str]
    words: Texts  # a spelling of each key
    rarities: Tensor


def load(work: Path) -> Corpus:
    saved = torch.load(work / "corpus.pt")
    manuals = [Manual(**m | {name: Texts(**m[name]) for name in ("passages", "drills", "questions")}) for m in saved["manuals"]]
    corpus = Corpus(manuals, saved["keys"], Texts(**saved["words"]), saved["rarities"].to(DEVICE))
    for texts in [corpus.words] + [texts for m in manuals for texts in (m.passages, m.drills, m.questions)]:
        texts.place()
    return corpus


def plain(value: Any) -> Any:
    return {f.name: plain(getattr(value, f.name)) for f in fields(value)} if isinstance(value, Texts | Manual) else value


def cut(command: list[str], texts: Lines) -> Lines:
    lines = "".join(json.dumps(text) + "\n" for text in texts).encode()
    return [
        json.loads(line) for line in subprocess.run(command, input=lines, capture_output=True, check=True).stdout.splitlines()
    ]


def padded(rows: list[list[Any]], width: int, kind: Any, filler: float = -1) -> Tensor:
    table = np.full((len(rows), width), filler, kind)
    for i, row in enumerate(rows):
        table[i, : min(len(row), width)] = row[:width]
    return torch.from_numpy(table)


def texts_of(lines: Lines, numbers: dict[str, int], most_keys: int, most_summed: int = 0) -> Texts:
    def numbered(field: str, most: int) -> Tensor:
        return padded([[numbers.setdefault(key, len(numbers)) for key in line[field][:most]] for line in lines], most, np.int32)

    pieces = padded([line["pieces"] for line in lines], MAX_PIECES, np.int16)
    return Texts(pieces, (pieces >= 0).sum(1), numbered("keys", most_keys), numbered("summed", most_summed))


def drills_of(passages: Lines) -> list[tuple[int, str]]:
    drills, seen, chance = [], set(), random.Random(1)
    for number, p in enumerate(passages):
        heading = " ".join([p["title"], *p["headings"][-1:], p["label"]])[:120]
        texts = [p["text"][start : start + size] for start, size in p["spans"]]
        if texts:
            # Many questions are only a few words.
            words, size = texts[-1].split(), chance.randint(3, 8)
            texts[2:] = [" ".join(words[chance.randint(0, max(len(words) - size, 0)) :][:size])]
        for text in [heading, *p["headings"][-1:], *texts]:
            if text not in seen:
                seen.add(text)
                drills.append((number, text))
    return drills


def count_words(manual: dict[str, Lines]) -> Counter[str]:
    """Counts a manual's words. Those of its questions count more, since they are what the table is for."""
    texts = [p["text"] for p in manual["passages"]] + [q["question"] for q in manual["questions"] if not q["dev"]] * 3
    return Counter(word for text in texts for word in set(re.findall(r"[a-z]+(?:n't|\+\+|[0-9]{1,2})?|-?\w+", text.lower())))


def choose_keys(command: list[str], counts: list[Counter[str]], pieces: list[str]) -> tuple[list[str], list[str], Tensor]:
    """Returns the keys that many manuals or everyday English use, a spelling of each, and how rare each is."""
    totals = sum(counts, Counter({piece[1:]: 1 for piece in pieces if re.fullmatch(" [a-z]{3,}", piece)}))
    spellings = [word for word, _ in totals.most_common()]
    key_of: dict[str, list[str]] = {}
    for word, line in zip(spellings, cut(command, [{"text": word} for word in spellings]), strict=True):
        key_of[word] = line["keys"][-1:] if "'" in word else line["keys"][:1]
    worth: defaultdict[str, float] = defaultdict(float)
    shares: defaultdict[str, float] = defaultdict(float)
    for count in counts:
        uses: Counter[str] = Counter()
        for word, n in count.items():
            uses.update(dict.fromkeys(key_of[word], n))
        most = max(uses.values())
        for key, n in uses.items():
            worth[key] += min(math.sqrt(n), 2.5) * (1 if key.isalpha() else 0.4)
            shares[key] += n / most / len(counts)
    for key in {key for piece in pieces if piece[:1] == " " for key in key_of.get(piece[1:], [])}:
        worth[key] += 3
    keys = sorted(sorted(worth, key=lambda key: (-worth[key], key))[:GENERAL_WORDS], key=str.encode)
    usual = {key: word for word in reversed(spellings) for key in key_of[word]}
    rarities = torch.tensor([-math.log(min(1, shares[key] + 1e-4)) / math.log(1e4) for key in keys])
    return keys, [usual[key] for key in keys], rarities


def manual_of(command: list[str], keys: list[str], name: str, manual: dict[str, Lines]) -> bytes:
    numbers = {key: i for i, key in enumerate(keys)}
    questions, drills = manual["questions"], drills_of(manual["passages"])
    result = Manual(
        name=name,
        fold=questions[0]["fold"] if questions else -1,
        passages=texts_of(cut(command, manual["passages"]), numbers, 128, 128),
        drills=texts_of(cut(command, [{"text": text} for _, text in drills]), numbers, 32),
        sources=torch.tensor([number for number, _ in drills]),
        questions=texts_of(cut(command, [{"text": q["question"]} for q in questions]), numbers, 64),
        sets=[q["set"] if q["answerable"] else "" for q in questions],
        is_dev=torch.tensor([q["dev"] for q in questions], dtype=torch.bool),
        gold=padded([q["gold"] or [] for q in questions], MAX_GOLD, np.int64),
        ranked=padded([q["ranked"] or [] for q in questions], MAX_RANKED, np.int64),
        word_scores=(padded([q["confidences"] or [] for q in questions], MAX_RANKED, np.float32, 0) + 0.002).log(),
    )
    file = io.BytesIO()
    torch.save(plain(result), file)
    return file.getvalue()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="what prepare.py wrote")
    parser.add_argument("tokens", help="the program built from ./tokens")
    args = parser.parse_args()
    command = [args.tokens, str(args.work / "pieces.txt")]
    manuals = json.loads(lzma.decompress((args.work / "manuals.json.xz").read_bytes()))
    pieces = (args.work / "pieces.txt").read_bytes().decode("latin-1").split("\n")
    with ProcessPoolExecutor() as pool:
        counts = list(pool.map(count_words, [manual for name, manual in manuals.items() if name not in UNSEEN]))
        keys, spellings, rarities = choose_keys(command, counts, pieces)
        built = [torch.load(io.BytesIO(data)) for data in pool.map(partial(manual_of, command, keys), manuals, manuals.values())]
    words = texts_of(cut(command, [{"text": word} for word in spellings]), {}, 0)
    torch.save({"manuals": built, "keys": keys, "words": plain(words), "rarities": rarities}, args.work / "corpus.pt")


if __name__ == "__main__":
    main()
