"""Writes a model's file, in the format that pack/internal/encode describes."""

import math
import struct
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from network import ASKED_BITS, EMBEDDING_BITS, FEATURES, HEADS, LINEAR_BITS, Encoder, Layer, Linear, Norm, best_scales, levels


def number(n: int) -> bytes:
    return struct.pack("<I", n)


def counted(data: bytes) -> bytes:
    return number(len(data)) + data


def floats(values: Tensor) -> bytes:
    return number(values.numel()) + values.detach().float().cpu().numpy().astype("<f4").tobytes()


def matrix(weights: Tensor, scales: Tensor | None, bits: int, factor: float = 1) -> bytes:
    scales = best_scales(weights, bits) if scales is None else scales
    codes = ((levels(weights, scales, bits) + 2**bits - 1) / 2).to(torch.uint8).cpu().numpy()
    packed = np.packbits(np.unpackbits(codes.reshape(-1, 1), axis=1, count=bits, bitorder="little"), bitorder="little")
    return number(weights.shape[1]) + number(bits) + floats(scales * factor) + counted(packed.tobytes())


def linear(layer: Linear, factor: float = 1) -> bytes:
    scales = best_scales(layer.weight, LINEAR_BITS) if layer.scales is None else layer.scales
    excess = (layer.weight - levels(layer.weight, scales, LINEAR_BITS) * scales)[layer.is_outlier] * factor
    places = b"".join(number(place) for place in layer.is_outlier.flatten().nonzero()[:, 0].tolist())
    weights = matrix(layer.weight, scales, LINEAR_BITS, factor) + number(len(excess)) + places + floats(excess)
    return floats(layer.gains) + floats(layer.shifts) + weights + floats(layer.bias * factor)


def norm(layer: Norm) -> bytes:
    return floats(layer.gains) + floats(layer.biases)


@torch.no_grad()
def write(path: Path, pieces: bytes, keys: list[str], asked: Tensor, encoder: Encoder) -> None:
    fields = [counted(pieces), counted("\n".join(keys).encode())]
    fields += [matrix(asked, None, ASKED_BITS)]
    fields += [matrix(encoder.embeddings, encoder.scales, EMBEDDING_BITS), floats(encoder.positions), norm(encoder.entry)]
    fields.append(number(len(encoder.layers)))
    for layer in encoder.layers:
        assert isinstance(layer, Layer)
        fields += [linear(layer.query, math.sqrt(HEADS / FEATURES)), linear(layer.key), linear(layer.value)]
        fields += [linear(layer.merge), norm(layer.attended), linear(layer.widen), linear(layer.narrow), norm(layer.exit)]
    path.write_bytes(b"".join([*fields, linear(encoder.head)]))
