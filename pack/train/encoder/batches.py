"""Draws batches. Each is from one manual, since a question is only ever compared with its own site's passages."""

import random
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional as F

from corpus import GENERAL_WORDS, Manual
from network import DEVICE, Encoder
from scoring import UNRANKED, Matcher, encode

RIVALS = 12
chance = random.Random(1)


def worth(name: str) -> float:
    """Says how much a set's questions are like those of real readers."""
    return 3.0 if "asked" in name else 1.0 if name.endswith("own") else 0.3


class Lesson:
    """A manual to learn from, with the teacher's vectors for its texts."""

    def __init__(self, manual: Manual) -> None:
        self.manual, self.count = manual, len(manual.passages.lengths)
        self.usable = (~manual.is_dev).nonzero()[:, 0].to(DEVICE)
        self.worths = torch.tensor([worth(name) for name in manual.sets]) * ~manual.is_dev * (manual.gold[:, 0] >= 0)
        self.worth, self.labelled = float(self.worths.sum()), int((self.worths > 0).sum())
        self.gold, self.ranked = manual.gold.to(DEVICE), manual.ranked.to(DEVICE)
        self.word_scores, self.sources = manual.word_scores.to(DEVICE), manual.sources.to(DEVICE)
        self.matcher = Matcher(manual)
        self.passages = self.questions = self.drills = self.rivals = torch.zeros(0)

    def consult(self, teacher: Encoder, with_drills: bool) -> None:
        self.passages, self.questions = encode(teacher, self.manual.passages), encode(teacher, self.manual.questions)
        closest = (self.questions @ self.passages.T).topk(RIVALS).indices.cpu()
        self.rivals = torch.cat([closest, self.manual.ranked[:, :RIVALS]], 1)
        if with_drills:
            self.drills = encode(teacher, self.manual.drills).half()


@dataclass
class Batch:
    """Numbers of passages and of labelled questions, each on the CPU and then on the device."""

    lesson: Lesson
    numbers: Tensor
    passages: Tensor
    asked: Tensor
    questions: Tensor
    is_gold: Tensor
    word_scores: Tensor

    def drills(self, lessons: list[Lesson], count: int) -> tuple[Tensor, Tensor, Tensor]:
        """Returns the keys of questions for the teacher to judge, its vectors for them, and scores that hide passages.

        They are drills from these passages, drills from elsewhere in the manual, and real questions about any manual.
        """
        lesson, manual = self.lesson, self.lesson.manual
        starts = torch.searchsorted(lesson.sources, self.passages).repeat(2)
        sizes = torch.searchsorted(lesson.sources, self.passages, right=True).repeat(2) - starts
        near = (starts + torch.rand(len(starts), device=DEVICE) * sizes).long().clamp(max=len(lesson.sources) - 1)
        drills = torch.cat([near, torch.randint(len(lesson.sources), (count // 4,), device=DEVICE)])
        keys, meanings = [F.pad(manual.drills.keys[drills], (0, 32), value=-1)], [lesson.drills[drills].float()]
        for other in [lesson, *chance.sample(lessons, min(3, len(lessons)))]:
            some = other.usable[torch.randperm(len(other.usable), device=DEVICE)[: count // (4 if other is lesson else 12)]]
            asked = other.manual.questions.keys[some]
            keys.append(asked if other is lesson else torch.where(asked < GENERAL_WORDS, asked, -1))
            meanings.append(other.questions[some])
        # A sentence finds its own passage too easily, so half must find the next best.
        is_own = (lesson.sources[drills, None] == self.passages) & (torch.rand(len(drills), 1, device=DEVICE) < 0.5)
        all_keys = torch.cat(keys)
        return all_keys, torch.cat(meanings), F.pad(is_own * -1e4, (0, 0, 0, len(all_keys) - len(drills)))


def draw(lessons: list[Lesson], questions: int, size: int, only_labelled: bool = False) -> Batch:
    """Returns some questions' answers and closest rivals, filled up with short runs of passages."""
    odds = [lesson.worth + (0 if only_labelled else 8 * lesson.count**0.5) for lesson in lessons]
    lesson = chance.choices(lessons, odds)[0]
    asked = chosen = torch.zeros(0, dtype=torch.long)
    if lesson.labelled > 0:
        asked = torch.multinomial(lesson.worths, min(questions, lesson.labelled, size))
        gold = lesson.manual.gold[asked]
        answers = gold.gather(1, torch.multinomial((gold >= 0).float(), 1))
        rivals = lesson.rivals[asked].gather(1, torch.randint(2 * RIVALS, (len(asked), 5)))
        chosen = torch.cat([answers, rivals], 1).T.flatten()
    runs = (torch.randint(lesson.count, (size, 1)) + torch.arange(3)).flatten() % lesson.count
    numbers = torch.tensor([n for n in dict.fromkeys(torch.cat([chosen, runs]).tolist()) if n >= 0][:size])
    passages, on_device = numbers.to(DEVICE, non_blocking=True), asked.to(DEVICE, non_blocking=True)
    is_gold = (lesson.gold[on_device, :, None] == passages).any(1)
    is_ranked = lesson.ranked[on_device, :, None] == passages
    word_scores = torch.where(is_ranked, lesson.word_scores[on_device, :, None], UNRANKED).amax(1)
    return Batch(lesson, numbers, passages, asked, on_device, is_gold, word_scores)
