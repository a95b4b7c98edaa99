"""The transformer that pack/internal/encode runs, and the table of word vectors."""

import math
from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional as F

FEATURES, HEADS, MAX_PIECES = 384, 12, 160
LINEAR_BITS, EMBEDDING_BITS, ASKED_BITS = 5, 4, 3
# A few weights of a layer are thousands of times the rest, and are kept exactly.
MOST_OUTLIERS = 200
DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
HALF = torch.bfloat16


def levels(weights: Tensor, scales: Tensor | float, bits: int) -> Tensor:
    """Returns the odd whole numbers that stand for weights."""
    return ((weights / (2 * scales)).floor() * 2 + 1).clamp(1 - 2**bits, 2**bits - 1)


def best_scales(weights: Tensor, bits: int) -> Tensor:
    """Returns for each row the scale that rounds it with the least error."""
    widest = weights.detach().abs().amax(1, keepdim=True).clamp(min=1e-9) / (2**bits - 1)
    tries = torch.stack([widest * share / 20 for share in range(4, 21)])
    errors = torch.stack([(levels(weights, s, bits) * s - weights).square().sum(1, keepdim=True) for s in tries])
    return tries.gather(0, errors.argmin(0, keepdim=True))[0]


def rounded(weights: Tensor, scales: Tensor, bits: int) -> Tensor:
    """Rounds weights, and lets gradients pass as if it had not."""
    with torch.no_grad():
        change = levels(weights, scales, bits) * scales - weights
    return weights + change


class Linear(nn.Module):
    """A layer whose inputs are balanced first. Once it has scales, its weights are rounded."""

    def __init__(self, weight: Tensor, bias: Tensor) -> None:
        super().__init__()
        self.weight, self.bias = nn.Parameter(weight.float().to(DEVICE)), nn.Parameter(bias.float().to(DEVICE))
        self.gains = torch.ones(weight.shape[1], device=DEVICE)
        self.shifts = torch.zeros_like(self.gains)
        self.scales: Tensor | None = None
        self.is_outlier = torch.zeros_like(self.weight, dtype=torch.bool)
        self.folded = (self.weight.detach(), self.bias.detach())
        self.inputs: list[Tensor] | None = None

    def fold(self) -> None:
        weight: Tensor = self.weight
        if self.scales is not None:
            weight = torch.where(self.is_outlier, weight, rounded(weight, self.scales, LINEAR_BITS))
        self.folded = ((weight * self.gains).to(HALF), torch.addmv(self.bias, weight, self.shifts).to(HALF))

    def forward(self, x: Tensor) -> Tensor:
        if self.inputs is not None:
            self.inputs.append(x.flatten(0, -2))
        return F.linear(x, *self.folded)

    @torch.no_grad()
    def balance(self) -> None:
        """Shares each input's range between it and its weights, which changes no result, and starts rounding."""
        x, self.inputs = torch.cat(self.inputs or []).float(), None
        mean = x.mean(0)
        spread = (x - mean).pow(4).mean(0).pow(0.25)
        gains = (self.weight.abs().mean(0) / spread.clamp(min=float(spread.median()) / 3 + 1e-6)).sqrt()
        self.gains = gains / gains.median()
        self.shifts = -mean * self.gains
        self.bias += self.weight @ mean
        self.weight /= self.gains
        sizes = self.weight.abs() / self.weight.abs().median(1, keepdim=True).values.clamp(min=1e-6)
        self.is_outlier = sizes > sizes.flatten().topk(MOST_OUTLIERS).values[-1].clamp(min=16)
        self.scales = best_scales(self.weight * ~self.is_outlier, LINEAR_BITS)


class Norm(nn.Module):
    def __init__(self, base: dict[str, Tensor], name: str) -> None:
        super().__init__()
        self.gains = nn.Parameter(base[name + ".LayerNorm.weight"].float().to(DEVICE))
        self.biases = nn.Parameter(base[name + ".LayerNorm.bias"].float().to(DEVICE))

    def forward(self, x: Tensor) -> Tensor:
        return F.layer_norm(x, (FEATURES,), self.gains.to(HALF), self.biases.to(HALF), 1e-12)


