"""Which words wait for a person, and in what order."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, func, literal_column, null, select

from annotator.store.changes import in_short_queue, is_queued
from annotator.store.database import Database, among
from annotator.store.records import State
from annotator.store.samples import in_latest_round
from annotator.store.schema import samples, words

_w = words.c


class Order(StrEnum):
    RISK = "risk"
    TEXT = "text"
    WORD = "word"
    PAIR = "pair"
    FILE = "file"
    STATE = "state"


@dataclass(frozen=True)
class QueueFilter:
    documents: Collection[int] = ()
    all_words: bool = False
    disagreements_only: bool = False
    states: Collection[State] = ()  # any, if empty
    keys: Collection[str] = ()  # any, if empty
    tags: Collection[str] = ()  # all of them are in the word's pair
    least_risk: float = 0
    order: Order = Order.RISK
    spot_check: bool = False  # the latest sample, in place of the queue


class Item(NamedTuple):
    word_id: int
    state: str
    group: str | int | None


_KEY = _w.key.concat(literal_column("''"))  # which keeps SQLite off the index of all words
_GROUPS: dict[Order, Any] = {
    Order.WORD: _KEY,
    Order.PAIR: func.coalesce(_w.pair, literal_column("''")),
    Order.FILE: _w.document_id,
    Order.STATE: _w.state,
}


class Queue:
    def __init__(self, database: Database) -> None:
        self._database = database

    def items(self, wanted: QueueFilter, most: int | None = None) -> list[Item]:
        """Groups come in the order of their riskiest words, and run from the riskiest down."""
        group = _GROUPS.get(wanted.order)
        query = select(_w.id, _w.state, null())
        if wanted.spot_check:
            query = query.join(samples).where(in_latest_round, _w.number.is_not(None))
            return self._fetch(query.order_by(samples.c.id))
        in_text = (_w.document_id, _w.number, _w.position)
        order = in_text if wanted.order == Order.TEXT else (_w.risk.desc(), *in_text)
        if group is None:
            return self._fetch(query.where(*_conditions(wanted)).order_by(*order).limit(most))
        groups: dict[object, list[Item]] = {name: [] for name in self._groups(wanted, group, most)}
        query = select(_w.id, _w.state, group).where(*_conditions(wanted), among(group, groups))
        for item in self._fetch(query.order_by(*order)):
            groups[item.group].append(item)
        return [item for items in groups.values() for item in items][:most]

    def states(self, ids: Collection[int]) -> dict[int, str]:
        """Of those words that are still in their files."""
        query = select(_w.id, _w.state, null()).where(among(_w.id, ids), _w.number.is_not(None))
        return {item.word_id: item.state for item in self._fetch(query)}

    def _groups(self, wanted: QueueFilter, group: Any, most: int | None) -> Iterator[object]:
        """As many as it takes to have `most` words."""
        query = select(group, func.count()).where(*_conditions(wanted)).group_by(group)
        with self._database.reading() as connection:
            rows = connection.execute(query.order_by(func.max(_w.risk).desc(), group)).all()
        listed = 0
        for name, size in rows:
            yield name
            listed += size
            if most is not None and listed >= most:
                return

    def _fetch(self, query: Select[Any, Any, Any]) -> list[Item]:
        with self._database.reading() as connection:
            return list(map(Item._make, connection.execute(query).all()))


def _conditions(wanted: QueueFilter) -> list[ColumnElement[bool]]:
    conditions = [is_queued, among(_w.document_id, wanted.documents)]
    if wanted.keys:
        conditions.append(among(_KEY, wanted.keys))
    elif not wanted.all_words:
        conditions.append(in_short_queue)
    if wanted.disagreements_only:
        conditions.append(_w.disputed)
    if wanted.states:
        conditions.append(among(_w.state, wanted.states))
    if wanted.least_risk:
        conditions.append(_w.risk >= wanted.least_risk)
    return conditions + [func.instr(" " + _w.pair + " ", f" {tag} ") > 0 for tag in wanted.tags]
