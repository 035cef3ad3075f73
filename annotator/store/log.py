"""The review log. It only grows: undo and redo append steps too."""

import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from typing import Any

from sqlalchemy import func, select

from annotator.store import arcs
from annotator.store.database import IN_LIST, Database, as_list, new_uid, now, quoted
from annotator.store.records import (
    CHOICES,
    REVERSALS,
    Action,
    Change,
    Decision,
    Layer,
    Step,
)
from annotator.store.repositories.cells import Cells
from annotator.store.repositories.sentences import Sentences
from annotator.store.review_state import word_states
from annotator.store.schema import decisions, steps

STORED_FIELDS = Decision._fields[1:-3]

_SELECT = (
    f"SELECT {', '.join(f'd.{quoted([name])}' for name in Decision._fields[:-3])}, "
    "s.at, s.reviewer, s.undone FROM decisions d JOIN steps s ON s.id = d.step_id"
)
_IN_ORDER = "ORDER BY s.clock, s.uid, d.id"
_s = steps.c
_make_decision = partial(tuple.__new__, Decision)

_FILE_VALUE = " ".join(f"WHEN '{layer}' THEN file_{layer}" for layer in Layer)
_RECORD = (  # its parameters are a step and a `Change`; the old value is as in `Word.value`
    f"INSERT INTO decisions ({quoted(STORED_FIELDS)}) "
    f"SELECT ?1, id, uid, ?5, ?3, iif(word_id, value, CASE ?5 {_FILE_VALUE} END), ?4, ?7, ?6 "
    "FROM words LEFT JOIN cells ON word_id = id AND layer = ?5 WHERE id = ?2"
)