class Layer(nn.Module):
    def __init__(self, base: dict[str, Tensor], number: int) -> None:
        super().__init__()
        prefix = f"encoder.layer.{number}."

        def linear(name: str) -> Linear:
            return Linear(base[prefix + name + ".weight"], base[prefix + name + ".bias"])

        self.query, self.key, self.value = (linear("attention.self." + name) for name in ("query", "key", "value"))
        self.merge, self.attended = linear("attention.output.dense"), Norm(base, prefix + "attention.output")
        self.widen, self.narrow = linear("intermediate.dense"), linear("output.dense")
        self.exit = Norm(base, prefix + "output")

    def forward(self, x: Tensor, mask: Tensor, is_last: bool) -> Tensor:
        def heads(y: Tensor) -> Tensor:
            return y.unflatten(-1, (HEADS, -1)).transpose(1, 2)

        keys, values = heads(self.key(x)), heads(self.value(x))
        x = x[:, :1] if is_last else x
        mixed = F.scaled_dot_product_attention(heads(self.query(x)), keys, values, mask)
        x = self.attended(x + F.dropout(self.merge(mixed.transpose(1, 2).flatten(2)), 0.05, self.training))
        wide = F.gelu(self.widen(x), approximate="tanh")
        out: Tensor = self.exit(x + F.dropout(self.narrow(wide), 0.05, self.training))
        return out


class Encoder(nn.Module):
    def __init__(self, base: dict[str, Tensor], layers: Sequence[int] = range(6)) -> None:
        super().__init__()
        # These are not trained, so that pieces which our manuals lack stay like the rest.
        self.embeddings = (base["codes"] * base["scales"]).to(DEVICE)
        self.scales: Tensor | None = None
        positions = base["embeddings.position_embeddings.weight"][2 : 2 + MAX_PIECES].float()
        self.positions = nn.Parameter((positions + base["embeddings.token_type_embeddings.weight"][0]).to(DEVICE))
        self.entry = Norm(base, "embeddings")
        self.layers = nn.ModuleList(Layer(base, number) for number in layers)
        self.head = Linear(torch.eye(FEATURES), torch.zeros(FEATURES))

    def linears(self) -> list[Linear]:
        return [module for module in self.modules() if isinstance(module, Linear)]

    def forward(self, pieces: Tensor, lengths: Tensor, batch: int) -> Tensor:
        """Returns unit vectors. Texts are padded with -1, and read in batches by length, which is on the CPU."""
        for linear in self.linears():
            linear.fold()
        sizes, order = lengths.sort()
        order, firsts = order.to(DEVICE, non_blocking=True), []
        for start in range(0, len(order), batch):
            longest = math.ceil(int(sizes[start : start + batch][-1]) / 16) * 16
            some = pieces[order[start : start + batch], :longest].long()
            x = self.entry((F.embedding(some.clamp(min=0), self.embeddings) + self.positions[:longest]).to(HALF))
            mask = torch.where(some >= 0, 0, -1e4).to(HALF)[:, None, None]
            for i, layer in enumerate(self.layers):
                x = layer(x, mask, i == len(self.layers) - 1)
            firsts.append(self.head(x[:, 0]))
        return F.normalize(torch.cat(firsts).float()[order.argsort()])

    @torch.no_grad()
    def start_rounding(self, pieces: Tensor, lengths: Tensor) -> None:
        """Balances the layers on a sample of texts. From then on, all weights are as the file will hold them."""
        for linear in self.linears():
            linear.inputs = []
        self.eval()(pieces, lengths, 16)
        for linear in self.linears():
            linear.balance()
        mean = self.embeddings.mean(0)
        self.embeddings -= mean
        self.positions += mean
        self.scales = best_scales(self.embeddings, EMBEDDING_BITS)
        self.embeddings = rounded(self.embeddings, self.scales, EMBEDDING_BITS)


class Table(nn.Module):
    """A vector for each general word. Most of it is one function of the word's meaning, so rare words learn too."""

    def __init__(self, meanings: Tensor, rarities: Tensor) -> None:
        super().__init__()
        self.meanings = F.normalize(meanings - meanings.mean(0))
        self.inputs = torch.cat([self.meanings * math.sqrt(FEATURES), rarities[:, None] * 8 - 4], 1)
        last = nn.Linear(1024, FEATURES + 1)
        nn.init.zeros_(last.weight)
        nn.init.zeros_(last.bias)
        self.shared = nn.Sequential(nn.Linear(FEATURES + 1, 1024), nn.GELU(), last)
        self.own = nn.Parameter(torch.zeros(len(meanings), FEATURES + 1))
        self.weights = (rarities[:, None] + 0.1).log()
        self.to(DEVICE)

    def forward(self) -> Tensor:
        change = self.shared(self.inputs) * 0.1 + self.own
        return F.normalize(self.meanings + change[:, 1:]) * (self.weights + 3 * change[:, :1]).exp()
