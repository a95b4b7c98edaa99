"""Trains the encoder and its table of words, and writes them as a model's file.

A teacher, which reads questions with the transformer too, is tuned on the labelled questions. The student then learns
from it and from the labels, with a table for questions and signs for passages.

    python3 train.py WORK model.bin [--fold N]
"""

import argparse
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional as F

import corpus
import weights
from batches import Batch, Lesson, draw
from measure import fit_adaptation, report, shape_for
from network import DEVICE, Encoder, Table
from scoring import cosines, encode, miss, stored, sum_words

TEACHER_SHARPNESS = 40.0
# How much each width and number of bits counts. Those between are then good too.
SHAPES = {(384, 2): 0.45, (256, 1): 0.25, (128, 1): 0.25, (64, 1): 0.05}
Groups = list[tuple[list[nn.Parameter], float, float]]


def steps(count: int, groups: Groups) -> Iterator[Callable[[Tensor], None]]:
    """Yields count times a function that learns from a loss. A group is parameters, their rate and their decay."""
    optimiser = torch.optim.AdamW([{"params": p, "lr": rate, "weight_decay": decay} for p, rate, decay in groups], fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 40, 1) * (1 - step / (count + 1)))

    def learn(loss: Tensor) -> None:
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_([p for group in groups for p in group[0]], 2.0)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()

    for _ in range(count):
        yield learn


