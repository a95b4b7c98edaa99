"""Scores questions against passages as the engine does, in a way that gradients can follow."""

import math

import torch
from torch import Tensor
from torch.nn import functional as F

from corpus import GENERAL_WORDS, Manual, Texts
from network import DEVICE, FEATURES, HALF, Encoder, levels

# The best half step for normal values, by the bits that they are rounded to.
HALF_STEPS = {2: 0.498, 3: 0.293}
UNRANKED = math.log(0.001)


@torch.no_grad()
def encode(encoder: Encoder, texts: Texts) -> Tensor:
    if len(texts.lengths) == 0:
        return torch.zeros(0, FEATURES, device=DEVICE)
    vectors: Tensor = encoder.eval()(texts.pieces, texts.lengths, 2048)
    return vectors


def sum_words(table: Tensor, keys: Tensor, dropout: float = 0) -> Tensor:
    """Sums the rows of a table for each row of keys. Keys that it lacks add nothing."""
    kept = (keys >= 0) & (keys < len(table)) & (torch.rand(keys.shape, device=DEVICE) >= dropout)
    bags = torch.zeros(len(keys), len(table), dtype=HALF, device=DEVICE)
    return (bags.scatter_add_(1, (keys * kept).long(), kept.to(HALF)) @ table.to(HALF)).float()


def stored(vectors: Tensor, bits: int) -> Tensor:
    """Returns passages' vectors as a bundle holds them. Gradients take the rounding for a smooth step."""
    centred = vectors - vectors.mean(0)
    standard = centred / (centred.detach().square().mean(0).sqrt() + 1e-6)
    smooth = (standard / bits).tanh() * bits
    exact = standard.sign() if bits == 1 else levels(standard, HALF_STEPS[bits], bits) * HALF_STEPS[bits]
    return smooth + (exact - smooth).detach()


class Matcher:
    """Scores a manual's passages by the words that they share with a question, much as BM25 does."""

    def __init__(self, manual: Manual) -> None:
        self.keys = manual.passages.summed.long() + 1
        self.size = 2 + max(int(t.max()) for t in (self.keys, manual.drills.keys, manual.questions.keys) if t.numel())
        self.size = max(self.size, GENERAL_WORDS + 2)
        uses = torch.bincount(self.keys.flatten(), minlength=self.size)
        self.rarities = (len(self.keys) / (uses + 0.5)).log1p()
        self.rarities[0] = 0
        lengths = (self.keys > 0).sum(1).float()
        self.damping = 1.2 * (0.4 + 0.6 * lengths / lengths.mean())

    def scores(self, keys: Tensor, passages: Tensor) -> Tensor:
        counts = torch.zeros(self.size, len(passages), dtype=HALF, device=DEVICE)
        used = self.keys[passages].T
        counts.scatter_add_(0, used, (used > 0).to(HALF))
        matches = counts / (counts + self.damping[passages].to(HALF))
        rarities = self.rarities[keys + 1]
        weights = rarities / rarities.norm(dim=1, keepdim=True).clamp(min=1)
        bags = torch.zeros(len(keys), self.size, dtype=HALF, device=DEVICE).scatter_(1, keys.long() + 1, weights.to(HALF))
        return (bags @ matches).float()


def cosines(questions: Tensor, passages: Tensor, width: int) -> Tensor:
    return F.normalize(questions[:, :width], eps=1e-3) @ passages[:, :width].T / math.sqrt(width)


def spread(numbers: Tensor, values: Tensor | float, passages: int, filler: float) -> Tensor:
    """Returns a row of all passages for each row of numbers, which is padded with -1."""
    rows = torch.full((len(numbers), passages + 1), filler, device=DEVICE)
    source = values if isinstance(values, Tensor) else torch.full(numbers.shape, values, device=DEVICE)
    return rows.scatter_(1, numbers + 1, source)[:, 1:]


def miss(logits: Tensor, is_gold: Tensor) -> Tensor:
    """Returns the mean surprise that a question's answer is any of its gold passages."""
    return (logits.logsumexp(-1) - logits.masked_fill(~is_gold, -1e4).logsumexp(-1)).mean(-1)
