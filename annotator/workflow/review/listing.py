"""The listed part of a queue, or a spot check's sample, and the reviewer's place in it."""

from collections.abc import Collection, Iterable

from annotator.store.project import Project
from annotator.store.records import State
from annotator.store.repositories.queue import Item, Order, QueueFilter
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
        self.rows: dict[int, int] = {}  # by word id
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
        elif self.is_sample or self.filter.order != Order.RISK:
            self._set_items(fresh)
            self.cursor = self.rows.get(current.word_id, 0)
        else:
            seen = self.items[: self.cursor + 1]
            states = self._project.queue.states([item.word_id for item in seen])
            seen = [Item(word, states[word], group) for word, _, group in seen if word in states]
            self._set_items(seen + [item for item in fresh if item.word_id not in states])
            self.cursor = max(0, len(seen) - 1)

    def extend(self) -> bool:
        """List more of a long queue. False if there is no more."""
        if not self.has_more:
            return False
        self._limit *= 2
        self._set_items(self.items + [i for i in self._fetch() if i.word_id not in self.rows])
        return True

    def extend_to(self, word_id: int) -> None:
        """List the queue as far as a word, unless it is very far down."""
        while word_id not in self.rows and self._limit < _MAX_SOUGHT and self.extend():
            pass

    def go(self, row: int) -> None:
        if row >= len(self.items):
            self.extend()
        self.cursor = max(0, min(row, len(self.items) - 1))

    def next_waiting(self, after: int, besides: int | None = None) -> int | None:
        """Return the next undecided row, wrapping round. In a list by state, any row will do."""
        waiting: Collection[str] = WAITING if self.is_sample else self.filter.states or WAITING

        def first(rows: range) -> int | None:
            items = ((row, self.items[row]) for row in rows)
            return next((r for r, i in items if i.state in waiting and i.word_id != besides), None)

        while (row := first(range(max(0, after + 1), len(self.items)))) is None:
            if not self.extend():
                return first(range(min(after + 1, len(self.items))))
        return row

    def update_states(self, word_ids: Iterable[int]) -> None:
        if self.is_sample:
            self.items[:] = self._fetch()
            return
        listed = [word for word in word_ids if word in self.rows]
        for word, state in self._project.queue.states(listed).items():
            self.items[self.rows[word]] = self.items[self.rows[word]]._replace(state=state)

    def _fetch(self) -> list[Item]:
        if self.is_sample:
            return spot_check.items(self._project)
        items = self._project.queue.items(self.filter, self._limit)
        self.has_more = len(items) == self._limit
        return items

    def _set_items(self, items: list[Item]) -> None:
        self.items = items
        self.rows = {item.word_id: row for row, item in enumerate(items)}
