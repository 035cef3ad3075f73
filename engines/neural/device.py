"""Choosing the device and the precision that torch computes in."""

import shutil
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import cache

import torch

from engines.errors import DeviceError, EngineError
from engines.runtime import Runtime
from engines.text.forms import by_length
from resources.text import tr

# uv finds the build of torch that suits the card's driver.
CUDA_FIX = (
    f'"{sys.executable}" -m pip install uv && '
    f'"{sys.executable}" -m uv pip install --reinstall-package torch --torch-backend=auto torch'
)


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


def _choose(wanted: str, notices: list[str]) -> str:
    if wanted in ("auto", "cuda"):
        if _cuda_works():
            return "cuda"
        card = _nvidia_card()
        advice = tr(
            "This machine has an NVIDIA card ({card}) that the installed torch {version} "
            "cannot use. To use it, run: {cuda_fix}",
            card=card,
            version=torch.__version__,
            cuda_fix=CUDA_FIX,
        )
        if wanted == "cuda":
            raise DeviceError(advice if card else tr("no CUDA device was found"))
        if card:
            notices.append(advice)
    if wanted in ("auto", "mps") and torch.backends.mps.is_available():
        return "mps"
    if wanted == "mps":
        raise DeviceError(tr("no MPS device was found"))
    return "cpu"


def _cuda_works() -> bool:
    """Try a kernel, since a visible card can be too old or too new for the installed ones."""
    try:
        return torch.cuda.is_available() and bool(torch.ones(1, device="cuda").add(1).item())
    except RuntimeError:
        return False


def _nvidia_card() -> str | None:
    tool = shutil.which("nvidia-smi")
    if tool is None:
        return None
    command = [tool, "--query-gpu=name", "--format=csv,noheader"]
    try:
        answer = subprocess.run(command, capture_output=True, text=True, timeout=10, check=True)
    except (OSError, subprocess.SubprocessError):
        return None
    return answer.stdout.strip().partition("\n")[0] or None


@cache
def has_fast_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    capabilities: dict[str, bool] = getattr(
        torch.cpu, "get_capabilities", dict
    )()  # not in older torch
    return device.type == "cpu" and any(capabilities.get(c) for c in ("avx512_bf16", "amx_bf16"))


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
            except torch.OutOfMemoryError:
                if len(groups[0]) == 1:
                    raise EngineError(
                        tr("the GPU has too little memory; try --device cpu")
                    ) from None
                self._budget = len(groups[0]) * sizes[groups[0][-1]] // 2
                left = [index for group in groups for index in group]
                regrouped = by_length([sizes[index] for index in left], self._budget)
                groups = deque([left[place] for place in group] for group in regrouped)
