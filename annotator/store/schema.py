"""The tables of a project. A change here needs a step in `migrations.py`."""

import os
import re
from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    text,
)

metadata = MetaData()


class Name(TypeDecorator[str]):
    """Of a file or folder. One that is not valid Unicode is kept as the system's own bytes."""

    impl, cache_ok = Text, True

    def process_bind_param(self, value: str | None, dialect: Any) -> str | bytes | None:
        return os.fsencode(value) if value and re.search("[\ud800-\udfff]", value) else value

    def process_result_value(self, value: str | bytes | None, dialect: Any) -> str | None:
        return None if value is None else os.fsdecode(value)


def _id() -> Column[int]:
    return Column("id", Integer, primary_key=True)


def _required(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, nullable=False)


def _zero(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, server_default=text("0"))


settings = Table(
    "settings",
    metadata,
    Column("name", Text, primary_key=True),
    _required("value", JSON),
)

documents = Table(
    "documents",
    metadata,
    _id(),
    _required("path", Name),  # relative to the project's folder, when it lies below it
    Column("digest", Text),  # SHA-256 of the bytes; NULL until they are all here
    Column("moved_to", Name),  # the project in which the work on it went on
    _zero("reference", Boolean),  # gold, consulted for precedents and never reviewed
    Column("position", Integer),  # the word at which work stopped
    Column("visited_at", Text),
    # Running totals of its words; see `changes.py`.
    _zero("words", Integer),
    _zero("voted", Integer),
    _zero("confirmed", Integer),
    _zero("corrected", Integer),
    _zero("conflicts", Integer),
    _zero("queued_ambiguous", Integer),
    _zero("queued_other", Integer),
    _zero("risk_ambiguous", Float),
    _zero("risk_other", Float),
)

sentences = Table(
    "sentences",
    metadata,
    _id(),
    _required("document_id", ForeignKey("documents.id")),
    Column("number", Integer),  # from 1; NULL once the sentence has left the file
    Column("columns", Text),  # of a CoNLL-U Plus file
    _required("raw", LargeBinary),
    Index("sentences_in_order", "document_id", "number"),
)

runs = Table(
    "runs",
    metadata,
    _id(),
    _required("at", Text),
    _required("pack", Name),
    _required("engines", JSON),
    _required("device", Text),
    _required("method", Text),
    _required("notices", JSON),
)

words = Table(
    "words",
    metadata,
    _id(),
    _required("document_id", ForeignKey("documents.id")),
    _required("sentence_id", ForeignKey("sentences.id")),
    Column("number", Integer),  # its sentence's; NULL once the word has left the file
    _required("position", Integer),  # its ID
    _required("form", Text),
    _required("key", Text),
    _required("lemma", Text),
    _required("feats", Text),
    Column("file_tag", Text),
    _zero("ambiguous", Boolean),
    _zero("invalid", Boolean),  # the file's tag is not in the tag set
    _zero("assigned", Boolean),  # in a packet: its annotator is to decide it
    # The latest vote.
    Column("run_id", ForeignKey("runs.id")),
    Column("vote_tag", Text),
    Column("ballots", Text),  # a tag per engine of the run; `_` for none
    Column("candidates", Text),  # tag, probability, tag, probability...
    Column("affixes", Text),  # JSON
    Column("pair", Text),  # the two tags most in question
    _zero("disputed", Boolean),
    Column("vote_risk", Float),
    Column("file_risk", Float),
    Column("unlearned", Text),  # JSON of the vote columns as they were before learning amended them
    # What its decisions come to; see `standing.py`.
    Column("chosen_tag", Text),
    Column("chosen_lemma", Text),
    Column("chosen_feats", Text),
    Column("verdict", Text),
    Column("mark", Text),
    _zero("retagged", Boolean),
    # Derived from the columns above; see `changes.py`.
    Column("tag", Text),
    Column("risk", Float),
    Column("state", Text, nullable=False, server_default="unseen"),
    _zero("queued", Boolean),
    Index("words_of_sentence", "sentence_id", "position"),
    Index("words_by_key", "key"),
    Index("words_decided", "key", "verdict", sqlite_where=text("verdict IS NOT NULL")),
    Index(
        "words_queued",
        text("risk DESC"),
        *("document_id", "number", "position", "ambiguous", "invalid", "disputed"),
        *("state", "key", "pair", "queued"),
        sqlite_where=text("queued = 1"),
    ),
)

steps = Table(
    "steps",
    metadata,
    _id(),
    Column("uid", Text, nullable=False, unique=True),
    _required("reviewer", Text),
    _required("action", Text),
    _required("status", Text),  # done, undone, or dropped: undone and no longer redoable
    Index("steps_to_undo", "reviewer", "status"),
)

decisions = Table(
    "decisions",
    metadata,
    _id(),
    _required("step_id", ForeignKey("steps.id")),  # of an undo or redo: the step that it acts on
    _required("at", Text),  # ISO 8601, with the offset
    _required("reviewer", Text),
    _required("word_id", ForeignKey("words.id")),
    _required("action", Text),
    Column("old_tag", Text),
    Column("new_tag", Text),
    Column("old_lemma", Text),
    Column("new_lemma", Text),
    Column("old_feats", Text),
    Column("new_feats", Text),
    Column("note", Text),
    Index("decisions_of_word", "word_id"),
    Index("decisions_of_step", "step_id"),
)

exports = Table(
    "exports",
    metadata,
    _id(),
    _required("document_id", ForeignKey("documents.id")),
    _required("at", Text),
    _required("path", Name),
    _required("digest", Text),
    _required("written", LargeBinary),  # the tags that were not the file's; see `exports.py`
)

samples = Table(
    "samples",
    metadata,
    _id(),
    _required("word_id", ForeignKey("words.id")),
    _required("round", Integer),  # of spot checks
)

packets = Table(
    "packets",
    metadata,
    _id(),
    Column("uid", Text, nullable=False, unique=True),
    _required("at", Text),
    _required("annotator", Text),
    _required("blind", Boolean),
    _required("file_tags", LargeBinary),  # of its words, when it was handed out
)

TRIGGERS = [
    f"CREATE TRIGGER decisions_no_{verb.lower()} BEFORE {verb} ON decisions "
    "BEGIN SELECT RAISE(ABORT, 'the log only grows'); END"
    for verb in ("UPDATE", "DELETE")
]
