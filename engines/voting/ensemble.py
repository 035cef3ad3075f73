"""A pack's engines, loaded and run together."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import compress

import numpy as np

from engines.errors import DeviceError, EngineError, cause
from engines.layers.analyser import Analyser
from engines.layers.vote import MIN_PROBABILITY
from engines.packs.hub import EncoderSource
from engines.packs.pack import Pack
from engines.protocol import (
    AffixEvidence,
    Distributions,
    Engine,
    ExplainsAffixes,
    Forms,
    LayerScores,
    ScoresLayers,
)
from engines.registry import checked, engine_class
from engines.runtime import Runtime, Server
from engines.text.forms import clean
from engines.text.lexicon import listed
from engines.text.portuguese.words import implied_tags
from engines.text.spelling import simplified
from engines.voting.calibration import unfamiliarity
from engines.voting.cascade import BRIEF_FLOOR, Cascade, CascadeMask
from engines.voting.prediction import NOT_ASKED, BatchPrediction, Query, Task
from engines.voting.vote import Array, FittedVote, Mask, ballot, majority
from resources.text import tr

REMOTE = "udpipe2"
_IMPLIED = 0.99  # the share of the vote that a multiword token has on a tag that it implies


class Ensemble:
    """Engines that cannot run, at the start or later, are left out and reported to `notify`."""

    def __init__(
        self,
        pack: Pack,
        wanted: Iterable[str] | None,
        runtime: Runtime,
        notify: Callable[[str], None],
        fetch: Callable[[EncoderSource], None],
        cascade: Cascade | None = None,
        task: Task | None = None,
    ) -> None:
        """Load the engines. `fetch` is called for a missing encoder, and gets it or raises."""
        self.pack = pack
        self._runtime = runtime.in_language(pack.manifest.language)
        self._listener = notify
        self.notices: list[str] = []
        self.label = pack.label
        self.encoders = pack.encoders
        self.tags = pack.manifest.tags
        self._task = task or Task()
        floor = BRIEF_FLOOR if cascade and not cascade.for_queue else MIN_PROBABILITY
        self._analyser = Analyser(pack, self._task, floor)
        self._cascade = cascade
        self._ambiguous = frozenset(pack.manifest.ambiguous)
        self._engines: dict[str, Engine] = {}
        self._votes: dict[tuple[str, ...], FittedVote] = {}
        self._faults: list[str] = []
        chosen = select(pack, wanted, runtime.config.server)
        for encoder in missing_encoders(pack, chosen):
            try:
                fetch(encoder)
            except EngineError as error:
                with_encoder = [e for e in chosen if _encoder_of(pack, e) == encoder]
                chosen = tuple(engine for engine in chosen if engine not in with_encoder)
                self._drop_engines(with_encoder, error)
        for engine in chosen:
            try:
                self._engines[engine] = self._load(engine)
            except DeviceError:
                raise
            except Exception as error:  # whatever is wrong with one engine, the others can vote
                self._drop_engines([engine], error)
        self._pass_on_notices()
        self._check_any_running()

    @property
    def engines(self) -> tuple[str, ...]:
        return tuple(self._engines)

    @property
    def device(self) -> str:
        return self._runtime.status.device or "cpu"

    def predict_batches(self, batches: Iterable[Sequence[Query]]) -> Iterator[BatchPrediction]:
        return map(self.predict_batch, batches)

    def predict_batch(self, queries: Sequence[Query]) -> BatchPrediction:
        queries = [query for query in queries if query.forms]
        sentences = [clean(query.forms) for query in queries]
        if self.pack.manifest.simplifies:
            sentences = list(map(simplified, sentences))
        signs = unfamiliarity(sentences, self.pack.lexicon)
        found: dict[str, LayerScores] = {}
        slow = self._cascade.slow_engines(self._engines) if self._cascade else []
        # Nearly every sentence has a doubtful arc, so the engines of other layers read them all.
        slow = [name for name in slow if name not in self._layer_engines()]
        quick = [name for name in self._engines if name not in slow]
        probabilities = self._ask(quick, sentences, found)
        ambiguous = listed(self._ambiguous, sentences)
        everything = np.ones(len(ambiguous), bool)
        mask = CascadeMask(everything, everything)
        combined = np.empty((len(ambiguous), len(self.tags)), np.float32)
        if (
            self._cascade
            and sentences
            and len(self._fitted(probabilities)) > 1
            and self._fitted(slow)
        ):
            combined = self._combine(probabilities, ambiguous, signs)
            first = np.column_stack([ballot(p) for p in probabilities.values()])
            mask = self._cascade.select_words(
                queries, probabilities, slow, self.tags, first, combined, ambiguous
            )
        passages = mask.passages(sentences)
        rows = mask.asked
        later = {name: p[rows[mask.read]] for name, p in self._ask(slow, passages, found).items()}
        asked = {name: p[rows] for name, p in probabilities.items()} | later
        combined[rows] = self._combine(asked, ambiguous[rows], signs[rows])
        if self.pack.manifest.language == "pt":
            _favour_implied_tags(queries, combined, self.tags)
        ballots = np.full((len(rows), len(self._engines)), NOT_ASKED)
        for column, name in enumerate(self._engines):
            ballots[rows if name in later else slice(None), column] = ballot(
                (probabilities | later)[name]
            )
        members = self.pack.manifest.engines
        dev_accuracy = [
            members[name].scores.dev_accuracy if name in members else 0 for name in self._engines
        ]
        winners = majority(ballots, dev_accuracy, len(self.tags))
        affixes = self._affixes(passages, mask)
        prediction = BatchPrediction(self.engines, ballots, combined, winners, affixes)
        if found:
            return self._analyser.analyse(queries, prediction, found, signs)
        return self._analyser.fit_tags(queries, prediction)

    def _ask(
        self, names: list[str], sentences: list[Forms], found: dict[str, LayerScores]
    ) -> dict[str, Distributions]:
        """Return the engines' tags, and add their scores for the task's layers to `found`."""
        probabilities = {}
        for name in names:
            engine = self._engines[name]
            try:
                if sentences and name in self._layer_engines() and isinstance(engine, ScoresLayers):
                    found[name] = engine.score_layers(sentences)
                probabilities[name] = (
                    found[name].tags if name in found else engine.predict(sentences)
                )
            except Exception as error:
                del self._engines[name]
                self._drop_engines([name], error)
        self._pass_on_notices()
        self._check_any_running()
        return probabilities

    def _layer_engines(self) -> list[str]:
        members = self.pack.manifest.engines
        able = [name for name in self._fitted(self._engines) if members[name].all_layers]
        return able if self._task.layers else []

    def _combine(
        self, probabilities: Mapping[str, Distributions], ambiguous: Mask, signs: Array
    ) -> Distributions:
        fitted = self._fitted(probabilities)
        if fitted not in self._votes:
            self._votes[fitted] = self.pack.vote(fitted)
        rows = [probabilities[name] for name in fitted]
        return self._votes[fitted].combine(rows, ambiguous, signs)

    def _affixes(self, passages: list[Forms], mask: CascadeMask) -> list[AffixEvidence | None]:
        for engine in self._engines.values():
            if isinstance(engine, ExplainsAffixes):
                evidence = compress(engine.explain(passages), mask.asked[mask.read])
                return [next(evidence) if asked else None for asked in mask.asked]
        return []

    def _load(self, engine: str) -> Engine:
        if engine in self.pack.manifest.engines:
            return self.pack.load_engine(engine, self._runtime)
        external = engine_class(engine).load(
            self.pack.folder, self.pack.manifest.tags, self._runtime
        )
        self._notify(
            tr(
                "{engine} is not part of this pack: its tags are shown and count in the majority, "
                "but have no weight in the fitted vote. Train a pack with it to give it one.",
                engine=engine,
            )
        )
        return external

    def _fitted(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple(name for name in names if name in self.pack.manifest.engines)

    def _check_any_running(self) -> None:
        if not self._fitted(self._engines):
            raise EngineError(
                " ".join([tr("None of the pack's engines is running."), *self._faults])
            )
        if self._task.layers and not self._layer_engines():
            able = (
                name for name, member in self.pack.manifest.engines.items() if member.all_layers
            )
            problem = tr("Lemmas, features and trees need one of: {names}.", names=", ".join(able))
            raise EngineError(" ".join([problem, *self._faults]))

    def _pass_on_notices(self) -> None:
        for notice in self._runtime.status.notices:
            if notice not in self.notices:
                self._notify(notice)

    def _notify(self, notice: str) -> None:
        self.notices.append(notice)
        self._listener(notice)

    def _drop_engines(self, engines: list[str], error: Exception) -> None:
        self._faults.append(
            tr("{names} cannot run: {cause}.", names=", ".join(engines), cause=cause(error))
        )
        self._notify(
            self._faults[-1] + " " + tr("The vote and its risks come from the other engines.")
        )


def _favour_implied_tags(
    queries: Sequence[Query], combined: Distributions, tags: tuple[str, ...]
) -> None:
    """Add what multiword tokens say of their words' tags, since engines read only the words."""
    columns = {}  # by row
    start = 0
    for query in queries:
        for first, last, token in query.tokens:
            for word, tag in implied_tags(token, query.forms[first - 1 : last]):
                if tag in tags:
                    columns[start + first - 1 + word] = tags.index(tag)
        start += len(query.forms)
    combined[[*columns]] *= 1 - _IMPLIED
    combined[[*columns], [*columns.values()]] += _IMPLIED


def select(pack: Pack, wanted: Iterable[str] | None, server: Server | None) -> tuple[str, ...]:
    """Return the engines to run: those asked for, or the pack's and any named server."""
    members = pack.manifest.engines
    if wanted is None:
        wanted = [name for name in members if name != REMOTE] + [REMOTE] * bool(server)
    chosen = checked(wanted)
    if absent := [name for name in chosen if name not in members and name != REMOTE]:
        raise EngineError(
            tr(
                "{folder}: no {absent} in this pack; it has {names}",
                folder=pack.folder,
                absent=absent[0],
                names=", ".join(members),
            )
        )
    return chosen


def missing_encoders(pack: Pack, engines: Iterable[str]) -> list[EncoderSource]:
    needed = dict.fromkeys(_encoder_of(pack, engine) for engine in engines)
    return [encoder for encoder in needed if encoder and encoder.folder() is None]


def _encoder_of(pack: Pack, engine: str) -> EncoderSource | None:
    member = pack.manifest.engines.get(engine)
    return member.encoder if member else None
