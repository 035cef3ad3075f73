"""The review log. It only grows: undo and redo append rows too."""

import uuid
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import attrgetter

from sqlalchemy import Connection, func, insert, select, update

from annotator.store.changes import changing
from annotator.store.database import Database, among, insert_rows, now, update_rows
from annotator.store.records import Action, Change, Decision
from annotator.store.schema import decisions, documents, steps, words
from annotator.store.standing import Standing, standing

_REVERSALS = (Action.UNDO, Action.REDO)


class Log:
    def __init__(self, database: Database) -> None:
        self._database = database

    def record(
        self, reviewer: str, changes: Sequence[Change], resume_at: int | None = None
    ) -> None:
        """Log one undo step. It is on disk, with the word to resume at, when this returns."""
        with self._database.writing() as connection:
            append_step(connection, reviewer, changes)
            if resume_at is not None:
                remember_position(connection, resume_at)

    def undo(self, reviewer: str) -> list[Decision]:
        """Reverse the reviewer's latest step, and return its decisions: none if there was none."""
        return self._reverse(reviewer, Action.UNDO)

    def redo(self, reviewer: str) -> list[Decision]:
        return self._reverse(reviewer, Action.REDO)

    def in_force(self, word_ids: Iterable[int]) -> list[Decision]:
        with self._database.reading() as connection:
            return _in_force(connection, word_ids)

    def latest_choices(self) -> dict[int, dict[str, str]]:
        """By word and reviewer, leaving rulings out."""
        d = decisions.c
        query = select(d.word_id, d.reviewer, d.new_tag).join(steps).order_by(d.id)
        query = query.where(
            steps.c.status == "done", d.action.in_([Action.CONFIRM, Action.CORRECT])
        )
        choices: dict[int, dict[str, str]] = {}
        with self._database.reading() as connection:
            for word, reviewer, tag in connection.execute(query):
                choices.setdefault(word, {})[reviewer] = tag
        return choices

    def count(self) -> int:
        """Ids run from 1 to this, since no row is ever deleted."""
        with self._database.reading() as connection:
            return connection.scalar(select(func.max(decisions.c.id))) or 0

    def between(self, first: int, last: int) -> list[Decision]:
        query = select(decisions).where(decisions.c.id.between(first, last))
        with self._database.reading() as connection:
            return [Decision(*row) for row in connection.execute(query.order_by(decisions.c.id))]

    def _reverse(self, reviewer: str, action: Action) -> list[Decision]:
        with self._database.writing() as connection:
            step = _step_to_reverse(connection, reviewer, action)
            if step is None:
                return []
            query = select(decisions).where(
                decisions.c.step_id == step, decisions.c.action.not_in(_REVERSALS)
            )
            made = [Decision(*row) for row in connection.execute(query.order_by(decisions.c.id))]
            status = "undone" if action == Action.UNDO else "done"
            connection.execute(update(steps).where(steps.c.id == step).values(status=status))
            ids = [decision.word_id for decision in made]
            before = _values(connection, ids)
            restate(connection, ids)
            after, at = _values(connection, ids), now()
            rows = [
                (step, at, reviewer, word, action, *_old_and_new(before[word], after[word]), None)
                for word in ids
            ]
            insert_rows(connection, decisions, Decision._fields[1:], rows)
            return made


def append_step(connection: Connection, reviewer: str, changes: Sequence[Change]) -> None:
    if not changes:
        return
    redoable = (steps.c.reviewer == reviewer) & (steps.c.status == "undone")
    connection.execute(update(steps).where(redoable).values(status="dropped"))
    step = connection.execute(
        insert(steps)
        .values(uid=uuid.uuid4().hex, reviewer=reviewer, action=changes[0].action, status="done")
        .returning(steps.c.id)
    ).scalar_one()
    ids = [change.word_id for change in changes]
    before, at, rows = _values(connection, ids), now(), []
    for word, action, tag, lemma, feats, note in changes:
        old_tag, old_lemma, old_feats = before[word]
        values = (old_tag, tag, lemma and old_lemma, lemma, feats and old_feats, feats)
        rows.append((step, at, reviewer, word, action, *values, note))
    insert_rows(connection, decisions, Decision._fields[1:], rows)
    restate(connection, ids)


def restate(connection: Connection, word_ids: Sequence[int]) -> None:
    """Work out the words' standing again from their decisions."""
    standings = dict.fromkeys(word_ids, Standing())
    for word, history in groupby(_in_force(connection, word_ids), attrgetter("word_id")):
        standings[word] = standing(history)
    with changing(connection, among(words.c.id, word_ids)):
        rows = [(*value, word) for word, value in standings.items()]
        update_rows(connection, words, Standing._fields, rows)


def remember_position(connection: Connection, word_id: int) -> None:
    document = select(words.c.document_id).where(words.c.id == word_id).scalar_subquery()
    connection.execute(
        update(documents)
        .where(documents.c.id == document)
        .values(position=word_id, visited_at=now())
    )


def _in_force(connection: Connection, word_ids: Iterable[int]) -> list[Decision]:
    query = (
        select(decisions)
        .join(steps)
        .where(among(decisions.c.word_id, word_ids), decisions.c.action.not_in(_REVERSALS))
        .where(steps.c.status == "done")
        .order_by(decisions.c.word_id, decisions.c.id)
    )
    return [Decision(*row) for row in connection.execute(query)]


def _step_to_reverse(connection: Connection, reviewer: str, action: Action) -> int | None:
    undoing = action == Action.UNDO
    query = select(steps.c.id).where(
        steps.c.reviewer == reviewer,
        steps.c.status == ("done" if undoing else "undone"),
        steps.c.action != Action.OUTDATE,
    )
    query = query.order_by(steps.c.id.desc() if undoing else steps.c.id).limit(1)
    step: int | None = connection.scalar(query)
    return step


_Values = tuple[str | None, str | None, str | None]


def _values(connection: Connection, word_ids: Sequence[int]) -> dict[int, _Values]:
    """The tag, lemma and features that each word would be exported with."""
    w = words.c
    lemma, feats = func.coalesce(w.chosen_lemma, w.lemma), func.coalesce(w.chosen_feats, w.feats)
    query = select(w.id, w.tag, lemma, feats).where(among(w.id, word_ids))
    return {row[0]: (row[1], row[2], row[3]) for row in connection.execute(query)}


def _old_and_new(before: _Values, after: _Values) -> list[str | None]:
    values = [before[0], after[0]]
    for old, new in zip(before[1:], after[1:], strict=True):
        values += [None, None] if old == new else [old, new]
    return values
