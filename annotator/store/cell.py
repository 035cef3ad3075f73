"""A word and its cells, with the rules for a cell's value, its risk and its place in the queue."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple
from zlib import crc32

from annotator.store.records import SETTLED, Layer, State
from annotator.store.vote import NOT_ASKED, Vote

QUEUE_RISK = 0.02
"""A cell on which all engines agree is still queued from this risk up."""

_FILE_VALUES = {Layer.UPOS: 9, Layer.LEMMA: 10, Layer.FEATS: 11, Layer.TREE: 12}  # in `Word`
_RIVAL_PROBABILITY = 0.001
_NO_BALLOT = {None, "", NOT_ASKED}


class Queued(IntEnum):
    NO = 0
    ALWAYS = 1
    WITH_ALL_WORDS = 2  # not listed when the queue is narrowed to the ambiguous words


@dataclass(slots=True)
class Cell:
    """A row of `cells`; the schema says what each column is."""

    word_id: int
    layer: str
    document_id: int
    number: int | None
    position: int
    key: str
    ambiguous: bool
    file_value: str | None
    invalid: bool = False
    assigned: bool = False
    run_id: int | None = None
    encoded_vote: str | None = None
    encoded_original_vote: str | None = None
    convention: str | None = None
    constrained: bool = False
    file_odds: float | None = None
    vote_value: str | None = None
    vote_risk: float | None = None
    file_risk: float | None = None
    disputed: bool = False
    pair: str | None = None
    chosen: str | None = None
    verdict: str | None = None
    mark: str | None = None
    retagged: bool = False
    overridden: bool = False
    value: str | None = None
    risk: float | None = None
    state: str = State.UNSEEN
    source: str = ""  # of the value: confirmed, corrected, file, machine or untagged
    queue: int = Queued.NO

    @property
    def vote(self) -> Vote | None:
        return Vote.decode(self.encoded_vote) if self.encoded_vote else None

    @property
    def original_vote(self) -> Vote | None:
        """Return the engines' own vote, before any learning or convention."""
        encoded = self.encoded_original_vote or self.encoded_vote
        return Vote.decode(encoded) if encoded else None

    @property
    def kept_file_value(self) -> str | None:
        """Return the file's value, unless a retag has set it aside."""
        return None if self.retagged else self.file_value

    @property
    def unreviewed_value(self) -> str | None:
        return self.kept_file_value or self.vote_value

    @property
    def constraint(self) -> tuple[str | None, ...]:
        """Return all of it that the votes on its sentence's other cells depend on."""
        return self.chosen or self.kept_file_value, self.value if self.layer == Layer.UPOS else None

    def probability(self, value: str) -> float | None:
        """Return the vote's probability of a value, weighed by the file's consistency."""
        return self._weighed(vote, value) if (vote := self.vote) else None

    def is_listed(self, ambiguous_only: bool) -> bool:
        return self.queue == Queued.ALWAYS if ambiguous_only else self.queue != Queued.NO

    def set_vote(self, vote: Vote, original: Vote | None = None) -> None:
        self.convention = None
        self.constrained = False
        self.encoded_vote = vote.encode()
        self.encoded_original_vote = original.encode() if original else None
        self._summarize(vote)

    def clear_vote(self) -> None:
        self.run_id = self.encoded_vote = self.encoded_original_vote = self.convention = None
        self.vote_value = self.vote_risk = self.file_risk = self.file_odds = self.pair = None
        self.disputed = self.constrained = False

    def set_file_value(self, value: str | None, invalid: bool) -> None:
        if value != self.file_value:
            self.file_odds = None
        self.file_value = value
        self.invalid = invalid
        if vote := self.vote:
            self._summarize(vote)

    def set_file_odds(self, odds: float | None) -> None:
        self.file_odds = odds
        if vote := self.vote:
            self._summarize(vote)

    def derive(self) -> None:
        """Work out the value, risk, state, source and queue from the other columns."""
        own = self.kept_file_value
        self.value = self.chosen or self.unreviewed_value
        self.risk = risk = (1.0 if self.invalid else self.file_risk) if own else self.vote_risk
        self.state = self.mark or self.verdict or State.UNSEEN
        if self.verdict in SETTLED:
            self.source = str(self.verdict)
        else:
            self.source = "file" if own else "machine" if self.value else "untagged"
        doubtful = (
            (self.disputed and self.layer == Layer.UPOS and not (own or self.convention))
            or self.assigned
            or (risk or 0) >= QUEUE_RISK
            or (own and self.vote_value and own != self.vote_value)
            or self.mark
            or self.verdict == State.CONFLICT
        )
        if self.number is None or not doubtful:
            self.queue = Queued.NO
        elif self.ambiguous or self.invalid or self.state in (State.FLAGGED, State.CONFLICT):
            self.queue = Queued.ALWAYS
        else:
            self.queue = Queued.WITH_ALL_WORDS

    def counts(self) -> tuple[float, ...]:
        """Return what it adds to its document's `Totals`, from `voted` on."""
        if self.number is None:
            return ()
        waiting = self.queue if self.state not in SETTLED else Queued.NO
        risk = (self.risk or 0) if self.chosen is None else 0
        return (
            self.run_id is not None,
            self.verdict == State.CONFIRMED,
            self.verdict == State.CORRECTED,
            self.verdict == State.CONFLICT,
            self.overridden,
            waiting == Queued.ALWAYS,
            waiting == Queued.WITH_ALL_WORDS,
            risk if self.ambiguous else 0,
            0 if self.ambiguous else risk,
            crc32(self._version().encode()) & 0xFFFF if self.run_id else 0,
        )

    def _version(self) -> str:
        """Return what a spot check depends on. Its own answers rank the other layers again."""
        if self.layer == Layer.UPOS:
            return f"{self.unreviewed_value}{self.risk or 0:.6f}"
        return f"{self.run_id}{self.kept_file_value}"

    def _weighed(self, vote: Vote, value: str) -> float:
        share = 1 - vote.risk(value)
        if not (self.file_odds and self.file_value):
            return share
        total = 1 + (self.file_odds - 1) * (1 - vote.risk(self.file_value))
        return share * (self.file_odds if value == self.file_value else 1) / total

    def _summarize(self, vote: Vote) -> None:
        """Copy what the queue sorts and filters by out of the vote."""
        cast = {*vote.ballots} - _NO_BALLOT
        rival = None
        if len({self.file_value or vote.value, *vote.probabilities, *cast}) > 1:  # most have none
            likely = [value for value, p in vote.probabilities.items() if p >= _RIVAL_PROBABILITY]
            named = (self.file_value, *likely, *vote.ballots)
            rival = next((v for v in named if v != vote.value and v not in _NO_BALLOT), None)
        self.vote_value = vote.value
        self.vote_risk = vote.risk(vote.value)
        self.file_risk = 1 - self._weighed(vote, self.file_value) if self.file_value else None
        self.disputed = len(cast) > 1
        has_pair = rival and self.layer == Layer.UPOS
        self.pair = " ".join(sorted((vote.value, rival or ""))) if has_pair else None


