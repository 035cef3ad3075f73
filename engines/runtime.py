"""Where engines run, and what they share while they do."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

DEVICES = ("auto", "cpu", "cuda", "mps")


@dataclass(frozen=True)
class Server:
    """A UDPipe 2 service. Only the user names one; a pack never can."""

    url: str
    model: str | None = None


@dataclass
class Runtime:
    """One per run. Engines fill in `device_used`, `notices` and `encoders` as they start."""

    device: str = "auto"
    server: Server | None = None
    precision: str = "auto"  # or "full"; or "int8", as on a CPU without bfloat16
    cache: Path | None = None  # for 8-bit copies of encoders; none is made without it
    threads: int | None = None  # for torch, where other processes need the other cores
    device_used: str | None = None
    notices: list[str] = field(default_factory=list)
    encoders: dict[object, Any] = field(default_factory=dict)  # frozen ones, each loaded once
    remembered_words: int = 0  # whose vectors a frozen encoder keeps, beyond those in use
    busy_cores: int = 0  # taken by an engine that is training in a process of its own
