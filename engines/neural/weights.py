"""A network's weights as they are stored: large matrices in 8 bits, and the rest in 16."""

from collections.abc import Mapping

import torch
from torch import Tensor

_SCALE = ".scale"
_MIN_SIZE = 20_000  # of a matrix that is stored in 8 bits


def compressed(weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
    stored = {}
    for name, weight in weights.items():
        if weight.ndim == 2 and weight.numel() >= _MIN_SIZE:
            scale = (weight.abs().amax(1, keepdim=True) / 127).clamp(min=1e-4).half()
            stored[name] = (weight / scale).round().clamp(-127, 127).to(torch.int8).cpu()
            stored[name + _SCALE] = scale.cpu()
        else:
            stored[name] = weight.half().cpu()
    return stored


def expanded(stored: Mapping[str, Tensor]) -> dict[str, Tensor]:
    return {
        name: weight.float() * stored.get(name + _SCALE, 1)
        for name, weight in stored.items()
        if not name.endswith(_SCALE)
    }
