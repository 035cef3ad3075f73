"""A sitting of review: the queue, the word in hand, and the decisions made on it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

from annotator.corpus.sentence import Sentence
from annotator.store.project import Project
from annotator.store.queue import Item, Order, QueueFilter
from annotator.store.records import Action, Change, Decision, State, Totals, Word
from annotator.workflow import preferences
from annotator.workflow.packs import pack_of
from annotator.workflow.project.importing import parse
from annotator.workflow.review.choices import Choice, Chooser, takes_a_ruling
from engines.errors import EngineError
from engines.packs.pack import Pack

_LISTED_AT_FIRST = 2_000
_FARTHEST_RESUMED = 80_000  # a word further down is taken up without the cursor
_WAITING = (State.UNSEEN, State.CONFLICT)


@dataclass(frozen=True)
class Focus:
    """The word in hand, and all that is shown with it."""

    word: Word
    path: Path
    sentence: Sentence
    words: list[Word]
    before: Sentence | None
    after: Sentence | None
    candidates: list[Choice]
    engines: list[str]
    ballots: dict[str, str | None]  # of those that were asked
    history: list[Decision]
    takes_a_ruling: bool


class Review:
    """The cursor is a place in the queue. The word in hand is its word, or any other picked."""

    def __init__(self, path: Path, documents: Sequence[int]) -> None:
        self.project = Project(path)
        self.packet: dict[str, Any] | None = self.project.settings.get("packet")
        # Login names are not unique in a team, so a packet has the name that the lead gave it.
        self.reviewer: str = self.packet["annotator"] if self.packet else preferences.reviewer()
        self.opened = list(documents)
        self.filter = QueueFilter(self.opened, **self.project.settings.get("queue", {}))
        self.items: list[Item] = []
        self.cursor = 0
        self.word_id: int | None = None
        self.update_morphology = True
        self.has_more = False
        self.pack: Pack | None = None
        self._most = _LISTED_AT_FIRST
        self._rows: dict[int, int] = {}
        self.reload()
        self._resume()

    def close(self) -> None:
        self.project.close()

    def reload(self) -> None:
        """Read again what a job may have changed: the documents, the pack, the queue."""
        self.documents = {document.id: document for document in self.project.documents.all()}
        try:
            pack, self.pack_fault = pack_of(self.project), ""
            self.pack = self.pack if pack == self.pack else pack  # which keeps what it has read
        except EngineError as error:
            self.pack, self.pack_fault = None, str(error)
        self.chooser = Chooser(self.project, self.pack, self.update_morphology)
        self.refresh()

    def totals(self) -> Totals:
        return self.project.documents.totals(self.filter.documents)

    def set_filter(self, wanted: QueueFilter) -> None:
        kept = {"all_words": wanted.all_words, "order": wanted.order}
        if (wanted.all_words, wanted.order) != (self.filter.all_words, self.filter.order):
            self.project.settings.set("queue", kept)
        self.filter = wanted
        self._most = _LISTED_AT_FIRST
        self._list(self._fetch())
        self.go(self._next_waiting(-1) or 0)

    def refresh(self) -> None:
        """Rank what is left anew. The items up to the cursor stay where they are."""
        fresh = self._fetch()
        if not self.items or self.filter.order != Order.RISK:
            at = self.items[self.cursor].word_id if self.items else None
            self._list(fresh)
            self.cursor = self._rows.get(at or 0, 0)
            if at is None and self.items:
                self.go(self._next_waiting(-1) or 0)
        else:
            seen = self.items[: self.cursor + 1]
            states = self.project.queue.states([item.word_id for item in seen])
            seen = [Item(word, states[word], group) for word, _, group in seen if word in states]
            self._list(seen + [item for item in fresh if item.word_id not in states])
            self.cursor = max(0, len(seen) - 1)
        if self.word_id is None or self.project.words.get(self.word_id).number is None:
            self.go(self.cursor)

    def extend(self) -> bool:
        """List more of a long queue. False if there is no more."""
        if not self.has_more:
            return False
        self._most *= 2
        self._list(self.items + [item for item in self._fetch() if item.word_id not in self._rows])
        return True

    def _fetch(self) -> list[Item]:
        items = self.project.queue.items(self.filter, self._most)
        self.has_more = len(items) == self._most
        return items

    # Moving

    def go(self, row: int) -> None:
        if row >= len(self.items):
            self.extend()
        if self.items:
            self.cursor = max(0, min(row, len(self.items) - 1))
            self.word_id = self.items[self.cursor].word_id
        elif self.word_id is None or self.project.words.get(self.word_id).number is None:
            self.word_id = self._first_word()

    def pick(self, word_id: int, follow: bool = False) -> None:
        """Take up any word. With `follow`, the cursor goes along if the word is in the queue."""
        if self.project.words.get(word_id).number is not None:
            self.word_id = word_id
            if follow:
                self.cursor = self._rows.get(word_id, self.cursor)

    def step_word(self, step: int) -> None:
        if focus := self.focus():
            index = focus.word.position - 1 + step
            if 0 <= index < len(focus.words):
                self.word_id = focus.words[index].id
            else:
                self.step_sentence(step, last_word=step < 0)

    def step_sentence(self, step: int, last_word: bool = False) -> None:
        if self.word_id is not None:
            word = self.project.words.get(self.word_id)
            number = (word.number or 1) + step
            found = self.project.documents.sentences(word.document_id, number, number)
            for words in self.project.words.of(found):
                self.word_id = words[-1 if last_word else 0].id

    def remember_position(self) -> None:
        if self.word_id is not None:
            self.project.documents.remember_position(self.word_id)

    def focus(self) -> Focus | None:
        if self.word_id is None:
            return None
        word = self.project.words.get(self.word_id)
        number = word.number or 0
        near = self.project.documents.sentences(word.document_id, number - 1, number + 1)
        parsed = {stored.number: parse(stored) for stored in near}
        if number not in parsed:  # a job has just taken in a version of the file without it
            return None
        [words] = self.project.words.of([stored for stored in near if stored.number == number])
        history = self.project.log.in_force([word.id])
        return Focus(
            word,
            self.documents[word.document_id].path,
            parsed[number],
            words,
            parsed.get(number - 1),
            parsed.get(number + 1),
            self.chooser.candidates(word, parsed[number], history),
            self.chooser.engines(word),
            self.chooser.ballots(word),
            history,
            takes_a_ruling(word, history, self.reviewer),
        )

    @property
    def is_finished(self) -> bool:
        return bool(self.items) and self._next_waiting(self.cursor - 1) is None

    # Deciding. Each is on disk when it returns.

    def choose(self, tag: str) -> None:
        if self.word_id is not None:
            self._decide(
                *self.chooser.changes([self.project.words.get(self.word_id)], tag, self.reviewer)
            )

    def skip(self) -> None:
        if self.word_id is not None:
            self._decide(Change(self.word_id, Action.SKIP))

    def flag(self, note: str) -> None:
        if self.word_id is not None:
            self._decide(Change(self.word_id, Action.FLAG, note=note))

    def preview(self, word_ids: Sequence[int], tag: str) -> Iterator[tuple[Word, Choice]]:
        """What giving each of these words the tag would mean."""
        words = self.project.words.by_id(word_ids).values()
        stored = self.project.documents.sentences_by_id({word.sentence_id for word in words})
        sentence_of = lru_cache(1)(lambda sentence: parse(stored[sentence]))
        return ((w, self.chooser.choice(w, sentence_of(w.sentence_id), tag)) for w in words)

    def choose_for_all(self, word_ids: Sequence[int], tag: str) -> None:
        """One undo step."""
        words = self.project.words.by_id(word_ids).values()
        self.project.log.record(self.reviewer, self.chooser.changes(words, tag, self.reviewer))
        self._restate(word_ids)

    def retaggable(self) -> list[Change]:
        found = self.project.words.retaggable(self.filter.documents)
        return [Change(word, Action.RETAG, tag) for word, tag in found]

    def retag(self) -> None:
        """Let the vote replace the file's tags on the unreviewed words, as one undo step."""
        self.project.log.record(self.reviewer, self.retaggable())
        self.set_filter(self.filter)

    def undo(self) -> list[Decision]:
        return self._reversed(self.project.log.undo(self.reviewer))

    def redo(self) -> list[Decision]:
        return self._reversed(self.project.log.redo(self.reviewer))

    def _reversed(self, decisions: list[Decision]) -> list[Decision]:
        if decisions and decisions[0].action == Action.RETAG:
            self.set_filter(self.filter)
        elif decisions:
            self._restate([decision.word_id for decision in decisions])
            if len(decisions) == 1:
                self.pick(decisions[0].word_id, follow=True)
        return decisions

    def _decide(self, change: Change) -> None:
        """After a word that was picked beside the queue, the cursor's own word is still to do."""
        at_cursor = bool(self.items) and self.items[self.cursor].word_id == change.word_id
        if at_cursor:
            row = self._next_waiting(self.cursor, besides=change.word_id)
        else:
            row = self.cursor if self.items and self.items[self.cursor].state in _WAITING else None
        following = change.word_id if row is None else self.items[row].word_id
        self.project.log.record(self.reviewer, [change], resume_at=following)
        self._restate([change.word_id])
        own_row = self._rows.get(change.word_id)
        if own_row is None and change.action == Action.FLAG:
            self.refresh()  # the flag has queued it
        elif own_row is not None and self.items[own_row].state == State.CONFLICT:
            return  # the choice has made a conflict, which the reviewer should see
        if row is not None:
            self.go(row)
        elif not self.items:  # with nothing queued, the text is gone through word by word
            self.step_word(1)

    def _next_waiting(self, after: int, besides: int | None = None) -> int | None:
        """Onwards, then round from the top. In a list of, say, flagged words, any word will do."""
        waiting = self.filter.states or _WAITING

        def first(rows: range) -> int | None:
            items = ((row, self.items[row]) for row in rows)
            return next((r for r, i in items if i.state in waiting and i.word_id != besides), None)

        while (row := first(range(max(0, after + 1), len(self.items)))) is None:
            if not self.extend():
                return first(range(min(after + 1, len(self.items))))
        return row

    def _restate(self, word_ids: Sequence[int]) -> None:
        listed = [word for word in word_ids if word in self._rows]
        for word in self.project.words.by_id(listed).values():
            row = self._rows[word.id]
            self.items[row] = self.items[row]._replace(state=word.state)

    def _list(self, items: list[Item]) -> None:
        self.items = items
        self._rows = {item.word_id: row for row, item in enumerate(items)}

    def _first_word(self) -> int | None:
        pages = (self.project.documents.sentences(d, 1, 1) for d in self.filter.documents)
        return next((w[0].id for page in pages for w in self.project.words.of(page) if w), None)

    def _resume(self) -> None:
        visited = [self.documents[d] for d in self.opened if self.documents[d].visited_at]
        if visited:
            latest = max(visited, key=lambda d: datetime.fromisoformat(d.visited_at or ""))
            if latest.position:
                queued = self.project.words.get(latest.position).queued
                while (
                    queued
                    and latest.position not in self._rows
                    and self._most < _FARTHEST_RESUMED
                    and self.extend()
                ):
                    pass
                self.pick(latest.position, follow=True)
