"""The tables of a project. A change to a released schema needs a step in `migrations`.

An `id` is a row number, and means nothing outside its file. A `uid` survives copying and merging.
"""

import os
import re
from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Connection,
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

APPLICATION_ID = 0x56455244  # "VERD"
VERSION = 2  # SQLite's `user_version`

metadata = MetaData()


class FileName(TypeDecorator[str]):
    """A path. One that is not valid Unicode is kept as the system's own bytes."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Any) -> str | bytes | None:
        return os.fsencode(value) if value and re.search("[\ud800-\udfff]", value) else value

    def process_result_value(self, value: str | bytes | None, dialect: Any) -> str | None:
        return None if value is None else os.fsdecode(value)


def _id() -> Column[int]:
    return Column("id", Integer, primary_key=True)


def _uid() -> Column[str]:
    return Column("uid", Text, nullable=False, unique=True)


def _key(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, primary_key=True)


def _required(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, nullable=False)


def _zero(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, server_default=text("0"))


settings = Table("settings", metadata, _key("name", Text), _required("value", JSON))

documents = Table(
    "documents",
    metadata,
    _id(),
    _uid(),
    _required("path", FileName),  # relative to the project's folder
    Column("digest", Text),  # SHA-256 of the stored bytes; NULL until they are all here
    Column("export_id", Integer),  # the export that has since replaced those bytes on disk
    _zero("reference", Boolean),  # gold, consulted for precedents and never reviewed
    Column("replaced_by", Integer),  # the document that continues it, under another name
    _zero("words", Integer),
    _zero("vote_due", Boolean),  # a reload added words after the engines had voted
    Column("position", Integer),  # the word at which work stopped
    Column("visited_at", Text),
    Column("text_path", FileName),  # the plain text that it was split from
    Column("text_digest", Text),
    Column("text_options", JSON),  # how it was split
    _zero("edited", Boolean),  # outside Veredito, since it was imported or split
)

totals = Table(  # running sums over `cells`
    "totals",
    metadata,
    _key("document_id", ForeignKey("documents.id")),
    _key("layer", Text),
    _zero("voted", Integer),
    _zero("confirmed", Integer),
    _zero("corrected", Integer),
    _zero("conflicts", Integer),
    _zero("overridden", Integer),
    _zero("queued_ambiguous", Integer),
    _zero("queued_other", Integer),
    _zero("risk_ambiguous", Float),
    _zero("risk_other", Float),
    _zero("checksum", Integer),  # of the voted cells' unreviewed values and risks
)

sentences = Table(
    "sentences",
    metadata,
    _id(),
    _required("document_id", ForeignKey("documents.id")),
    Column("number", Integer),  # from 1; NULL once the sentence has left the file
    Column("columns", Text),  # of a CoNLL-U Plus file
    _required("raw", LargeBinary),
    Column("word_ids", Text),  # JSON, of one that has left; some words may be in other sentences
    Index("sentences_in_order", "document_id", "number"),
)

words = Table(
    "words",
    metadata,
    _id(),
    _required("uid", Integer),
    _required("document_id", ForeignKey("documents.id")),
    _required("sentence_id", ForeignKey("sentences.id")),
    Column("number", Integer),  # its sentence's
    _required("position", Integer),  # its ID
    _required("form", Text),
    _required("key", Text),
    _zero("ambiguous", Boolean),
    # The file's own values: what it holds, less what this project wrote into it.
    Column("file_upos", Text),
    Column("file_lemma", Text),
    Column("file_feats", Text),
    Column("file_tree", Text),  # see `arcs.py`
    Index("words_of_sentence", "sentence_id", "position"),
    Index("words_by_key", "key"),
)

runs = Table(
    "runs",
    metadata,
    _id(),
    _required("at", Text),
    _required("pack", FileName),
    _required("engines", JSON),
    _required("device", Text),
    _required("method", Text),
    _required("notices", JSON),
    _required("encoders", JSON),
)

scores = Table(  # only of sentences that were voted on in layers besides UPOS
    "scores",
    metadata,
    _key("sentence_id", ForeignKey("sentences.id", ondelete="CASCADE")),
    _required("encoded", LargeBinary),  # see `SentenceScores`
    _zero("stale", Boolean),  # its tags or known values have changed since its cells were ranked
    Index("scores_stale", "sentence_id", sqlite_where=text("stale")),
)

# A word has a row in a layer only once there is something to record there: a vote, a decision or
# an invalid value. Values are text in every layer; one that refers to a word holds that word's uid.
cells = Table(
    "cells",
    metadata,
    _key("word_id", ForeignKey("words.id")),
    _key("layer", Text),
    # Copied from the word, so that the queue is read from one index.
    _required("document_id", Integer),
    Column("number", Integer),
    _required("position", Integer),
    _required("key", Text),
    _zero("ambiguous", Boolean),
    Column("file_value", Text),
    _zero("invalid", Boolean),  # the file's value is not in the label set
    _zero("assigned", Boolean),  # in a packet: its annotator is to decide it
    # The latest vote; see `vote.py`.
    Column("run_id", ForeignKey("runs.id")),
    Column("encoded_vote", Text),
    Column("encoded_original_vote", Text),  # the engines' own, if it has been amended
    Column("convention", Text),  # the name of the kept convention that has amended it
    _zero("constrained", Boolean),  # a tag's vote was amended to suit the word's other layers
    Column("file_odds", Float),  # what the file's consistency multiplies its value's odds by
    Column("vote_value", Text),
    Column("vote_risk", Float),
    Column("file_risk", Float),
    _zero("disputed", Boolean),
    Column("pair", Text),  # the two values most in question
    # The result of its decisions; see `review_state.py`.
    Column("chosen", Text),
    Column("verdict", Text),
    Column("mark", Text),
    _zero("retagged", Boolean),
    _zero("overridden", Boolean),
    # Derived from the columns above; see `cell.py`.
    Column("value", Text),
    Column("risk", Float),
    _required("state", Text),
    _required("source", Text),
    _zero("queue", Integer),
    Index("cells_decided", "layer", "key", "verdict", sqlite_where=text("verdict IS NOT NULL")),
    Index(
        "cells_queued",
        *("layer", text("risk DESC"), "document_id", "number", "position"),
        *("queue", "disputed", "state", "key", "pair"),
        sqlite_where=text("queue > 0"),
    ),
    sqlite_with_rowid=False,
)

steps = Table(
    "steps",
    metadata,
    _id(),
    _uid(),
    _required("clock", Integer),  # orders the log: microseconds, and later than any step before
    _required("at", Text),  # ISO 8601, with the offset
    _required("reviewer", Text),  # empty for an outside edit
    _required("action", Text),  # of its first decision
    Column("reverses", ForeignKey("steps.id")),  # of an undo or redo
    _zero("undone", Boolean),  # follows from the latest step that reverses it
    Index("steps_by_clock", "clock"),
    Index("steps_by_reviewer", "reviewer", "clock"),
    Index("steps_reversing", "reverses", sqlite_where=text("reverses IS NOT NULL")),
)

decisions = Table(
    "decisions",
    metadata,
    _id(),
    _required("step_id", ForeignKey("steps.id")),
    _required("word_id", ForeignKey("words.id")),
    _required("origin", Integer),  # the uid of the word on which it was first made
    _required("layer", Text),
    _required("action", Text),
    Column("old", Text),
    Column("new", Text),
    Column("overrides", ForeignKey("steps.id")),  # of an outside edit
    Column("note", Text),
    Index("decisions_of_word", "word_id"),
    Index("decisions_of_step", "step_id"),
    Index("decisions_revising", "step_id", sqlite_where=text("action = 'revise'")),
)

revisions = Table(  # see `RevisionState`
    "revisions",
    metadata,
    _key("decision_id", ForeignKey("decisions.id")),
    _required("applied", Boolean),
    _required("in_base", Boolean),
    _required("set_aside", Boolean),
)

# These three hold what was worked out from sentences, and lose their rows when those change.
checks = Table(
    "checks",
    metadata,
    _key("sentence_id", ForeignKey("sentences.id", ondelete="CASCADE")),
    Column("sent_id", Text),
    Index("checks_by_sent_id", "sent_id"),
)

problems = Table(
    "problems",
    metadata,
    _required("sentence_id", ForeignKey("checks.sentence_id", ondelete="CASCADE")),
    _required("word_id", Integer),
    _required("line", Integer),  # within the sentence, from 0
    _required("code", Text),
    _required("detail", Text),
    Index("problems_of_sentence", "sentence_id"),
)

search_index = Table(
    "search_index", metadata, _key("chunk", Integer), _required("encoded", LargeBinary)
)

ignored_problems = Table(
    "ignored_problems", metadata, _key("word_id", ForeignKey("words.id")), _key("code", Text)
)

exports = Table(
    "exports",
    metadata,
    _id(),
    _uid(),
    _required("document_id", ForeignKey("documents.id")),
    _required("at", Text),
    _required("path", FileName),
    _required("digest", Text),
    _required("status", Text),  # see `ExportStatus`
    Column("written", LargeBinary),  # see `WrittenValues`; NULL once superseded
    Index("exports_by_path", "path"),
)

samples = Table(
    "samples",
    metadata,
    _id(),
    _required("word_id", ForeignKey("words.id")),
    _required("layer", Text),
    _required("round", Integer),  # of spot checks
    Column("value", Text),  # and its risk, when it was drawn
    Column("risk", Float),
    Column("steps", JSON),  # the ids of those that answered it in the check
)

conventions = Table(
    "conventions",
    metadata,
    _key("vote", Text),
    _key("value", Text),
    _key("before", Text),
    _required("keys", JSON),
    _required("occasional", JSON),
    _required("answer", Text),
    _required("reviewer", Text),
    _required("at", Text),
)

packets = Table(
    "packets",
    metadata,
    _id(),
    _uid(),
    _required("at", Text),
    _required("annotator", Text),
    _required("blind", Boolean),
)

packet_words = Table(
    "packet_words",
    metadata,
    _key("packet_id", ForeignKey("packets.id")),
    _key("uid", Integer),  # in the packet
    _required("word_id", ForeignKey("words.id")),
    _required("file_values", JSON),  # by layer, when it was handed out
    _required("assigned", JSON),  # the layers to decide
    Index("packet_words_by_word", "word_id"),
    sqlite_with_rowid=False,
)

TRIGGERS = [
    f"CREATE TRIGGER decisions_no_{verb.lower()} BEFORE {verb} ON decisions "
    "BEGIN SELECT RAISE(ABORT, 'the log only grows'); END"
    for verb in ("UPDATE", "DELETE")
]


def create(connection: Connection) -> None:
    metadata.create_all(connection)
    for trigger in TRIGGERS:
        connection.exec_driver_sql(trigger)
    connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.exec_driver_sql(f"PRAGMA user_version = {VERSION}")


def is_complete(connection: Connection) -> bool:
    """Check that every column is there, in a real table, and that there is no foreign trigger."""
    columns = connection.exec_driver_sql(
        "SELECT m.name, c.name FROM sqlite_master m, pragma_table_info(m.name) c "
        "WHERE m.type = 'table' AND m.rootpage > 0"
    )
    wanted = {(t.name, c.name) for t in metadata.tables.values() for c in t.columns}
    triggers = connection.exec_driver_sql("SELECT sql FROM sqlite_master WHERE type = 'trigger'")
    return wanted <= {*map(tuple, columns)} and {*triggers.scalars()} <= {*TRIGGERS}
