"""Packets: small projects that hold one annotator's share, and taking their decisions back."""

import uuid
from collections.abc import Callable, Collection
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, insert, select, update

from annotator.errors import FileError
from annotator.store import schema
from annotator.store.changes import changing
from annotator.store.database import Database, among, insert_rows, now
from annotator.store.exports import pack_tags, unpack_tags
from annotator.store.log import append_step, restate
from annotator.store.records import CHOICES, Action, Change, Decision, StoredSentence, Word
from annotator.store.revision import OUTSIDE

_PLACE = ("id", "document_id", "sentence_id", "number", "position", "form", "key")
_FILE = ("lemma", "feats", "file_tag", "retagged")
_VOTE = (
    "run_id",
    "vote_tag",
    "ballots",
    "candidates",
    "pair",
    "disputed",
    "vote_risk",
    "file_risk",
)
_ANNOTATORS_ACTIONS = {
    Action.CONFIRM,
    Action.CORRECT,
    Action.SKIP,
    Action.FLAG,
    Action.UNDO,
    Action.REDO,
}


class Merged(NamedTuple):
    annotator: str
    decisions: int  # that were new
    outdated: int  # words whose tag was edited in the file while the packet was out


def fill(
    packet: Database,
    project: Database,
    annotator: str,
    assigned: Collection[int],
    blind: Callable[[StoredSentence], bytes] | None,
) -> None:
    """Copy the assigned words' sentences under their own ids. `blind` strips a sentence's bytes."""
    s, w, uid, chosen = schema.sentences.c, schema.words.c, uuid.uuid4().hex, set(assigned)
    with project.reading() as source:
        in_packet = select(w.sentence_id).where(among(w.id, assigned))
        sentences = [
            StoredSentence(*row)
            for row in source.execute(select(schema.sentences).where(s.id.in_(in_packet)))
        ]
        words = list(
            map(
                Word._make, source.execute(select(schema.words).where(w.sentence_id.in_(in_packet)))
            )
        )
        used = among(schema.documents.c.id, {sentence.document_id for sentence in sentences})
        names = source.execute(
            select(schema.documents.c.id, schema.documents.c.path).where(used)
        ).all()
        runs = [] if blind else source.execute(select(schema.runs)).all()
        shared = source.execute(
            select(schema.settings).where(schema.settings.c.name.in_(["tags", "language"]))
        ).all()
    if blind:
        sentences = [sentence._replace(columns=None, raw=blind(sentence)) for sentence in sentences]
    with packet.writing() as target:
        # The lead's folders, and what the lead was told, are not the annotator's to see.
        rows = [(id_, path.replace("\\", "/").rpartition("/")[2], uid) for id_, path in names]
        insert_rows(target, schema.documents, ("id", "path", "digest"), rows)
        insert_rows(target, schema.sentences, StoredSentence._fields, sentences)
        for run in runs:
            target.execute(insert(schema.runs).values(run._asdict() | {"notices": []}))
        about = {"uid": uid, "annotator": annotator, "blind": bool(blind)}
        for name, value in (*shared, ("packet", about)):
            target.execute(insert(schema.settings).values(name=name, value=value))
        columns = (*_PLACE, "lemma", "feats") if blind else (*_PLACE, *_FILE, *_VOTE)
        shown = (word._replace(lemma="_", feats="_") if blind else word for word in words)
        with changing(target, w.id > 0):
            values = [
                (*(getattr(word, c) for c in columns), *[word.id in chosen] * 2) for word in shown
            ]
            insert_rows(target, schema.words, (*columns, "ambiguous", "assigned"), values)
    with project.writing() as source:
        as_sent = pack_tags({word.id: word.file_tag or "_" for word in words})
        source.execute(insert(schema.packets).values(**about, at=now(), file_tags=as_sent))


