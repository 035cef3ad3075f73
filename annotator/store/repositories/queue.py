"""Which words wait for a person, and in what order."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, case, func, literal_column, null, select

from annotator.store.cell import Queued
from annotator.store.database import Database, among
from annotator.store.records import SETTLED, Layer, State
from annotator.store.schema import cells, words

_c = cells.c

IS_QUEUED = _c.queue > literal_column("0")  # as the partial index spells it


CellId = tuple[int, str]  # a word's id, and a layer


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
    ambiguous_only: bool = False
    disagreements_only: bool = False
    states: Collection[State] = ()  # any, if empty
    keys: Collection[str] = ()  # any, if empty
    tags: Collection[str] = ()  # all of them are in the word's pair
    min_risk: float = 0
    order: Order = Order.RISK
    layer: Layer | None = Layer.UPOS  # None for all, sentence by sentence
    words: Collection[int] = ()  # by id; any, if empty
    assigned_only: bool = False  # in a packet


class Item(NamedTuple):
    word_id: int
    state: str
    group: str | int | None
    layer: str = Layer.UPOS

    @property
    def cell(self) -> CellId:
        return self.word_id, self.layer


_LAYER_ORDER = case({layer.value: at for at, layer in enumerate(Layer)}, value=_c.layer)
_GROUPS: dict[Order, Any] = {
    Order.WORD: _c.key,
    Order.PAIR: func.coalesce(_c.pair, literal_column("''")),
    Order.FILE: _c.document_id,
    Order.STATE: _c.state,
}


GROUPED = frozenset(_GROUPS)


class Queue:
    def __init__(self, database: Database) -> None:
        self._database = database

    def items(self, wanted: QueueFilter, limit: int | None = None) -> list[Item]:
        """List the queue. Groups come in the order of their riskiest words."""
        group = _GROUPS.get(wanted.order) if wanted.layer else None
        in_text = (_c.document_id, _c.number, _c.position)
        order: tuple[Any, ...] = (
            in_text if wanted.order == Order.TEXT else (_c.risk.desc(), *in_text)
        )
        if wanted.layer is None:
            order = (_c.document_id, _c.number, _LAYER_ORDER, _c.position)
        query = select(_c.word_id, _c.state, null() if group is None else group, _c.layer)
        query = query.where(*_conditions(wanted)).order_by(*order)
        if group is None:
            return self._fetch(query.limit(limit))
        groups: dict[object, list[Item]] = {name: [] for name in self._groups(wanted, group, limit)}
        for item in self._fetch(query.where(among(group, groups))):
            groups[item.group].append(item)
        return [item for items in groups.values() for item in items][:limit]

    def count(self, wanted: QueueFilter) -> int:
        return int(self._database.scalars(select(func.count()).where(*_conditions(wanted)))[0])

    def states(self, some: Collection[CellId]) -> dict[CellId, str]:
        """Return the states of those cells whose words are still in their files."""
        ids = {word for word, _ in some}
        is_present = among(words.c.id, ids), words.c.number.is_not(None)
        present = set(self._database.scalars(select(words.c.id).where(*is_present)))
        query = select(_c.word_id, _c.layer, _c.state).where(among(_c.word_id, ids))
        stored = {(row[0], row[1]): row[2] for row in self._database.read(query)}
        return {cell: stored.get(cell, State.UNSEEN) for cell in some if cell[0] in present}

    def cells_beside(self, word: int) -> dict[CellId, bool]:
        """Return whether each cell of a word's sentence is queued."""
        sql = (
            "SELECT word_id, layer, queue FROM words JOIN cells ON word_id = id "
            "WHERE sentence_id = (SELECT sentence_id FROM words WHERE id = ?)"
        )
        return {(row[0], row[1]): row[2] != Queued.NO for row in self._database.rows(sql, word)}

    def left_by_word(self, documents: Collection[int]) -> dict[str, int]:
        """Count the unsettled words of the queue, by key."""
        query = select(_c.key, func.count()).where(
            *_conditions(QueueFilter(documents)), _c.state.not_in(SETTLED)
        )
        return {row[0]: row[1] for row in self._database.read(query.group_by(_c.key))}

    def _groups(self, wanted: QueueFilter, group: Any, limit: int | None) -> Iterator[object]:
        """Yield the riskiest groups, until they hold `limit` words."""
        query = select(group, func.count()).where(*_conditions(wanted)).group_by(group)
        listed = 0
        for name, size in self._database.read(query.order_by(func.max(_c.risk).desc(), group)):
            yield name
            listed += size
            if limit is not None and listed >= limit:
                return

    def _fetch(self, query: Select[Any, Any, Any, Any]) -> list[Item]:
        return list(map(Item._make, self._database.read(query)))


def _conditions(wanted: QueueFilter) -> list[ColumnElement[bool]]:
    conditions = [
        _c.queue != Queued.NO if wanted.words else IS_QUEUED,
        among(_c.document_id, wanted.documents),
    ]
    if wanted.layer:
        conditions.append(_c.layer == wanted.layer)
    if wanted.words:
        conditions.append(among(_c.word_id, wanted.words))
    if wanted.assigned_only:
        conditions.append(_c.assigned | (_c.state == State.FLAGGED))
    if wanted.keys:
        conditions.append(among(_c.key, wanted.keys))
    elif wanted.ambiguous_only and wanted.layer == Layer.UPOS:
        conditions.append(_c.queue == Queued.ALWAYS)
    if wanted.disagreements_only:
        conditions.append(_c.disputed)
    if wanted.states:
        conditions.append(among(_c.state, wanted.states))
    if wanted.min_risk:
        conditions.append(_c.risk >= wanted.min_risk)
    return conditions + [func.instr(" " + _c.pair + " ", f" {tag} ") > 0 for tag in wanted.tags]
