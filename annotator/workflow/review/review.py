"""An open review: the queue, the current word, and the decisions made on it."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from annotator.corpus.sentence import Sentence
from annotator.store.cell import Word
from annotator.store.records import CHOICES, Action, Change, Decision, Layer, State, Totals
from annotator.store.repositories.queue import Item, Order, QueueFilter
from annotator.workflow import packs, preferences
from annotator.workflow.project import access
from annotator.workflow.project.sync.sources import SourceWatcher
from annotator.workflow.project.versions import parse
from annotator.workflow.review.choices import Choice, Chooser, needs_ruling, without_votes
from annotator.workflow.review.listing import WAITING, Listing
from annotator.workflow.tagging.reranking import rerank_some
from engines.errors import EngineError
from engines.packs.pack import Pack


@dataclass(frozen=True)
class Focus:
    """The current word, and all that is shown with it."""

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
    needs_ruling: bool


class Review:
    """The cursor is a place in the queue. The current word is its word, or any other picked."""

    def __init__(
        self, path: Path, documents: Sequence[int], opened_at_ns: int | None = None
    ) -> None:
        self.project = access.connect(path)
        settings = self.project.settings()
        self.packet = settings.packet
        # Login names are not unique in a team, so a packet has the name that the lead gave it.
        self.reviewer = self.packet.annotator if self.packet else preferences.reviewer()
        self.opened = list(documents)
        is_narrowed = settings.ambiguous_only or bool(self.packet)  # to the assigned words
        wanted = QueueFilter(self.opened, is_narrowed, order=Order(settings.order))
        self.listing = Listing(self.project, wanted)
        self.word_id: int | None = None
        self.update_morphology = True
        self.pack: Pack | None = None
        self._voted_signature: object = None
        self._watcher = SourceWatcher([], opened_at_ns or time.time_ns())
        self.reload()
        self._resume()

    def close(self) -> None:
        self.project.close()

    def reload(self) -> None:
        """Read again what a job may have changed: the documents, the pack, the queue."""
        self._signature = self.project.documents.signature()
        self._log_length = self.project.log.count()
        self.documents = {document.id: document for document in self.project.documents.all()}
        self._vote_due = any(document.vote_due for document in self.documents.values())
        self._watcher.watch([] if self.packet else [d.path for d in self.documents.values()])
        if not self.documents.keys() >= {*self.opened, *self.filter.documents}:  # one was replaced
            self.opened = [id_ for id_ in self.opened if id_ in self.documents] or [*self.documents]
            self.listing.filter = replace(self.filter, documents=self.opened)
        try:
            pack = packs.pack_of(self.project)
            self.pack = self.pack if pack == self.pack else pack  # which keeps what it has read
            self.pack_fault = ""
        except EngineError as error:
            self.pack = None
            self.pack_fault = str(error)
        self.chooser = Chooser(self.project, self.pack, self.update_morphology)
        self.could_use_reference = not (
            self.packet or self.chooser.language != "pt" or self.project.documents.all(True)
        )
        self.refresh()

    def has_project_changed(self) -> bool:
        """Tell whether another process has changed the log or the documents since `reload`."""
        is_longer = self.project.log.count() != self._log_length
        return is_longer or self.project.documents.signature() != self._signature

    def have_files_changed(self) -> bool:
        word = self.project.words.get(self.word_id) if self.word_id and not self.packet else None
        document = self.documents.get(word.document_id) if word else None
        return self._watcher.has_changed(document.path if document else None)

    def take_vote_due(self) -> bool:
        """Tell, once for each version of the documents, whether new words await a vote."""
        is_due = self._vote_due and self._signature != self._voted_signature
        self._voted_signature = self._signature
        return is_due

    @property
    def has_decisions(self) -> bool:
        return self._log_length > 0

    def totals(self) -> Totals:
        return self.project.documents.totals(self.filter.documents)

    # Settings

    def rename_reviewer(self, name: str) -> None:
        if not self.packet:
            self.reviewer = name

    def set_update_morphology(self, on: bool) -> None:
        self.update_morphology = self.chooser.update_morphology = on

    def set_ambiguous(self, keys: set[str]) -> None:
        packs.edit_ambiguous(self.project, keys)
        self._list_anew(self.filter, self.in_spot_check)

    def use_pack(self, pack: Pack, by_name: bool) -> None:
        packs.use_pack(self.project, pack, by_name)
        self.reload()

    def remove_reference(self, document: int) -> None:
        self.project.documents.remove(document)

    def start_spot_check(self) -> None:
        """List the latest sample in place of the queue."""
        self._list_anew(self.filter, is_sample=True)

    # The queue

    @property
    def filter(self) -> QueueFilter:
        return self.listing.filter

    @property
    def in_spot_check(self) -> bool:
        return self.listing.is_sample

    @property
    def items(self) -> list[Item]:
        return self.listing.items

    @property
    def cursor(self) -> int:
        return self.listing.cursor

    def set_filter(self, wanted: QueueFilter) -> None:
        """List the queue with these filters, and go to its first undecided word."""
        if (wanted.ambiguous_only, wanted.order) != (self.filter.ambiguous_only, self.filter.order):
            self.project.update_settings(ambiguous_only=wanted.ambiguous_only, order=wanted.order)
        self._list_anew(wanted)

    def _list_anew(self, wanted: QueueFilter, is_sample: bool = False) -> None:
        self.listing = Listing(self.project, wanted, is_sample)
        self.listing.refresh()
        self.go(self.cursor)

    def refresh(self) -> None:
        """Rank what is left anew. The current word stays, if there was a list and it is there."""
        was_empty = not self.items
        self.listing.refresh()
        if was_empty or self._has_no_word():
            self.go(self.cursor)

    def item_of(self, word_id: int) -> Item | None:
        row = self.listing.rows.get(word_id)
        return None if row is None else self.items[row]

    # Moving

    def go(self, row: int) -> None:
        self.listing.go(row)
        if current := self.listing.current:
            self.word_id = current.word_id
        elif self._has_no_word():
            self.word_id = self._first_word()

    def _has_no_word(self) -> bool:
        return self.word_id is None or self.project.words.get(self.word_id).number is None

    def pick(self, word_id: int, follow: bool = False) -> None:
        """Make any word the current one. With `follow`, the cursor goes to it if it is queued."""
        if self.project.words.get(word_id).number is not None:
            self.word_id = word_id
            if follow:
                self.listing.cursor = self.listing.rows.get(word_id, self.cursor)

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
            found = self.project.sentences.between(word.document_id, number, number)
            for words in self.project.words.of(found):
                self.word_id = words[-1 if last_word else 0].id

    def remember_position(self) -> None:
        if self.word_id is not None:
            self.project.documents.remember_position(self.word_id)

    def focus(self, first: Sequence[str] = ()) -> Focus | None:
        """Return the current word. Its candidates begin with the tags in `first`."""
        if self.word_id is None:
            return None
        word = self.project.words.get(self.word_id)
        number = word.number or 0
        near = self.project.sentences.between(word.document_id, number - 1, number + 1)
        parsed = {stored.number: parse(stored) for stored in near}
        if number not in parsed or word.document_id not in self.documents:  # just reloaded by a job
            return None
        [words] = self.project.words.of([stored for stored in near if stored.number == number])
        history = self.project.log.in_force([word.id])
        if self.in_spot_check:
            words = [without_votes(other) for other in words]
            word = without_votes(word)
        candidates = self.chooser.candidates(word, parsed[number], history, self.in_spot_check)
        held = [self.chooser.choice(word, parsed[number], tag) for tag in first]
        return Focus(
            word,
            self.documents[word.document_id].path,
            parsed[number],
            words,
            parsed.get(number - 1),
            parsed.get(number + 1),
            [*held, *(choice for choice in candidates if choice.tag not in first)],
            self.chooser.engines(word),
            self.chooser.ballots(word),
            history,
            needs_ruling(word.upos, history, self.reviewer),
        )

    def waiting_elsewhere(self) -> int:
        """Count the queued words that nobody has seen, and that the filters keep off this list."""
        everything = QueueFilter(list(self.documents), bool(self.packet), states=WAITING)
        return self.project.queue.count(everything)

    @property
    def is_finished(self) -> bool:
        return bool(self.items) and self.listing.next_waiting(self.cursor - 1) is None

    # Deciding. Each is on disk when it returns.

    def choose(self, tag: str, hits: Sequence[int] | None = None) -> None:
        """Give the current word a tag, and move on: in the queue, or among a search's `hits`."""
        if self.word_id is not None:
            word = self.project.words.get(self.word_id)
            self._decide(self.chooser.changes([(word, Layer.UPOS, tag)], self.reviewer), hits)

    def skip(self, hits: Sequence[int] | None = None) -> None:
        if self.word_id is not None:
            self._decide([Change(self.word_id, Action.SKIP)], hits)

    def flag(self, note: str, hits: Sequence[int] | None = None) -> None:
        if self.word_id is not None:
            self._decide([Change(self.word_id, Action.FLAG, note=note)], hits)

    def preview(self, word_ids: Sequence[int], tag: str) -> Iterator[tuple[Word, Choice]]:
        """Yield what giving each of these words the tag would mean."""
        words = self.project.words.by_id(word_ids).values()
        stored = self.project.sentences.by_id({word.sentence_id for word in words})
        sentence_of = lru_cache(1)(lambda sentence: parse(stored[sentence]))
        return ((w, self.chooser.choice(w, sentence_of(w.sentence_id), tag)) for w in words)

    def choose_for_all(self, word_ids: Sequence[int], tag: str) -> None:
        """Give many words a tag, as one undo step."""
        choices = [(word, Layer.UPOS, tag) for word in self.project.words.by_id(word_ids).values()]
        with self._logging():
            self.project.log.record(self.reviewer, self.chooser.changes(choices, self.reviewer))
        self.listing.update_states(word_ids)

    def apply(self, changes: Sequence[Change]) -> None:
        """Log a step from `bulk`, and list the queue anew."""
        with self._logging():
            self.project.log.record(self.reviewer, changes)
        self.set_filter(self.filter)

    def undo(self) -> list[Decision]:
        with self._logging():
            decisions = self.project.log.undo(self.reviewer)
        return self._show_reversed(decisions)

    def redo(self) -> list[Decision]:
        with self._logging():
            decisions = self.project.log.redo(self.reviewer)
        return self._show_reversed(decisions)

    @contextmanager
    def _logging(self) -> Iterator[None]:
        """Write to the log in one transaction, without taking that for another process's work."""
        with self.project.transaction():
            before = self.project.log.count()
            yield
            added = self.project.log.count() - before
            if self.word_id and self.project.scores.any():  # any others are left to a job
                last = self.project.log.between(before + added, before + added)
                rerank_some(self.project, self.pack, [self.word_id, *(d.word_id for d in last)])
        self._log_length += added

    def _show_reversed(self, decisions: list[Decision]) -> list[Decision]:
        word_ids = list({decision.word_id: None for decision in decisions})
        if decisions and decisions[0].action in (Action.RETAG, Action.REINSTATE, Action.ACCEPT):
            self.set_filter(self.filter)
        elif decisions:
            self.listing.update_states(word_ids)
            if len(word_ids) == 1:
                self.pick(word_ids[0], follow=True)
        return decisions

    def _decide(self, changes: list[Change], hits: Sequence[int] | None) -> None:
        """Log a step on the current word, with the word to resume at, and go to that word."""
        word = changes[0].word_id
        row, following = self._next_after(word, hits)
        with self._logging():
            self.project.log.record(self.reviewer, changes)
            if self.in_spot_check and changes[0].action in CHOICES:
                self.project.samples.note_answer(word)
            self.project.documents.remember_position(following)
        self.listing.update_states([word])
        own_row = self.listing.rows.get(word)
        if own_row is None and changes[0].action == Action.FLAG:
            self.refresh()  # the flag has queued it
        elif own_row is not None and self.items[own_row].state == State.CONFLICT:
            return  # the choice has made a conflict, which the reviewer should see
        if row is not None:
            self.go(row)
        elif hits is not None:
            self.pick(following)
        elif not self.items:  # with nothing queued, the text is gone through word by word
            self.step_word(1)

    def _next_after(self, word: int, hits: Sequence[int] | None) -> tuple[int | None, int]:
        """Return the queue's row to go to after deciding a word, if any, and the next word.

        In a search it is the next hit. After a word picked beside the queue it is the cursor's.
        """
        if hits is not None:
            later = hits[hits.index(word) + 1 :][:1] if word in hits else []
            return None, later[0] if later else word
        if self.items and self.items[self.cursor].word_id == word:
            row = self.listing.next_waiting(self.cursor, besides=word)
        else:
            row = self.cursor if self.items and self.items[self.cursor].state in WAITING else None
        return row, word if row is None else self.items[row].word_id

    def _first_word(self) -> int | None:
        pages = (self.project.sentences.between(d, 1, 1) for d in self.filter.documents)
        return next((w[0].id for page in pages for w in self.project.words.of(page) if w), None)

    def _resume(self) -> None:
        visited = [d for id_ in self.opened if (d := self.documents[id_]).visited_at]
        if visited:
            latest = max(visited, key=lambda d: datetime.fromisoformat(d.visited_at or ""))
            if latest.position:
                if self.project.words.get(latest.position).upos.queue:
                    self.listing.extend_to(latest.position)
                self.pick(latest.position, follow=True)
