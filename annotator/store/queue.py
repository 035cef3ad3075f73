"""Which words wait for a person, and in what order."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, func, null, select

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


_GROUPS: dict[Order, Any] = {
    Order.WORD: _w.key,
    Order.PAIR: func.coalesce(_w.pair, ""),
    Order.FILE: _w.document_id,
    Order.STATE: _w.state,
}


class Queue:
    def __init__(self, database: Database) -> None:
        self._database = database

    def items(self, wanted: QueueFilter) -> list[Item]:
        """Groups come in the order of their riskiest words, and run from the riskiest down."""
        in_text = (_w.document_id, _w.number, _w.position)
        order: tuple[Any, ...] = (
            in_text if wanted.order == Order.TEXT else (_w.risk.desc(), *in_text)
        )
        query = select(_w.id, _w.state, _GROUPS.get(wanted.order, null())).where(
            *_conditions(wanted)
        )
        if wanted.spot_check:
            query = select(_w.id, _w.state, null()).join(samples).where(in_latest_round)
            query, order = query.where(_w.number.is_not(None)), (samples.c.id,)
        with self._database.reading() as connection:
            items = list(map(Item._make, connection.execute(query.order_by(*order))))
        if wanted.order in _GROUPS and not wanted.spot_check:
            groups: dict[object, list[Item]] = {}
            for item in items:
                groups.setdefault(item.group, []).append(item)
            items = [item for group in groups.values() for item in group]
        return items


def _conditions(wanted: QueueFilter) -> list[ColumnElement[bool]]:
    conditions = [is_queued, among(_w.document_id, wanted.documents)]
    if wanted.keys:
        conditions.append(among(_w.key.concat(""), wanted.keys))  # not by the index of all words
    elif not wanted.all_words:
        conditions.append(in_short_queue)
    if wanted.disagreements_only:
        conditions.append(_w.disputed)
    if wanted.states:
        conditions.append(among(_w.state, wanted.states))
    if wanted.least_risk:
        conditions.append(_w.risk >= wanted.least_risk)
    return conditions + [func.instr(" " + _w.pair + " ", f" {tag} ") > 0 for tag in wanted.tags]
