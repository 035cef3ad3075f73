"""The values that go in and out of a project."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from resources.text import marked


class Action(StrEnum):
    CONFIRM = marked("confirm")
    CORRECT = marked("correct")
    RULE = marked("rule")  # an adjudicator's choice, which outranks the others
    SKIP = marked("skip")
    FLAG = marked("flag")
    RETAG = marked("retag")  # sets the file's tag aside, so that the word follows the vote
    OUTDATE = marked("outdate")  # the word was edited outside, which voids the decisions before
    UNDO = marked("undo")
    REDO = marked("redo")


CHOICES = (Action.CONFIRM, Action.CORRECT, Action.RULE)


class State(StrEnum):
    UNSEEN = marked("unseen")
    CONFIRMED = marked("confirmed")
    CORRECTED = marked("corrected")
    CONFLICT = marked("conflict")
    SKIPPED = marked("skipped")
    FLAGGED = marked("flagged")


SETTLED = (State.CONFIRMED, State.CORRECTED)


class Totals(NamedTuple):
    """Counts over words. Queued words and risks are those that nobody has settled yet."""

    words: int = 0
    voted: int = 0
    confirmed: int = 0
    corrected: int = 0
    conflicts: int = 0
    queued_ambiguous: int = 0
    queued_other: int = 0
    risk_ambiguous: float = 0
    risk_other: float = 0


class Document(NamedTuple):
    id: int
    path: Path
    digest: str
    moved_to: Path | None
    position: int | None
    visited_at: str | None
    totals: Totals


class StoredSentence(NamedTuple):
    id: int
    document_id: int
    number: int | None
    columns: str | None
    raw: bytes


class NewWord(NamedTuple):
    form: str
    key: str
    lemma: str
    feats: str
    file_tag: str | None
    ambiguous: bool
    invalid: bool


class NewSentence(NamedTuple):
    columns: str | None
    raw: bytes
    words: Sequence[NewWord | None]  # None leaves room for a word that moves in


class Word(NamedTuple):
    """A row of `words`; the schema says what each column is."""

    id: int
    document_id: int
    sentence_id: int
    number: int | None
    position: int
    form: str
    key: str
    lemma: str
    feats: str
    file_tag: str | None
    ambiguous: bool
    invalid: bool
    assigned: bool
    run_id: int | None
    vote_tag: str | None
    ballots: str | None
    candidates: str | None
    affixes: str | None
    pair: str | None
    disputed: bool
    vote_risk: float | None
    file_risk: float | None
    unlearned: str | None
    chosen_tag: str | None
    chosen_lemma: str | None
    chosen_feats: str | None
    verdict: str | None
    mark: str | None
    retagged: bool
    tag: str | None
    risk: float | None
    state: str
    queued: bool

    @property
    def unreviewed_tag(self) -> str | None:
        """The tag that it has without any person's choice."""
        return (None if self.retagged else self.file_tag) or self.vote_tag

    @property
    def probabilities(self) -> dict[str, float]:
        """The vote's, for the tags that have any to speak of; the likeliest first."""
        parts = (self.candidates or "").split()
        return dict(zip(parts[::2], map(float, parts[1::2]), strict=True))


class Outcomes(NamedTuple):
    """As much of a sentence's words as an export needs, a column each."""

    ids: Sequence[int] = ()
    tags: Sequence[str | None] = ()
    lemmas: Sequence[str] = ()
    feats: Sequence[str] = ()
    file_tags: Sequence[str | None] = ()
    origins: Sequence[str] = ()  # of the tags: confirmed, corrected, file, machine or untagged


class Vote(NamedTuple):
    vote_tag: str
    ballots: str
    candidates: str
    affixes: str | None
    pair: str | None
    disputed: bool
    vote_risk: float
    file_risk: float | None


class Run(NamedTuple):
    """Which engines voted, when and where."""

    at: str
    pack: str
    engines: list[str]
    device: str
    method: str
    notices: list[str]


class Change(NamedTuple):
    """A decision that is yet to be logged."""

    word_id: int
    action: Action
    tag: str | None = None
    lemma: str | None = None
    feats: str | None = None
    note: str | None = None


class Decision(NamedTuple):
    id: int
    step_id: int
    at: str
    reviewer: str
    word_id: int
    action: str
    old_tag: str | None
    new_tag: str | None
    old_lemma: str | None
    new_lemma: str | None
    old_feats: str | None
    new_feats: str | None
    note: str | None
