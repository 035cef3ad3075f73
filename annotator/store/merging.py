"""Taking in decisions from another file: a returned packet, or what a backup has replaced."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, insert, select, update

from annotator.errors import FileError
from annotator.store.database import Database, among, insert_rows, next_id
from annotator.store.exports import unpack_tags
from annotator.store.log import append_step, restate
from annotator.store.records import CHOICES, Action, Change, Decision, Word
from annotator.store.revision import OUTSIDE
from annotator.store.schema import decisions, documents, packets, settings, steps, words
from resources.text import tr

_ANNOTATORS_ACTIONS = set(Action) - {Action.RULE, Action.RETAG, Action.OUTDATE}
_FIRST_TEXT = Decision._fields.index("action")
_STATUS_AFTER: dict[str, str] = {Action.UNDO: "dropped", Action.REDO: "done"}


class Merged(NamedTuple):
    annotator: str
    decisions: int  # that were new
    outdated: int  # words whose tag was edited in the file while the packet was out


def merge(project: Database, packet: Database, valid_tags: Collection[str]) -> Merged:
    """Append the packet's decisions that the project lacks, with their authors and times."""
    with packet.reading() as source:
        about = source.scalar(select(settings.c.value).where(settings.c.name == "packet"))
        made = _logged(source)
    if not isinstance(about, dict):
        raise FileError(packet.path, tr("is a project, not a packet"))
    with project.writing() as target:
        sent = target.execute(select(packets).where(packets.c.uid == str(about.get("uid")))).first()
        if sent is None:
            raise FileError(packet.path, tr("this packet was handed out from another project"))
        as_sent = unpack_tags(sent.file_tags)
        if not all(_is_sound(d, sent.annotator, as_sent, valid_tags) for _, d in made):
            raise FileError(
                packet.path, tr("the packet is damaged: one of its decisions is invalid")
            )
        rows = target.execute(select(words).where(among(words.c.id, {d.word_id for _, d in made})))
        touched = {word.id: word for word in map(Word._make, rows)}
        new = _append(target, [(f"{sent.uid}/{uid}", _seen(d, touched)) for uid, d in made])
        restate(target, list({decision.word_id for decision in new}))
        overtaken = _overtaken(new, touched, as_sent)
        append_step(target, OUTSIDE, overtaken)
    return Merged(sent.annotator, len(new), len(overtaken))


def salvage(restored: Database, replaced: Database) -> int:
    """Append the decisions made after a backup, on words that it has. Returns how many."""
    with restored.writing() as target:
        with replaced.reading() as source:
            made = _logged(source, next_id(target, decisions))
        known = select(words.c.id).join(documents).where(~documents.c.reference)
        ids = set(target.scalars(known.where(among(words.c.id, {d.word_id for _, d in made}))))
        # What an outside edit did is done again, when that version of the file is taken in.
        made = [(uid, d) for uid, d in made if d.word_id in ids and d.reviewer != OUTSIDE]
        new = _append(target, made)
        restate(target, list({decision.word_id for decision in new}))
    return len(new)


def _logged(source: Connection, first: int = 0) -> list[tuple[str, Decision]]:
    query = select(steps.c.uid, decisions).join(steps).where(decisions.c.id >= first)
    return [(row[0], Decision(*row[1:])) for row in source.execute(query.order_by(decisions.c.id))]


def _is_sound(
    decision: Decision, annotator: str, word_ids: Collection[int], tags: Collection[str]
) -> bool:
    """A packet comes from another machine, and what it holds may end up in the corpus."""
    try:
        datetime.fromisoformat(decision.at)
        cells = "".join(filter(None, (decision.new_lemma, decision.new_feats)))
    except (TypeError, ValueError):
        return False
    return (
        decision.reviewer == annotator
        and all(isinstance(text, str | None) for text in decision[_FIRST_TEXT:])
        and decision.word_id in word_ids
        and decision.action in _ANNOTATORS_ACTIONS
        and (decision.action not in CHOICES or decision.new_tag in tags)
        and not set(cells) & set("\t\n\r\0")
    )


def _seen(decision: Decision, touched: dict[int, Word]) -> Decision:
    """Only here is it known whether a choice that was made blind confirms or corrects."""
    if decision.action not in CHOICES or decision.old_tag is not None:
        return decision
    before = touched[decision.word_id].unreviewed_tag
    action = Action.CONFIRM if decision.new_tag == before else Action.CORRECT
    return decision._replace(old_tag=before, action=action)


def _append(target: Connection, made: list[tuple[str, Decision]]) -> list[Decision]:
    """Each comes with its step's uid. Returns those that the log did not have."""

    def identity(row: Decision) -> tuple[object, ...]:
        return row.step_id, row.at, row.word_id, row.action in CHOICES or row.action

    listed = select(steps.c.uid, steps.c.id).where(among(steps.c.uid, {uid for uid, _ in made}))
    known = {row.uid: row.id for row in target.execute(listed)}
    logged = target.execute(select(decisions).where(among(decisions.c.step_id, known.values())))
    present, new = {identity(Decision(*row)) for row in logged}, []
    for uid, decision in made:
        if uid not in known:
            step = insert(steps).values(
                uid=uid, reviewer=decision.reviewer, action=decision.action, status="done"
            )
            known[uid] = target.execute(step.returning(steps.c.id)).scalar_one()
        decision = decision._replace(step_id=known[uid])
        if identity(decision) not in present:
            new.append(decision)
            if status := _STATUS_AFTER.get(decision.action):
                target.execute(update(steps).where(steps.c.id == known[uid]).values(status=status))
    insert_rows(target, decisions, Decision._fields[1:], [row[1:] for row in new])
    return new


def _overtaken(
    new: list[Decision], touched: dict[int, Word], as_sent: dict[int, str]
) -> list[Change]:
    """Choices on words whose tag has since been edited in the file. The edit stands."""
    changes = {}
    for decision in new:
        word, tag = decision.word_id, touched[decision.word_id].file_tag
        if decision.action in CHOICES and tag not in (None, as_sent[word], decision.new_tag):
            note = tr(
                "{reviewer} chose {new_tag}, but the file was edited to {tag}.",
                reviewer=decision.reviewer,
                new_tag=decision.new_tag,
                tag=tag,
            )
            changes[word] = Change(word, Action.OUTDATE, tag, note=note)
    return list(changes.values())
