"""Measures vectors on manuals whose questions were held out, alone and beside the engine's word matches."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from corpus import UNSEEN, Manual
from network import DEVICE
from scoring import UNRANKED, Matcher, cosines, miss, spread, stored

# What shared words, and a deviation of the vectors' score, may count for beside the logarithm of the engine's confidence.
MATCH_WEIGHTS, VECTOR_WEIGHTS = (0, 2, 4, 7, 11), (0, 0.7, 1.2, 2, 3.2, 5)


def shape_for(passages: int) -> tuple[int, int]:
    """Returns the width and the bits a dimension that pack/internal/encode gives a site."""
    limits = ((384, 3, 150_000), (384, 2, 250_000), (384, 1, 250_000), (256, 1, 300_000), (192, 1, 450_000))
    return next(((width, bits) for width, bits, size in limits if passages * width * bits // 8 <= size), (128, 1))


def group_of(manual: Manual, number: int) -> str:
    name = manual.sets[number]
    if manual.name in UNSEEN:
        return "unseen"
    return "dev" if manual.is_dev[number] else "asked" if "asked" in name else "own" if name.endswith("own") else "public"


def labels(manual: Manual) -> tuple[Tensor, Tensor]:
    """Returns, for every question and passage, whether it is gold and its score by words."""
    count = len(manual.passages.lengths)
    words = spread(manual.ranked.to(DEVICE), manual.word_scores.to(DEVICE), count, UNRANKED)
    return spread(manual.gold.to(DEVICE), 1.0, count, 0.0) > 0, words


def matches(manual: Manual) -> Tensor:
    return Matcher(manual).scores(manual.questions.keys, torch.arange(len(manual.passages.lengths), device=DEVICE))


def report(title: str, manuals: list[Manual], scores: list[Tensor]) -> None:
    """Prints each group's share of right first passages: by words, by vectors, and by both at the best weight."""
    rows = defaultdict(list)
    for manual, score in zip(manuals, scores, strict=True):
        is_gold, words = labels(manual)
        standard = (score - score.mean(1, keepdim=True)) / score.std(1, keepdim=True).clamp(min=1e-6)
        shared = matches(manual)
        best = torch.cat([words.topk(30).indices, standard.topk(30).indices, shared.topk(30).indices], 1)
        is_gold, words, standard, shared = (x.gather(1, best) for x in (is_gold, words, standard, shared))
        rankings = [standard] + [words + m * shared + v * standard for v in VECTOR_WEIGHTS for m in MATCH_WEIGHTS]
        hits = is_gold.gather(1, torch.stack(rankings, 1).argmax(2)).cpu().numpy()
        for number, name in enumerate(manual.sets):
            if name:
                rows[group_of(manual, number)].append(hits[number])
    line = f"{title:22}"
    for group, found in sorted(rows.items()):
        shares = np.mean(found, 0)
        line += f" | {group} {len(found)}: {shares[1 : 1 + len(MATCH_WEIGHTS)].max():.3f} {shares[0]:.3f} {shares[1:].max():.3f}"
    print(line, flush=True)


@dataclass
class Usage:
    """A manual's asked words, and the sum of the passages that use each."""

    bags: Tensor
    general: Tensor
    sums: Tensor
    uses: Tensor
    passages: Tensor
    width: int


def usage_of(manual: Manual, table: Tensor, vectors: Tensor) -> Usage:
    asked, places = manual.questions.keys.long().unique(return_inverse=True)
    bags = spread(places, 1.0, len(asked), 0.0) * (asked >= 0)
    keys = manual.passages.summed.long()
    places = torch.searchsorted(asked, keys).clamp(max=len(asked) - 1)
    used = spread(torch.where((asked[places] == keys) & (keys >= 0), places, -1), 1.0, len(asked), 0.0)
    width, bits = shape_for(len(vectors))
    units = F.normalize(vectors[:, :width])
    general = table[asked.clamp(0, len(table) - 1), :width] * (asked < len(table))[:, None]
    return Usage(bags, general, used.T @ (units - units.mean(0)), used.sum(0), stored(units, bits), width)


def adapted(usage: Usage, rule: Tensor) -> Tensor:
    """Scores with words fitted to their site, as adaptation in pack/internal/encode does."""
    fade, pull, prior, own_pull, own_prior, pull_fade = rule.exp()
    share, is_general = usage.uses / len(usage.passages), usage.general.any(1)
    pulls = torch.where(is_general, pull / (usage.uses + prior), (usage.uses >= 2) * own_pull / (usage.uses + own_prior))
    words = usage.general / (1 + fade * share)[:, None] + usage.sums * (pulls / (1 + pull_fade * share))[:, None]
    return cosines(usage.bags @ words, usage.passages, usage.width)


def fit_adaptation(title: str, manuals: list[Manual], table: Tensor, vectors: list[Tensor]) -> None:
    """Prints the six constants that suit held-out manuals best, and what they gain."""
    usages = [usage_of(manual, table, v) for manual, v in zip(manuals, vectors, strict=True)]
    rule = torch.tensor([1.2, 0.48, 0.85, 1.75, 1.2, 15], device=DEVICE).log().requires_grad_()
    sharpness = torch.tensor([3.4, 3.0], device=DEVICE, requires_grad=True)
    optimiser, lessons = torch.optim.Adam([rule, sharpness], 0.06), []
    for manual, usage in zip(manuals, usages, strict=True):
        is_gold, words = labels(manual)
        chosen = is_gold.any(1) & ~manual.is_dev.to(DEVICE)
        if chosen.any():
            lessons.append((usage, chosen.nonzero()[:, 0], is_gold[chosen], (words / 2 + 2 * matches(manual))[chosen]))
    for step in range(30 * len(lessons)):
        usage, chosen, is_gold, words = lessons[step % len(lessons)]
        optimiser.param_groups[0]["lr"] = 0.08 * (1 - step / (30 * len(lessons)))
        score = adapted(usage, rule)[chosen]
        optimiser.zero_grad()
        torch.autograd.backward(miss(score * sharpness[0].exp(), is_gold) / 4 + miss(score * sharpness[1].exp() + words, is_gold))
        optimiser.step()
    print(title, "adaptation", [round(x, 2) for x in rule.exp().tolist()])
    report(title + " adapted", manuals, [adapted(usage, rule.detach()) for usage in usages])
