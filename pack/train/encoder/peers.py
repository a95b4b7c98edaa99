"""Scores a plain neural search on exported passages: MiniLM's vectors, and a cross-encoder over their first 30.

python3 peers.py EXPORT MANUAL...
"""

import argparse
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional as F
from transformers import AutoModel, AutoModelForSequenceClassification, AutoTokenizer

from network import DEVICE, HALF
from prepare import read_lines

VECTORS, CROSS = "sentence-transformers/all-MiniLM-L6-v2", "cross-encoder/ms-marco-MiniLM-L6-v2"
RERANKED = 30


class Peer:
    def __init__(self, name: str, kind: Any) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.model = kind.from_pretrained(name, dtype=HALF).to(DEVICE).eval()

    @torch.no_grad()
    def read(self, texts: list[str], question: str | None = None) -> Tensor:
        """Returns each text's vector or, given a question, its score."""
        order, results = torch.tensor([len(text) for text in texts]).argsort(), []
        for numbers in order.split(10):
            some = [texts[n] for n in numbers]
            sides = [some] if question is None else [[question] * len(some), some]
            inputs = self.tokenizer(*sides, padding=True, truncation=True, max_length=256, return_tensors="pt").to(DEVICE)
            output = self.model(**inputs)[0].float()
            results.append(output[:, 0] if question else F.normalize((output * inputs.attention_mask[..., None]).sum(1)))
        return torch.cat(results).cpu()[order.argsort()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("export", type=Path, help="what pack/train/export wrote")
    parser.add_argument("manuals", nargs="+")
    args = parser.parse_args()
    vectors, cross = Peer(VECTORS, AutoModel), Peer(CROSS, AutoModelForSequenceClassification)
    rows: dict[str, list[list[bool]]] = {}
    for manual in args.manuals:
        passages = read_lines(args.export / f"{manual}.passages.jsonl")
        texts = [". ".join(filter(None, [p["title"], *(p["headings"] or []), p["label"], p["text"]])) for p in passages]
        questions = [q for q in read_lines(args.export / f"{manual}.questions.jsonl") if q["dev"] and q["answerable"]]
        scores = vectors.read([q["question"] for q in questions]) @ vectors.read(texts).T
        for q, found in zip(questions, scores.topk(RERANKED).indices, strict=True):
            reranked = found[cross.read([texts[n] for n in found], q["question"]).argsort(descending=True)]
            row = [any(n in (q["gold"] or []) for n in r[:k].tolist()) for r in (found, reranked) for k in (1, 3)]
            for name in (q["set"], "all"):
                rows.setdefault(name, []).append(row)
    print("set, questions, then passage_top1 and passage_top3 by vectors, and with the cross-encoder")
    for name, hits in rows.items():
        print(name, len(hits), *(f"{share:.3f}" for share in torch.tensor(hits).float().mean(0)))


if __name__ == "__main__":
    main()