class Word(NamedTuple):
    """A row of `words`, with the cells that are stored for it."""

    id: int
    uid: int
    document_id: int
    sentence_id: int
    number: int | None
    position: int
    form: str
    key: str
    ambiguous: bool
    file_upos: str | None
    file_lemma: str | None
    file_feats: str | None
    file_tree: str | None
    cells: dict[str, Cell]

    def file_value(self, layer: Layer) -> str | None:
        return self[_FILE_VALUES[layer]]  # type: ignore[return-value]

    def value(self, layer: Layer) -> str | None:
        """Return the value that the word would be exported with."""
        cell = self.cells.get(layer)
        return cell.value if cell else self.file_value(layer)

    def cell(self, layer: Layer) -> Cell:
        """Return the stored cell, or else one that holds just the file's value."""
        if cell := self.cells.get(layer):
            return cell
        place = (self.document_id, self.number, self.position, self.key, self.ambiguous)
        cell = Cell(self.id, layer, *place, self.file_value(layer))
        cell.derive()
        return cell

    @property
    def upos(self) -> Cell:
        return self.cell(Layer.UPOS)

    @property
    def tag(self) -> str | None:
        return self.value(Layer.UPOS)

    @property
    def lemma(self) -> str:
        return self.value(Layer.LEMMA) or "_"

    @property
    def feats(self) -> str:
        return self.value(Layer.FEATS) or "_"