def merge(project: Database, packet: Database, valid_tags: Collection[str]) -> Merged:
    """Append the packet's decisions that the project lacks, with their authors and times."""
    with packet.reading() as source:
        about = source.scalar(
            select(schema.settings.c.value).where(schema.settings.c.name == "packet")
        )
        steps = {row.id: row for row in source.execute(select(schema.steps))}
        decisions = [
            Decision(*row)
            for row in source.execute(select(schema.decisions).order_by(schema.decisions.c.id))
        ]
    if not isinstance(about, dict):
        raise FileError(packet.path, "is a project, not a packet")
    with project.writing() as target:
        sent = target.execute(
            select(schema.packets).where(schema.packets.c.uid == str(about.get("uid")))
        ).first()
        if sent is None:
            raise FileError(packet.path, "this packet was handed out from another project")
        as_sent = unpack_tags(sent.file_tags)
        if not all(
            _is_sound(d, sent.annotator, as_sent, valid_tags) and d.step_id in steps
            for d in decisions
        ):
            raise FileError(
                packet.path, "the packet is damaged: it holds a decision that Veredito did not make"
            )
        touched = among(schema.words.c.id, {decision.word_id for decision in decisions})
        words = {
            row.id: Word._make(row) for row in target.execute(select(schema.words).where(touched))
        }
        new = _append(target, sent.uid, steps, decisions, words)
        restate(target, list({decision.word_id for decision in new}))
        overtaken = {
            d.word_id: Change(
                d.word_id,
                Action.OUTDATE,
                now_tag,
                note=f"{d.reviewer} chose {d.new_tag}, but the file was edited to {now_tag}.",
            )
            for d in new
            if d.action in CHOICES
            and (now_tag := words[d.word_id].file_tag) not in (None, as_sent[d.word_id], d.new_tag)
        }
        append_step(target, OUTSIDE, list(overtaken.values()))
    return Merged(sent.annotator, len(new), len(overtaken))


def _is_sound(
    decision: Decision, annotator: str, words: Collection[int], tags: Collection[str]
) -> bool:
    cells = (decision.new_lemma, decision.new_feats)
    return (
        decision.reviewer == annotator
        and decision.word_id in words
        and decision.action in _ANNOTATORS_ACTIONS
        and (decision.action not in CHOICES or decision.new_tag in tags)
        and all(
            cell is None or (isinstance(cell, str) and not set(cell) & set("\t\n\r\0"))
            for cell in cells
        )
        and _is_a_time(decision.at)
    )


def _is_a_time(text: object) -> bool:
    try:
        return datetime.fromisoformat(str(text)).tzinfo is not None
    except ValueError:
        return False


def _append(
    target: Connection,
    packet: str,
    steps: dict[int, Any],
    decisions: list[Decision],
    words: dict[int, Word],
) -> list[Decision]:
    """A step is known by its uid, and a row by its step, time, word and action."""
    s, d = schema.steps.c, schema.decisions.c
    uids = {id_: f"{packet}/{step.uid}" for id_, step in steps.items()}
    known = {
        row[0]: row[1]
        for row in target.execute(select(s.uid, s.id).where(among(s.uid, uids.values())))
    }
    query = select(d.step_id, d.at, d.word_id, d.action).where(among(d.step_id, known.values()))
    present, new = set(map(tuple, target.execute(query))), []
    for decision in decisions:
        uid = uids[decision.step_id]
        if uid not in known:
            step = {
                "uid": uid,
                "reviewer": decision.reviewer,
                "action": decision.action,
                "status": "done",
            }
            known[uid] = target.execute(
                insert(schema.steps).values(step).returning(s.id)
            ).scalar_one()
        row = decision._replace(step_id=known[uid])
        if row.action in CHOICES and row.old_tag is None:  # made blind
            before = words[row.word_id].unreviewed_tag
            row = row._replace(
                old_tag=before, action=Action.CONFIRM if row.new_tag == before else Action.CORRECT
            )
        twins = CHOICES if row.action in CHOICES else (row.action,)
        if not any((row.step_id, row.at, row.word_id, action) in present for action in twins):
            new.append(row)
            if row.action in (Action.UNDO, Action.REDO):
                status = "dropped" if row.action == Action.UNDO else "done"
                target.execute(
                    update(schema.steps).where(s.id == row.step_id).values(status=status)
                )
    insert_rows(target, schema.decisions, Decision._fields[1:], [row[1:] for row in new])
    return new
