"""A pack's engines, loaded and polled together."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, Self

import numpy as np

from engines.errors import EngineError
from engines.forms import clean
from engines.hub import EncoderSource
from engines.pack import Pack
from engines.protocol import AffixEvidence, Distributions, Engine, ExplainsAffixes
from engines.registry import checked, engine_class
from engines.runtime import Runtime
from engines.vote import FittedVote, Indices, ballot, majority

REMOTE = "udpipe2"


@dataclass(frozen=True)
class Poll:
    """What the engines said of some words. Tags are indices into the pack's tags."""

    engines: tuple[str, ...]
    ballots: Indices  # a column per engine
    combined: Distributions  # calibrated
    majority: Indices

    @classmethod
    def of(
        cls, said: Mapping[str, Distributions], combined: Distributions, merit: list[float]
    ) -> Self:
        ballots = np.column_stack([ballot(p) for p in said.values()])
        return cls(tuple(said), ballots, combined, majority(ballots, merit, combined.shape[1]))

    def choice(self, method: str) -> Indices:
        return self.majority if method == "majority" else self.combined.argmax(1)


class Electorate(Protocol):
    """Whatever can be polled."""

    @property
    def label(self) -> str: ...

    @property
    def tags(self) -> tuple[str, ...]: ...

    @property
    def engines(self) -> tuple[str, ...]: ...

    @property
    def device(self) -> str: ...

    def poll(self, sentences: Sequence[Sequence[str]]) -> Poll: ...

    def explain(self, sentences: Sequence[Sequence[str]]) -> list[AffixEvidence] | None: ...


class Ensemble:
    """Engines that cannot run, at the start or later, are left out and reported to `notify`."""

    def __init__(
        self,
        pack: Pack,
        wanted: Iterable[str] | None,
        runtime: Runtime,
        notify: Callable[[str], None],
        fetch: Callable[[EncoderSource], None],
    ) -> None:
        """`fetch` is called for an encoder that is not here, and gets it or raises."""
        self.pack, self._runtime, self._notify = pack, runtime, notify
        self.label, self.tags = pack.label, pack.manifest.tags
        self._engines: dict[str, Engine] = {}
        self._votes: dict[tuple[str, ...], FittedVote] = {}
        self._faults: list[str] = []
        chosen = select(pack, wanted, runtime)
        for encoder in missing_encoders(pack, chosen):
            try:
                fetch(encoder)
            except EngineError as error:
                needy = [e for e in chosen if _encoder_of(pack, e) == encoder]
                chosen = tuple(engine for engine in chosen if engine not in needy)
                self._leave_out(needy, error)
        for engine in chosen:
            try:
                self._engines[engine] = self._load(engine)
            except (EngineError, OSError) as error:
                self._leave_out([engine], error)
        for notice in runtime.notices:
            notify(notice)
        self._fitted()

    @property
    def engines(self) -> tuple[str, ...]:
        return tuple(self._engines)

    @property
    def device(self) -> str:
        return self._runtime.device_used or "cpu"

    def poll(self, sentences: Sequence[Sequence[str]]) -> Poll:
        cleaned = [clean(forms) for forms in sentences if forms]
        said = {}
        for name, engine in list(self._engines.items()):
            try:
                said[name] = engine.predict(cleaned)
            except EngineError as error:
                del self._engines[name]
                self._leave_out([name], error)
        fitted, members = self._fitted(), self.pack.manifest.engines
        if fitted not in self._votes:
            self._votes[fitted] = self.pack.vote(fitted)
        merit = [members[name].scores.merit if name in members else 0 for name in said]
        return Poll.of(said, self._votes[fitted].combine([said[name] for name in fitted]), merit)

    def explain(self, sentences: Sequence[Sequence[str]]) -> list[AffixEvidence] | None:
        """A row per word, if an engine that weighs affixes is running."""
        cleaned = [clean(forms) for forms in sentences if forms]
        able = (engine for engine in self._engines.values() if isinstance(engine, ExplainsAffixes))
        return next((engine.explain(cleaned) for engine in able), None)

    def _load(self, engine: str) -> Engine:
        if engine in self.pack.manifest.engines:
            return self.pack.load_engine(engine, self._runtime)
        guest = engine_class(engine).load(self.pack.folder, self.pack.manifest.tags, self._runtime)
        self._notify(
            f"{engine} is not part of this pack: its tags are shown and count in the majority, "
            "but have no weight in the fitted vote. Train a pack with it to give it one."
        )
        return guest

    def _fitted(self) -> tuple[str, ...]:
        fitted = tuple(name for name in self._engines if name in self.pack.manifest.engines)
        if not fitted:
            raise EngineError(" ".join(["None of the pack's engines is running.", *self._faults]))
        return fitted

    def _leave_out(self, engines: list[str], error: Exception) -> None:
        self._faults.append(f"{', '.join(engines)} cannot run: {error}.")
        self._notify(f"{self._faults[-1]} The vote and its risks come from the other engines.")


def select(pack: Pack, wanted: Iterable[str] | None, runtime: Runtime) -> tuple[str, ...]:
    """The engines to run: those asked for, or the pack's own and any server that was named."""
    members = pack.manifest.engines
    if wanted is None:
        wanted = [name for name in members if name != REMOTE] + [REMOTE] * bool(runtime.server)
    chosen = checked(wanted)
    if absent := [name for name in chosen if name not in members and name != REMOTE]:
        raise EngineError(
            f"{pack.folder}: no {absent[0]} in this pack; it has {', '.join(members)}"
        )
    return chosen


def missing_encoders(pack: Pack, engines: Iterable[str]) -> list[EncoderSource]:
    needed = dict.fromkeys(_encoder_of(pack, engine) for engine in engines)
    return [encoder for encoder in needed if encoder and encoder.folder() is None]


def _encoder_of(pack: Pack, engine: str) -> EncoderSource | None:
    member = pack.manifest.engines.get(engine)
    return member.encoder if member else None
