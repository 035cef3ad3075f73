"""Filling a packet: a small project that holds one annotator's share, under the same ids."""

import uuid
from collections.abc import Callable, Collection
from pathlib import PureWindowsPath

from sqlalchemy import Connection, insert, select

from annotator.store import schema
from annotator.store.changes import changing
from annotator.store.database import Database, among, insert_rows, now
from annotator.store.exports import pack_tags
from annotator.store.records import StoredSentence, Word
from annotator.store.schema import documents, runs, sentences, settings, words

_PLACE = ("id", "document_id", "sentence_id", "number", "position", "form", "key")
_ALWAYS = (*_PLACE, "lemma", "feats", "ambiguous", "assigned")
_FILE = ("file_tag", "retagged")
_VOTE = ("run_id", "vote_tag", "ballots", "candidates", "pair", "disputed")
_UNLESS_BLIND = (*_FILE, *_VOTE, "vote_risk", "file_risk")


def fill(
    packet: Database,
    project: Database,
    annotator: str,
    assigned: Collection[int],
    blind: Callable[[StoredSentence], bytes] | None,
) -> None:
    """Copy the assigned words' sentences. `blind` strips a sentence's bytes."""
    about = {"uid": uuid.uuid4().hex, "annotator": annotator, "blind": bool(blind)}
    ids = select(words.c.sentence_id).where(among(words.c.id, assigned))
    with project.reading() as source, packet.writing() as target:
        rows = source.execute(select(sentences).where(sentences.c.id.in_(ids)))
        stored = list(map(StoredSentence._make, rows))
        rows = source.execute(select(words).where(words.c.sentence_id.in_(ids)))
        sent = list(map(Word._make, rows))
        _copy_headings(source, target, {sentence.document_id for sentence in stored}, bool(blind))
        target.execute(insert(settings).values(name="packet", value=about))
        if blind:
            stored = [sentence._replace(columns=None, raw=blind(sentence)) for sentence in stored]
        insert_rows(target, sentences, StoredSentence._fields, stored)
        _add_words(target, sent, set(assigned), bool(blind))
    with project.writing() as source:
        file_tags = pack_tags([word.id for word in sent], [word.file_tag or "_" for word in sent])
        source.execute(insert(schema.packets).values(**about, at=now(), file_tags=file_tags))


def _copy_headings(source: Connection, target: Connection, used: set[int], blind: bool) -> None:
    """The lead's folders, and what the lead was told, are not the annotator's to see."""
    for document in source.execute(select(documents).where(among(documents.c.id, used))):
        name = PureWindowsPath(document.path).name  # which splits at either kind of slash
        target.execute(insert(documents).values(id=document.id, path=name, digest=""))
    for setting in source.execute(
        select(settings).where(settings.c.name.in_(["tags", "language"]))
    ):
        target.execute(insert(settings).values(setting._asdict()))
    if not blind:
        for run in source.execute(select(runs)):
            target.execute(insert(runs).values(run._asdict() | {"notices": []}))


def _add_words(target: Connection, sent: list[Word], assigned: set[int], blind: bool) -> None:
    """Only the assigned words count as ambiguous, so that the queue holds just those."""
    columns = _ALWAYS if blind else (*_ALWAYS, *_UNLESS_BLIND)
    rows = []
    for word in sent:
        word = word._replace(ambiguous=word.id in assigned, assigned=word.id in assigned)
        if blind:
            word = word._replace(lemma="_", feats="_")
        rows.append(tuple(getattr(word, column) for column in columns))
    with changing(target, words.c.id > 0):
        insert_rows(target, words, columns, rows)
