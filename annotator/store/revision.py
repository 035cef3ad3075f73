"""Replacing a document's bytes with a new version, while its words keep their ids."""

from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import select, update

from annotator.errors import FileError
from annotator.store.changes import changing
from annotator.store.database import Database, among, update_rows
from annotator.store.documents import add_sentences, of_document
from annotator.store.log import append_step
from annotator.store.records import Change, NewSentence
from annotator.store.schema import documents, sentences, words
from resources.text import marked, tr

OUTSIDE = marked("(edit outside Veredito)")
"""Stands as the reviewer of what an outside edit does to the log."""


class Kept(NamedTuple):
    number: int
    columns: str | None
    raw: bytes
    sentence_id: int


class Moved(NamedTuple):
    number: int
    position: int
    word_id: int


class Edited(NamedTuple):
    lemma: str
    feats: str
    file_tag: str | None
    invalid: bool
    file_risk: float | None
    word_id: int


@dataclass
class Revision:
    """Only what differs is listed."""

    kept: list[Kept] = field(default_factory=list)
    added: list[tuple[int, NewSentence]] = field(default_factory=list)
    departed: list[int] = field(default_factory=list)
    moved: list[Moved] = field(default_factory=list)  # into added sentences
    edited: list[Edited] = field(default_factory=list)
    outdated: list[Change] = field(default_factory=list)


def apply(database: Database, document: int, was: str, digest: str, revision: Revision) -> None:
    """`was` is the digest of the version that the revision was worked out from."""
    s, this = sentences.c, (documents.c.id == document) & (documents.c.digest == was)
    with database.writing() as connection:
        if not connection.execute(update(documents).where(this).values(digest=digest)).rowcount:
            raise FileError(database.path, tr("another program changed the project; try again"))
        connection.execute(
            update(sentences).where(among(s.id, revision.departed)).values(number=None)
        )
        update_rows(connection, sentences, Kept._fields[:-1], revision.kept)
        add_sentences(connection, document, revision.added)
        numbered = select(s.number, s.id).where(s.document_id == document)
        ids = {row[0]: row[1] for row in connection.execute(numbered)}
        with changing(connection, of_document(document)):
            moved = [(ids[number], position, word) for number, position, word in revision.moved]
            update_rows(connection, words, ("sentence_id", "position"), moved)
            update_rows(connection, words, Edited._fields[:-1], revision.edited)
            number = select(s.number).where(s.id == words.c.sentence_id).scalar_subquery()
            connection.execute(update(words).where(of_document(document)).values(number=number))
        append_step(connection, OUTSIDE, revision.outdated)
