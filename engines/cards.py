"""The machine's NVIDIA card, and installing the build of torch that suits it.

`run.py` uses this before anything is installed, so it needs the standard library alone.
"""

import shutil
import subprocess
import sys
from typing import NamedTuple

_OLDEST = 5.0  # the compute capability of the oldest cards that any build supports
_OLDEST_FOR_NEW_CUDA = 7.5  # CUDA 12.6 was the last for older ones, such as a GTX 10xx


class Card(NamedTuple):
    name: str
    capability: float

    @property
    def is_supported(self) -> bool:
        return self.capability >= _OLDEST


def nvidia_card() -> Card | None:
    """Return the first card, if there is one with a driver recent enough to describe it."""
    command = [shutil.which("nvidia-smi") or "", "--query-gpu=name,compute_cap", "--format=csv"]
    try:
        answer = subprocess.run(
            command,
            capture_output=True,
            text=True,
            timeout=10,
            check=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        name, _, capability = answer.stdout.splitlines()[1].rpartition(",")
        return Card(name, float(capability))
    except (OSError, subprocess.SubprocessError, ValueError, IndexError):
        return None


def torch_backend(card: Card | None) -> str:
    """Return uv's name for the build to install. With `auto`, it goes by the card's driver."""
    if card is None or not card.is_supported:
        return "cpu"
    return "auto" if card.capability >= _OLDEST_FOR_NEW_CUDA else "cu126"


def install_torch(python: str, card: Card | None) -> bool:
    """Install that build for an interpreter, in place of any other. Tell whether it worked."""
    build = f"--torch-backend={torch_backend(card)}"
    steps = (
        ["pip", "install", "--quiet", "uv"],
        ["uv", "pip", "install", "--reinstall-package", "torch", build, "torch"],
    )
    return all(subprocess.call([python, "-m", *step], stdout=sys.stderr) == 0 for step in steps)
