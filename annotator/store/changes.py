"""Every change to words goes through `changing`, which keeps all that is derived from them true."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    and_,
    case,
    func,
    literal_column,
    or_,
    select,
    update,
)

from annotator.store.records import SETTLED, State, Totals
from annotator.store.schema import documents, words

QUEUE_RISK = 0.02
"""A word on which all engines agree is still queued from this risk up."""

_w = words.c
_own_tag = and_(_w.file_tag.is_not(None), ~_w.retagged)
_risk = case((and_(_own_tag, _w.invalid), 1.0), (_own_tag, _w.file_risk), else_=_w.vote_risk)
_worth_a_look = or_(
    _w.disputed,
    _w.assigned,
    _risk >= QUEUE_RISK,
    and_(_own_tag, _w.file_tag != _w.vote_tag),
    _w.mark.is_not(None),
    _w.verdict == State.CONFLICT,
)
_DERIVED = {
    "tag": func.coalesce(_w.chosen_tag, case((_own_tag, _w.file_tag)), _w.vote_tag),
    "risk": _risk,
    "state": func.coalesce(_w.mark, _w.verdict, State.UNSEEN),
    "queued": case((and_(_w.number.is_not(None), _worth_a_look), True), else_=False),
}

is_queued = _w.queued == literal_column("1")  # as the partial index spells it
in_short_queue = or_(_w.ambiguous, _w.invalid, _w.state.in_([State.FLAGGED, State.CONFLICT]))
"""Which queued words are listed before the queue is widened to all words."""

_open = and_(_w.queued, _w.state.not_in(SETTLED))
_risk_left = case((_w.chosen_tag.is_(None), _w.risk))
_TOTALS = [
    func.count(),
    func.count(_w.run_id),
    func.count().filter(_w.verdict == State.CONFIRMED),
    func.count().filter(_w.verdict == State.CORRECTED),
    func.count().filter(_w.verdict == State.CONFLICT),
    func.count().filter(_open, in_short_queue),
    func.count().filter(_open, ~in_short_queue),
    func.total(_risk_left).filter(_w.ambiguous),
    func.total(_risk_left).filter(~_w.ambiguous),
]


@contextmanager
def changing(connection: Connection, affected: ColumnElement[bool]) -> Iterator[None]:
    """`affected` must pick out the words that the block inserts, updates or deletes."""
    before = _totals(connection, affected)
    yield
    connection.execute(update(words).where(affected).values(_DERIVED))
    after = _totals(connection, affected)
    for document in before | after:
        old, new = before.get(document, Totals()), after.get(document, Totals())
        fields = zip(Totals._fields, old, new, strict=True)
        gains = {name: documents.c[name] + (now - then) for name, then, now in fields}
        connection.execute(update(documents).where(documents.c.id == document).values(gains))


def _totals(connection: Connection, affected: ColumnElement[bool]) -> dict[int, Any]:
    query = select(_w.document_id, *_TOTALS).where(affected, _w.number.is_not(None))
    return {row[0]: row[1:] for row in connection.execute(query.group_by(_w.document_id))}
