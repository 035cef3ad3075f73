"""Where engines run, and what they share while they do."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

DEVICES = ("auto", "cpu", "cuda", "mps")


@dataclass(frozen=True)
class Server:
    """A UDPipe 2 service. Only the user names one; a pack never can."""

    url: str
    model: str | None = None


@dataclass(frozen=True)
class RuntimeConfig:
    device: str = "auto"
    server: Server | None = None
    precision: str = "auto"  # or "full"; or "int8", as on a CPU without AMX
    quantized_dir: Path | None = None  # for 8-bit copies of encoders; none is made without it
    threads: int | None = None  # for torch, where other processes need the other cores


@dataclass
class EncoderCache:
    """The frozen encoders of a run, each loaded once."""

    encoders: dict[object, Any] = field(default_factory=dict)
    max_words: int = 0  # whose vectors each keeps, beyond those in use


@dataclass
class RunStatus:
    """What engines report as they run."""

    device: str | None = None
    notices: list[str] = field(default_factory=list)
    busy_cores: int = 0  # taken by an engine that is training in a process of its own


@dataclass(frozen=True)
class Runtime:
    """What the engines of one run are given."""

    config: RuntimeConfig = field(default_factory=RuntimeConfig)
    cache: EncoderCache = field(default_factory=EncoderCache)
    status: RunStatus = field(default_factory=RunStatus)

    def in_language(self, code: str | None) -> "Runtime":
        """Return it with the server asked for that language's model, unless another is named."""
        server = self.config.server
        named = server and Server(server.url, server.model or code)
        return replace(self, config=replace(self.config, server=named))
