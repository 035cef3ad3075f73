"""The one way that decisions pass from one log to another: what the target lacks is appended."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import select

from annotator.store.database import IN_LIST, Database, among, as_list
from annotator.store.log import STORED_FIELDS, Log
from annotator.store.records import CHOICES, REVERSALS, Action, Decision, Layer, Step
from annotator.store.revision import Revision
from annotator.store.schema import decisions, steps

_MAX_CLOCK = 2**62
_ACTIONS = frozenset(Action)
_LAYERS = frozenset(Layer)


def is_valid(log_steps: Mapping[int, Step], rows: Iterable[Decision]) -> bool:
    """Check a log from another machine, whose values may end up in the corpus."""
    try:
        for step in log_steps.values():
            datetime.fromisoformat(step.at)
            if not (
                isinstance(step.uid, str)
                and isinstance(step.reviewer, str)
                and 0 <= step.clock < _MAX_CLOCK
                and step.action in _ACTIONS
                and (step.reverses in log_steps) == (step.action in REVERSALS)
            ):
                return False
        return all(
            (row.action != Action.REVISE or Revision.decode(row.new))
            and row.action in _ACTIONS
            and row.layer in _LAYERS
            and isinstance(row.origin, int)
            and (row.overrides is None or row.overrides in log_steps)
            and all(isinstance(text, str | None) for text in (row.old, row.note))
            and (row.new or row.action not in (*CHOICES, Action.DERIVE))
            and (row.new is None or (isinstance(row.new, str) and not {*row.new} & {*"\t\n\r\0"}))
            for row in rows
        )
    except (TypeError, ValueError):
        return False


def missing(
    target: Database, log_steps: Mapping[int, Step], rows: Sequence[Decision], document: int
) -> list[Decision]:
    """Return the rows of another log that a document lacks. Their `word_id` is the target's."""
    uids = {log_steps[row.step_id].uid for row in rows}
    present = target.rows(
        "SELECT s.uid, d.layer, o.uid, d.origin, d.word_id FROM steps s "
        "JOIN decisions d ON d.step_id = s.id JOIN words w ON w.id = d.word_id "
        f"LEFT JOIN steps o ON o.id = d.overrides WHERE s.uid {IN_LIST} AND +w.document_id = ?",
        as_list(uids),
        document,
    )
    by_origin = {(row[:3], row[3]) for row in present}
    by_word = {(row[:3], row[4]) for row in present}
    return [
        row
        for row in rows
        for key in [
            (log_steps[row.step_id].uid, row.layer, row.overrides and log_steps[row.overrides].uid)
        ]
        if (key, row.origin) not in by_origin and (key, row.word_id) not in by_word
    ]


def append(
    target: Database, log_steps: Mapping[int, Step], rows: Sequence[Decision]
) -> list[Decision]:
    """Append another log's rows, whose `word_id` is the target's, and update their cells.

    Returns the rows with the target's step ids. Authors and times are kept.
    """
    needed = {row.step_id for row in rows} | {row.overrides for row in rows if row.overrides}
    reversed_steps = {step for id_ in needed if (step := log_steps[id_].reverses)}
    log = Log(target)
    with target.writing():
        ids = _step_ids(target, [log_steps[id_] for id_ in needed | reversed_steps])
        added = [r._replace(step_id=ids[r.step_id], overrides=ids.get(r.overrides)) for r in rows]
        target.insert_rows(decisions, STORED_FIELDS, (row[1:-3] for row in added))
        changed = [ids[step] for step in reversed_steps]
        log.refresh_undone(changed)
        log.recompute_states({row.word_id for row in added} | log.words_of_steps(changed))
    return added


def _step_ids(target: Database, some: Sequence[Step]) -> dict[Any, int]:
    """Return the target's id for each step, adding the steps that it lacks."""
    query = select(steps.c.uid, steps.c.id).where(among(steps.c.uid, [step.uid for step in some]))
    by_uid = {row[0]: row[1] for row in target.read(query)}
    new = [step for step in some if step.uid not in by_uid]
    new.sort(key=lambda step: (step.reverses is not None, step.clock))
    by_uid |= {step.uid: id_ for id_, step in enumerate(new, target.next_id(steps))}
    ids: dict[Any, int] = {step.id: by_uid[step.uid] for step in some}
    rows = (step._replace(id=ids[step.id], reverses=ids.get(step.reverses)) for step in new)
    target.insert_rows(steps, Step._fields, rows)
    return ids
