"""The values that go in and out of a project."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from resources.text import marked

OUTSIDE = ""
"""The reviewer of an outside edit."""


class Layer(StrEnum):
    UPOS = "upos"
    LEMMA = "lemma"
    FEATS = "feats"
    TREE = "tree"


class Action(StrEnum):
    CONFIRM = marked("confirm")
    CORRECT = marked("correct")
    RULE = marked("rule")  # an adjudicator's choice, which outranks the others
    DERIVE = marked("derive")  # a lemma or features that follow from the step's tag
    SKIP = marked("skip")
    FLAG = marked("flag")
    RETAG = marked("retag")  # sets the file's value aside, so that the cell follows the vote
    EDIT = marked("edit")  # an outside edit, which overrides one step's decision on the cell
    CLEAR = marked("clear")  # sets aside the decisions on a cell whose word or head has changed
    REVISE = marked("revise")  # changes words, sentences or other columns; see `Revision`
    REINSTATE = marked("reinstate")  # puts overridden decisions back
    ACCEPT = marked("accept")  # gives overridden decisions up
    UNDO = marked("undo")
    REDO = marked("redo")


CHOICES = (Action.CONFIRM, Action.CORRECT, Action.RULE)
REVERSALS = (Action.UNDO, Action.REDO)


class State(StrEnum):
    UNSEEN = marked("unseen")
    CONFIRMED = marked("confirmed")
    CORRECTED = marked("corrected")
    CONFLICT = marked("conflict")
    SKIPPED = marked("skipped")
    FLAGGED = marked("flagged")


SETTLED = (State.CONFIRMED, State.CORRECTED)


class Totals(NamedTuple):
    """Counts over one layer. Queued cells and risks are those that nobody has settled yet."""

    words: int = 0
    voted: int = 0
    confirmed: int = 0
    corrected: int = 0
    conflicts: int = 0
    overridden: int = 0
    queued_ambiguous: int = 0
    queued_other: int = 0
    risk_ambiguous: float = 0
    risk_other: float = 0
    checksum: int = 0

    @property
    def queued(self) -> int:
        return self.queued_ambiguous + self.queued_other


class Document(NamedTuple):
    """A row of `documents`; the schema says what each column is."""

    id: int
    uid: str
    path: Path
    digest: str
    export_id: int | None
    reference: bool
    vote_due: bool
    position: int | None
    visited_at: str | None
    text_path: Path | None
    text_digest: str | None
    text_options: Sequence[Any] | None
    edited: bool
    base_digest: str  # of the bytes last read or written at its path
    totals: Totals  # of the tags


class StoredSentence(NamedTuple):
    id: int
    document_id: int
    number: int | None
    columns: str | None
    raw: bytes


class NewWord(NamedTuple):
    form: str
    key: str
    ambiguous: bool
    file_upos: str | None
    file_lemma: str | None
    file_feats: str | None
    file_tree: str | None


class NewSentence(NamedTuple):
    number: int | None
    columns: str | None
    raw: bytes
    words: Sequence[NewWord | int]  # an id stands for a word that the project already has
    uids: Sequence[int]


class Run(NamedTuple):
    """Which engines voted, when and where."""

    at: str
    pack: str
    engines: list[str]
    device: str
    method: str
    notices: list[str]
    encoders: dict[str, str]  # by engine


class Change(NamedTuple):
    """A decision that is yet to be logged."""

    word_id: int
    action: Action
    value: str | None = None
    layer: Layer = Layer.UPOS
    note: str | None = None
    overrides: int | None = None


class Step(NamedTuple):
    id: int
    uid: str
    clock: int
    at: str
    reviewer: str
    action: str
    reverses: int | None


class Decision(NamedTuple):
    """A row of `decisions`, with its step's time, author and status."""

    id: int
    step_id: int
    word_id: int
    origin: int
    layer: str
    action: str
    old: str | None
    new: str | None
    overrides: int | None
    note: str | None
    at: str
    reviewer: str
    undone: bool
