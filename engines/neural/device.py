"""Choosing the device and the precision that torch computes in."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import cache

import torch

from engines import cards
from engines.errors import DeviceError, EngineError
from engines.runtime import Runtime
from engines.text.forms import by_length
from resources import programs
from resources.text import tr

_FINE_TUNING_BYTES = 4e9  # of a card's memory, for a base encoder with its optimiser and a batch


def choose(runtime: Runtime) -> torch.device:
    if runtime.status.device is None:
        if runtime.config.threads:
            torch.set_num_threads(runtime.config.threads)
        runtime.status.device = _choose(runtime.config.device, runtime.status.notices)
        # cuDNN plans its attention anew for each shape, and no two batches have the same.
        torch.backends.cuda.enable_cudnn_sdp(False)
    return torch.device(runtime.status.device)


def free_gpu_bytes(wanted: str) -> int | None:
    """Return the free memory of the CUDA card that engines would run on, if any."""
    return torch.cuda.mem_get_info()[0] if _choose(wanted, []) == "cuda" else None


def to_device(values: torch.Tensor, device: torch.device) -> torch.Tensor:
    """Copy from the CPU, without waiting for a card's other work."""
    return values.to(device, non_blocking=device.type == "cuda")


def can_fine_tune(device: torch.device) -> bool:
    if device.type == "mps":
        return (
            torch.mps.recommended_max_memory() >= 2 * _FINE_TUNING_BYTES
        )  # it is the system's too
    if device.type == "cuda":
        torch.cuda.empty_cache()
        return torch.cuda.mem_get_info()[0] >= _FINE_TUNING_BYTES
    return False


def is_out_of_memory(error: RuntimeError) -> bool:
    """Tell whether a GPU is full. MPS, and CUDA as it starts, say so in a plain RuntimeError."""
    return isinstance(error, torch.OutOfMemoryError) or "out of memory" in str(error)


def too_little_memory() -> EngineError:
    return EngineError(tr("the GPU has too little free memory; try --device cpu"))


def _choose(wanted: str, notices: list[str]) -> str:
    if wanted in ("auto", "cuda"):
        try:  # a kernel, since a visible card can be too old or too new for the installed ones
            if torch.cuda.is_available() and torch.ones(1, device="cuda").add(1).item():
                return "cuda"
            advice = _advice(is_full=False)
        except RuntimeError as error:
            advice = _advice(is_out_of_memory(error))
        if wanted == "cuda":
            raise DeviceError(advice or tr("no CUDA device was found"))
        if advice:
            notices.append(advice)
    if wanted in ("auto", "mps") and torch.backends.mps.is_available():
        return "mps"
    if wanted == "mps":
        raise DeviceError(tr("no MPS device was found"))
    return "cpu"


def _advice(is_full: bool) -> str | None:
    """Return what the user can do about a card that is not used, if anything."""
    if is_full:
        return tr("The graphics card's memory is full. To use the card, close what is using it.")
    card = cards.nvidia_card()
    if card is None or not card.is_supported or programs.IS_BUNDLED:
        return None
    return tr(
        "The installed torch {version} cannot use this machine's {card}. To install one that can, "
        "close Veredito and run “veredito setup-gpu”, or “python run.py setup-gpu”.",
        card=card.name,
        version=torch.__version__,
    )


@cache
def has_fast_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device.type == "cpu" and (_cpu_has("avx512_bf16") or _cpu_has("amx_bf16"))


def _cpu_has(capability: str) -> bool:
    is_known = hasattr(torch.cpu, "get_capabilities")  # not in older torch
    return is_known and bool(torch.cpu.get_capabilities().get(capability))


def uses_8_bits(runtime: Runtime) -> bool:
    """Tell whether to run a frozen encoder in 8 bits: on any CPU without a unit for bfloat16."""
    is_slower = runtime.config.precision == "auto" and _cpu_has("amx_bf16")
    return choose(runtime).type == "cpu" and runtime.config.precision != "full" and not is_slower


def uses_bfloat16(runtime: Runtime) -> bool:
    """Tell whether to compute in bfloat16."""
    return runtime.config.precision == "auto" and has_fast_bfloat16(choose(runtime))


def mixed_precision(runtime: Runtime) -> AbstractContextManager[object]:
    fast = uses_bfloat16(runtime)
    device = choose(runtime)
    return torch.autocast(device.type if fast else "cpu", torch.bfloat16, enabled=fast)


class Batcher:
    """Runs work in batches of like length, which shrink for good if the GPU runs out of memory."""

    def __init__(self, budget: int) -> None:
        self._budget = budget

    def run(self, sizes: Sequence[int], compute: Callable[[list[int]], None]) -> None:
        groups = deque(by_length(sizes, self._budget))
        while groups:
            try:
                compute(groups[0])
                groups.popleft()
            except RuntimeError as error:
                if not is_out_of_memory(error):
                    raise
                if len(groups[0]) == 1:
                    raise too_little_memory() from None
                self._budget = len(groups[0]) * sizes[groups[0][-1]] // 2
                left = [index for group in groups for index in group]
                regrouped = by_length([sizes[index] for index in left], self._budget)
                groups = deque([left[place] for place in group] for group in regrouped)
