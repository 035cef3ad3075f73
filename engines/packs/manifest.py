"""A pack's manifest: what it holds, where that came from, and how well it scores."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from engines.layers import LAYERS
from engines.packs.hub import EncoderSource
from engines.registry import checked

_PART = re.compile(r"(\w[\w.-]*/)*\w[\w.-]*")  # a name that cannot lead out of the pack


@dataclass(frozen=True)
class Scores:
    """Accuracy on the dev set, from 0 to 1. `ambiguous` is None if it had no such word."""

    all: float
    ambiguous: float | None
    layers: Mapping[str, float] = field(default_factory=dict)  # of the layers besides UPOS

    @property
    def dev_accuracy(self) -> float:
        return self.all if self.ambiguous is None else self.ambiguous


@dataclass(frozen=True)
class PackEngine:
    """An engine of a pack. `encoder` is the frozen encoder that it needs from outside the pack."""

    scores: Scores
    encoder: EncoderSource | None = None
    all_layers: bool = False  # it knows each of the pack's layers, and not only UPOS


@dataclass(frozen=True)
class Manifest:
    """The fields with defaults, but for `checksums`, are new in format 2."""

    name: str
    language: str | None
    tags: tuple[str, ...]  # the most frequent first
    ambiguous: tuple[str, ...]
    engines: dict[str, PackEngine]
    scores: Scores  # of the fitted vote
    provenance: dict[str, Any]
    layers: tuple[str, ...] = ("upos",)
    simplifies: bool = False  # its engines were trained on `simplified` sentences
    checksums: dict[str, str] = field(default_factory=dict)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        """Raise ValueError, LookupError, TypeError or AttributeError if it is damaged."""
        members = {name: _pack_engine(data["engines"][name]) for name in checked(data["engines"])}
        data = data | {name: tuple(value) for name, value in data.items() if type(value) is list}
        data |= {"engines": members, "scores": Scores(**data["scores"])}
        manifest = cls(**data)
        if any(tag.split() != [tag] for tag in manifest.tags):
            raise ValueError(manifest.tags)
        if not set(manifest.layers) <= set(LAYERS):
            raise ValueError(manifest.layers)
        if stray := [name for name in manifest.checksums if not _PART.fullmatch(name)]:
            raise ValueError(stray[0])
        if not isinstance(manifest.provenance["encoders"], dict):
            raise TypeError(manifest.provenance)
        return manifest


def _pack_engine(data: Mapping[str, Any]) -> PackEngine:
    encoder = data["encoder"] and EncoderSource.from_json(data["encoder"])
    return PackEngine(Scores(**data["scores"]), encoder, data.get("all_layers", False))
