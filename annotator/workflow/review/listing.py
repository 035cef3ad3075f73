"""The listed part of a queue, or a spot check's sample, and the reviewer's place in it."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from annotator.store.project import Project
from annotator.store.records import Layer, State
from annotator.store.repositories.queue import GROUPED, CellId, Item, Order, QueueFilter
from annotator.workflow.review import spot_check

WAITING = (State.UNSEEN, State.CONFLICT)
_LISTED_AT_FIRST = 2_000
_MAX_SOUGHT = 80_000


class Listing:
    def __init__(self, project: Project, wanted: QueueFilter, is_sample: bool = False) -> None:
        """It is empty until `refresh`. With `is_sample`, the filters play no part."""
        self._project = project
        self.filter = wanted
        self.is_sample = is_sample
        self.items: list[Item] = []
        self.cursor = 0
        self.has_more = False
        self.rows: dict[CellId, int] = {}
        self._limit = _LISTED_AT_FIRST

    @property
    def current(self) -> Item | None:
        return self.items[self.cursor] if self.items else None

    def refresh(self) -> None:
        """Rank what is left anew. The items up to the cursor stay where they are."""
        fresh = self._fetch()
        current = self.current
        if current is None:
            self._set_items(fresh)
            self.cursor = self.next_waiting(-1) or 0
        elif self.is_sample or (self.filter.order != Order.RISK and self.filter.layer):
            self._set_items(fresh)
            self.cursor = self.rows.get(current.cell, min(self.cursor, max(0, len(fresh) - 1)))
        else:
            seen = self.items[: self.cursor + 1]
            states = self._project.queue.states([item.cell for item in seen])
            seen = [item._replace(state=states[item.cell]) for item in seen if item.cell in states]
            self._set_items(seen + [item for item in fresh if item.cell not in states])
            self.cursor = max(0, len(seen) - 1)

    def extend(self) -> bool:
        """List more of a long queue. False if there is no more."""
        if not self.has_more:
            return False
        self._limit *= 2
        self._set_items(self.items + [i for i in self._fetch() if i.cell not in self.rows])
        return True

    def extend_to(self, cell: CellId) -> None:
        """List the queue as far as a cell, unless it is very far down."""
        while cell not in self.rows and self._limit < _MAX_SOUGHT and self.extend():
            pass

    def go(self, row: int) -> None:
        if row >= len(self.items):
            self.extend()
        self.cursor = max(0, min(row, len(self.items) - 1))

    def next_waiting(self, after: int, besides: CellId | None = None) -> int | None:
        """Return the next undecided row, wrapping round. In a list by state, any row will do."""
        waiting: Collection[str] = WAITING if self.is_sample else self.filter.states or WAITING

        def first(rows: range) -> int | None:
            items = ((row, self.items[row]) for row in rows)
            return next((r for r, i in items if i.state in waiting and i.cell != besides), None)

        while (row := first(range(max(0, after + 1), len(self.items)))) is None:
            if not self.extend():
                return first(range(min(after + 1, len(self.items))))
        return row

    def update_states(self, word_ids: Iterable[int]) -> None:
        if self.is_sample:
            self.items[:] = self._fetch()
            return
        listed = [
            (word, layer) for word in word_ids for layer in Layer if (word, layer) in self.rows
        ]
        for cell, state in self._project.queue.states(listed).items():
            self.items[self.rows[cell]] = self.items[self.rows[cell]]._replace(state=state)

    def follow_sentence(self, word: int) -> None:
        """Show what ranking a word's sentence again did to the cells after the cursor.

        Those that are no longer in doubt leave the list, and those that now are come next.
        """
        if self.is_sample:
            return
        own = self._project.queue.cells_beside(word)
        gone = {c for c, queued in own.items() if not queued and self.rows.get(c, -1) > self.cursor}
        wanted = replace(self.filter, words={word for word, _ in own})
        is_open = self.filter.layer is None or self.filter.order not in GROUPED
        new = [i for i in self._project.queue.items(wanted) if i.cell not in self.rows and is_open]
        if gone or new:
            later = (item for item in self.items[self.cursor + 1 :] if item.cell not in gone)
            self._set_items([*self.items[: self.cursor + 1], *new, *later])

    def _fetch(self) -> list[Item]:
        if self.is_sample:
            return spot_check.items(self._project)
        items = self._project.queue.items(self.filter, self._limit)
        self.has_more = len(items) == self._limit
        return items

    def _set_items(self, items: list[Item]) -> None:
        self.items = items
        self.rows = {item.cell: row for row, item in enumerate(items)}
