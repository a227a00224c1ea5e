"""The networks' layers, and what each is scored on."""

from typing import Any

import torch
from torch import nn
from torch.nn import functional


def _layer(before: int, after: int, stride: int = 1, size: int = 3, gap: int = 1) -> list[Any]:
    convolution = nn.Conv2d(before, after, size, stride, gap * (size - 1) // 2, gap, bias=False)
    return [convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True)]


def finder() -> Any:
    """Even kernels keep each output cell centred on its own pixels."""
    layers = [*_layer(1, 16, 2, 4), *_layer(16, 32, 2, 4), *_layer(32, 32), *_layer(32, 32, gap=2)]
    head = nn.Conv2d(32, 4, 1)
    nn.init.constant_(head.bias[:1], -3)
    return nn.Sequential(*layers, *_layer(32, 32), head)


def finder_loss(given: Any, wanted: Any) -> Any:
    """CenterNet's focal loss (Zhou, Wang and Kraehenbuehl, 2019), and the error in each centre and width."""
    score, heat = given[:, 0], wanted[:, 0]
    is_centre = heat == 1
    hit = (1 - score.sigmoid()) ** 2 * functional.logsigmoid(score)
    miss = (1 - heat) ** 4 * score.sigmoid() ** 2 * functional.logsigmoid(-score)
    weights = heat * (heat > 0.4)
    errors = (given[:, 1:] - wanted[:, 1:]).abs() * torch.tensor([1, 1, 2])[:, None, None]
    placing = (errors.sum(1) * weights).sum() / (weights.sum() + 1)
    return placing - torch.where(is_centre, hit, miss).sum() / (is_centre.sum() + 1)


def reader(faces: int, size: int) -> Any:
    layers = [*_layer(3, 16), *_layer(16, 32, 2), *_layer(32, 32), *_layer(32, 48, 2), *_layer(48, 64)]
    layers += _layer(64, 64, 2)
    dense = [nn.Flatten(), nn.Linear(64 * (size // 8) ** 2, 80), nn.BatchNorm1d(80), nn.ReLU()]
    return nn.Sequential(*layers, *dense, nn.Linear(80, faces + 5))


def reader_loss(given: Any, wanted: Any) -> Any:
    scores, face = given[:, :-4], wanted[:, 0].long()
    is_die = face < scores.shape[1] - 1
    cocked = functional.binary_cross_entropy_with_logits(given[:, -4], wanted[:, 1], reduction="none")
    placing = (given[:, -3:] - wanted[:, 2:]).abs().sum(1)
    return functional.cross_entropy(scores, face) + ((2 * cocked + 2 * placing) * is_die).mean()