class Log:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._cells = Cells(database)

    def record(self, reviewer: str, changes: Sequence[Change]) -> None:
        """Log one undo step, and update its cells. It is on disk when the transaction ends."""
        if not changes:
            return
        with self._database.writing():
            step = self._add_step(reviewer, changes[0].action)
            self._database.write_rows(_RECORD, [(step, *change) for change in changes])
            self.recompute_states({change.word_id for change in changes})

    def undo(self, reviewer: str) -> list[Decision]:
        """Reverse the reviewer's latest step, and return its decisions: none if there was none."""
        query = select(_s.id).where(_s.reviewer == reviewer, _s.reverses.is_(None), ~_s.undone)
        with self._database.writing():
            latest = self._database.scalars(query.order_by(_s.clock.desc()).limit(1))
            return self._reverse(reviewer, Action.UNDO, latest[0]) if latest else []

    def redo(self, reviewer: str) -> list[Decision]:
        """Apply the step that the reviewer undid last, unless they have made a new one since."""
        own = _s.reviewer == reviewer
        last_step = select(_s.clock).where(own, _s.reverses.is_(None)).order_by(_s.clock.desc())
        target = steps.alias()
        query = select(_s.reverses).join_from(steps, target, _s.reverses == target.c.id)
        with self._database.writing():
            since = self._database.scalars(last_step.limit(1)) or [0]
            query = query.where(own, _s.action == Action.UNDO, target.c.undone, _s.clock > since[0])
            latest = self._database.scalars(query.order_by(_s.clock.desc()).limit(1))
            return self._reverse(reviewer, Action.REDO, latest[0]) if latest else []

    def history(self, word_ids: Iterable[int]) -> list[Decision]:
        """Return the words' decisions in the order of their steps, with those that are undone."""
        condition = f"d.word_id {IN_LIST} AND s.reverses IS NULL {_IN_ORDER}"
        return self._select(condition, as_list(word_ids))

    def in_force(self, word_ids: Iterable[int]) -> list[Decision]:
        return [decision for decision in self.history(word_ids) if not decision.undone]

    def latest_choices(self, layer: Layer) -> dict[int, dict[str, str]]:
        """Return each reviewer's latest choice by word, leaving rulings out.

        A word that was copied with its decisions counts once, together with its original.
        """
        rows = self._select(
            f"d.layer = ? AND d.action IN (?, ?) AND NOT s.undone {_IN_ORDER}",
            *(layer, Action.CONFIRM, Action.CORRECT),
        )
        first_with_origin: dict[int, int] = {}
        originals: dict[int, int] = {}
        choices: defaultdict[int, dict[str, str]] = defaultdict(dict)
        for decision in rows:
            original = first_with_origin.setdefault(decision.origin, decision.word_id)
            word = originals.setdefault(decision.word_id, original)
            choices[word][decision.reviewer] = decision.new or ""
        return dict(choices)

    def choices_by_hour(self) -> list[tuple[str, int]]:
        """Count the choices in force by local hour, as `2027-01-02T14`."""
        hour = func.substr(_s.at, 1, 13)
        once = func.count(func.printf("%d %d", _s.id, decisions.c.origin).distinct())
        query = select(hour, once).join_from(decisions, steps, decisions.c.step_id == _s.id)
        query = query.where(decisions.c.action.in_(CHOICES), ~_s.undone)
        return [
            (row[0], row[1]) for row in self._database.read(query.group_by(hour).order_by(hour))
        ]

    def count(self) -> int:
        """Return the number of rows. Their ids run from 1 to this, since none is ever deleted."""
        return self._database.next_id(decisions) - 1

    def count_decisions(self) -> int:
        """Count what people have done: once for each word of each step."""
        pairs = "SELECT DISTINCT step_id, origin FROM decisions WHERE action != ?"
        return int(self._database.rows(f"SELECT count(*) FROM ({pairs})", Action.EDIT)[0][0])

    def count_since(self, row: int, limit: int) -> tuple[int, int]:
        """Count the choices outside spot checks, and the reversals, after a row."""
        sql = f"SELECT count(*) FROM (SELECT 1 FROM decisions WHERE id > ? AND action {IN_LIST}"
        trainable = "AND word_id NOT IN (SELECT word_id FROM samples WHERE steps > '')"
        rows = self._database.rows
        [[choices]] = rows(f"{sql} {trainable} LIMIT ?)", row, as_list(CHOICES), limit)
        [[reversals]] = rows(f"{sql} LIMIT ?)", row, as_list(REVERSALS), limit)
        return choices, reversals

    def between(self, first: int, last: int) -> list[Decision]:
        return self._select("d.id BETWEEN ? AND ? ORDER BY d.id", first, last)

    def steps(self) -> dict[int, Step]:
        query = select(*(_s[name] for name in Step._fields)).order_by(_s.clock, _s.id)
        return {row[0]: Step(*row) for row in self._database.read(query)}

    def recompute_states(self, word_ids: Iterable[int]) -> None:
        """Work out the state of the words' cells again, from their decisions."""
        histories: defaultdict[int, dict[str, list[Decision]]] = defaultdict(dict)
        with self._database.writing(), ExitStack() as saving:
            for decision in self.history(word_ids):
                history = histories[decision.word_id].setdefault(decision.layer, [])
                if not decision.undone:
                    history.append(decision)
            loaded: dict[str, Any] = {}
            for layer in Layer:
                if ids := [
                    w for w, own in histories.items() if layer in own or layer == Layer.UPOS
                ]:
                    loaded[layer] = saving.enter_context(self._cells.editing(layer, ids))
            detached = self._detached(
                {w: h[Layer.TREE] for w, h in histories.items() if Layer.TREE in h}
            )
            for word, own in histories.items():
                values = {layer: loaded[layer][word].file_value for layer in (*own, Layer.UPOS)}
                for name, state in word_states(own, values, detached).items():
                    cell = loaded[name][word]
                    cell.chosen, cell.verdict, cell.mark, cell.retagged, cell.overridden, _ = state

    def _detached(self, histories: Mapping[int, list[Decision]]) -> set[int]:
        """Return the decisions on arcs whose head is no longer in the word's sentence."""
        if not histories:
            return set()
        sql = f"SELECT id, sentence_id FROM words WHERE id {IN_LIST}"
        sentence_of = dict(self._database.rows(sql, as_list(histories)))
        uids = Sentences(self._database).uids(set(sentence_of.values()))
        ids = {sentence: arcs.ids_by_uid(own) for sentence, own in uids.items()}
        return {
            decision.id
            for word, history in histories.items()
            for decision in history
            if decision.new and not arcs.decode(decision.new, ids[sentence_of[word]])
        }

    def refresh_undone(self, step_ids: Collection[int]) -> None:
        """Mark each step as the latest undo or redo of it has left it."""
        self._database.write_rows(
            "UPDATE steps SET undone = coalesce((SELECT r.action = ? FROM steps r "
            "WHERE r.reverses = steps.id ORDER BY r.clock DESC, r.uid DESC LIMIT 1), 0) "
            f"WHERE id {IN_LIST}",
            [(Action.UNDO, as_list(step_ids))],
        )

    def words_of_steps(self, step_ids: Collection[int]) -> set[int]:
        sql = f"SELECT word_id FROM decisions WHERE step_id {IN_LIST}"
        return {row[0] for row in self._database.rows(sql, as_list(step_ids))}

    def _add_step(self, reviewer: str, action: Action, reverses: int | None = None) -> int:
        [[latest]] = self._database.rows("SELECT max(clock) FROM steps")
        clock = max(time.time_ns() // 1_000, (latest or 0) + 1)
        return self._database.insert(
            steps,
            uid=new_uid(),
            clock=clock,
            at=now(),
            reviewer=reviewer,
            action=action,
            reverses=reverses,
        )

    def _reverse(self, reviewer: str, action: Action, step: int) -> list[Decision]:
        made = self._select("d.step_id = ? ORDER BY d.id", step)
        ids = {decision.word_id for decision in made}
        reversal = self._add_step(reviewer, action, step)
        self.refresh_undone([step])
        before = self._values(ids)
        self.recompute_states(ids)
        after = self._values(ids)
        rows = [
            (reversal, d.word_id, d.origin, d.layer, action, before[cell], after[cell], None, None)
            for d in made
            for cell in [(d.word_id, d.layer)]
        ]
        self._database.insert_rows(decisions, STORED_FIELDS, rows)
        return made

    def _values(self, word_ids: Iterable[int]) -> dict[tuple[int, str], str | None]:
        sql = f"SELECT word_id, layer, value FROM cells WHERE word_id {IN_LIST}"
        return {row[:2]: row[2] for row in self._database.rows(sql, as_list(word_ids))}

    def _select(self, condition: str, *values: object) -> list[Decision]:
        return list(
            map(_make_decision, self._database.rows(f"{_SELECT} WHERE {condition}", *values))
        )