class Trainer:
    def __init__(self, args: argparse.Namespace) -> None:
        self.args, self.corpus, self.started = args, corpus.load(args.work), time.monotonic()
        manuals = self.corpus.manuals
        self.held = [m for m in manuals if m.sets and (m.fold == args.fold or m.name in corpus.UNSEEN)]
        seen = [m for m in manuals if m.name not in corpus.UNSEEN and (args.fold is None or m.fold != args.fold)]
        self.lessons = [Lesson(manual) for manual in seen]
        self.shape_weights = torch.tensor(list(SHAPES.values()), device=DEVICE)
        # The logarithms of what cosines and shared words are multiplied by, for each loss.
        self.scales = nn.Parameter(torch.tensor([3.1, 1.0], device=DEVICE)[:, None, None, None].repeat(1, 2, len(SHAPES), 2))

    def report(self, title: str, scores: list[Tensor]) -> None:
        report(f"{time.monotonic() - self.started:3.0f} s {title}", self.held, scores)

    def read(self, encoder: Encoder, batch: Batch) -> Tensor:
        passages = batch.lesson.manual.passages
        vectors: Tensor = encoder.train()(passages.pieces[batch.passages], passages.lengths[batch.numbers], 160)
        return vectors

    def tune_teacher(self, teacher: Encoder) -> None:
        for lesson in self.lessons:
            lesson.consult(teacher, with_drills=False)
        for learn in steps(self.args.teacher_steps, [(list(teacher.parameters()), self.args.teacher_rate, 0)]):
            batch = draw(self.lessons, 64, self.args.batch * 2 // 3, only_labelled=True)
            asked = batch.lesson.manual.questions
            passages = self.read(teacher, batch)
            logits = TEACHER_SHARPNESS * teacher(asked.pieces[batch.questions], asked.lengths[batch.asked], 128) @ passages.T
            learn(miss(torch.stack([logits, logits * 0.75 + batch.word_scores / 2]), batch.is_gold).mean())
        self.report("teacher", [encode(teacher, m.questions) @ encode(teacher, m.passages).T for m in self.held])

    @torch.no_grad()
    def nest(self, teacher: Encoder) -> None:
        """Turns the vectors so that the first dimensions say most, and those of a prefix say equally much."""
        samples = [encode(teacher, lesson.manual.passages.sample(1500)) for lesson in self.lessons]
        axes = torch.linalg.eigh(sum(torch.cov(sample.T) for sample in samples)).eigenvectors.flip(1)
        turns = [torch.linalg.qr(torch.randn(size, size, device=DEVICE)).Q for size in (128, 128, 128)]
        turn = (axes @ torch.block_diag(*turns)).T
        teacher.head.weight.copy_(turn @ teacher.head.weight)
        teacher.head.bias.copy_(turn @ teacher.head.bias)

    def student_loss(self, batch: Batch, table: Tensor, vectors: Tensor, label_weight: float) -> Tensor:
        """Scores each shape of vector alone, and beside shared words, where it need only add what they lack."""
        args, lesson = self.args, batch.lesson
        keys, meanings, hidden = batch.drills(self.lessons, args.drills)
        labelled = len(batch.asked)
        keys = torch.cat([lesson.manual.questions.keys[batch.questions], keys])
        shared = lesson.matcher.scores(keys, batch.passages)
        taught = args.sharpness * meanings @ lesson.passages[batch.passages].T + hidden
        wanted = torch.stack([taught, taught + args.matches * shared[labelled:]]).softmax(2)
        questions, passages = sum_words(table, keys, args.dropout), {bits: stored(vectors, bits) for bits in (1, 2)}
        scores = torch.stack([cosines(questions, passages[bits], width) for width, bits in SHAPES])[:, None]
        sharpness, trust = self.scales.exp()[..., None, None]
        with_words = torch.stack([torch.zeros_like(shared), shared])
        logits = sharpness[0] * scores[:, :, labelled:] + trust[0] * with_words[:, labelled:] + hidden
        losses = -(logits.log_softmax(3) * wanted).sum(3).mean(2)
        if labelled > 0 and label_weight > 0:
            engine = torch.stack([torch.zeros_like(batch.word_scores), batch.word_scores / 3])
            logits = sharpness[1] * scores[:, :, :labelled] + trust[1] * with_words[:, :labelled] + engine
            losses = losses + label_weight * miss(logits, batch.is_gold)
        loss: Tensor = self.shape_weights @ (losses[:, 0] * (1 - args.fused) + losses[:, 1] * args.fused)
        return loss

    def table_groups(self, table: Table) -> Groups:
        return [(list(table.shared.parameters()), 1e-3, 0.01), ([table.own], self.args.table_rate, 0.1), ([self.scales], 0.01, 0)]

    def measure(self, title: str, table: Tensor, vectors: list[Tensor], shape: tuple[int, int] | None = None) -> None:
        scores = []
        for manual, passages in zip(self.held, vectors, strict=True):
            width, bits = shape or shape_for(len(passages))
            scores.append(cosines(sum_words(table, manual.questions.keys), stored(passages, bits), width))
        self.report(title, scores)

    def distil(self, student: Encoder, table: Table) -> Tensor:
        """Fits the table to the teacher's passages, then trains it and the student together."""
        args = self.args
        for learn in steps(args.table_steps, self.table_groups(table)):
            batch = draw(self.lessons, args.questions, 4 * args.batch)
            learn(self.student_loss(batch, table(), batch.lesson.passages[batch.passages], 0))
        self.measure("table", table().detach(), [encode(student, m.passages) for m in self.held])
        for learn in steps(args.steps, [(list(student.parameters()), args.rate, 0), *self.table_groups(table)]):
            batch = draw(self.lessons, args.questions, args.batch)
            learn(self.student_loss(batch, table(), self.read(student, batch), args.labels))
        asked: Tensor = table().detach()
        return asked / asked.norm(dim=1).median()

    def finish(self, title: str, asked: Tensor, vectors: list[Tensor]) -> None:
        self.measure(title, asked, vectors)
        if self.args.fold is not None:
            fit_adaptation(title, self.held, asked, vectors)

    def run(self) -> None:
        teacher = Encoder(torch.load(self.args.work / "base.pt"))
        self.tune_teacher(teacher)
        self.nest(teacher)
        for lesson in self.lessons:
            lesson.consult(teacher, with_drills=True)
        table = Table(encode(teacher, self.corpus.words), self.corpus.rarities)
        student, samples = teacher, [lesson.manual.passages.sample(24) for lesson in self.lessons]
        student.layers = nn.ModuleList(student.layers[number] for number in self.args.layers)
        student.start_rounding(torch.cat([s.pieces for s in samples]), torch.cat([s.lengths for s in samples]))
        asked = self.distil(student, table)
        weights.write(self.args.output, (self.args.work / "pieces.txt").read_bytes(), self.corpus.keys, asked, student)
        self.finish("student", asked, [encode(student, m.passages) for m in self.held])
        self.finish("quick", asked, [F.normalize(sum_words(asked, m.passages.summed)) for m in self.held])


def arguments() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="what prepare.py and corpus.py wrote")
    parser.add_argument("output", type=Path)
    parser.add_argument("--fold", type=int, help="leave out this fold's manuals, and measure on them")
    parser.add_argument("--layers", type=int, nargs="*", default=range(6), help="the teacher's layers that the student keeps")
    for name, default, meaning in (
        ("teacher-steps", 800, "steps for the teacher"),
        ("teacher-rate", 1e-4, "its learning rate"),
        ("table-steps", 300, "steps for the table alone"),
        ("table-rate", 1e-3, "the learning rate of a word's own vector"),
        ("steps", 1200, "steps for the student"),
        ("rate", 2e-4, "its learning rate"),
        ("batch", 480, "passages a step"),
        ("questions", 32, "labelled questions a step"),
        ("drills", 2048, "unlabelled questions a step"),
        ("sharpness", 33.0, "what the teacher's cosines are multiplied by for the student"),
        ("labels", 0.1, "the weight of the labels beside the teacher"),
        ("fused", 0.4, "the share of the loss that counts shared words too"),
        ("matches", 1.0, "what shared words add to the teacher's score"),
        ("dropout", 0.07, "the share of a question's words that is hidden"),
    ):
        parser.add_argument("--" + name, type=type(default), default=default, help=meaning)
    return parser


def main() -> None:
    torch.manual_seed(1)
    torch.set_float32_matmul_precision("high")
    # This kernel is planned anew for each shape, and here the shapes keep changing.
    torch.backends.cuda.enable_cudnn_sdp(False)
    Trainer(arguments().parse_args()).run()


if __name__ == "__main__":
    main()
