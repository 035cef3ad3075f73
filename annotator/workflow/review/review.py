"""An open review: the queue, the current word, and the decisions made on it."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from annotator.store.cell import Word
from annotator.store.records import CHOICES, SETTLED, Action, Change, Decision, Layer, State, Totals
from annotator.store.repositories.queue import CellId, Item, Order, QueueFilter
from annotator.workflow import packs, preferences
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project import access, revisions
from annotator.workflow.project.sync.sources import SourceWatcher
from annotator.workflow.project.versions import parse
from annotator.workflow.review import tree_edits, typed_values
from annotator.workflow.review.candidates import Candidates, Choice
from annotator.workflow.review.choices import Chooser
from annotator.workflow.review.focus import Focus, focus_on
from annotator.workflow.review.listing import WAITING, Listing
from annotator.workflow.review.revising import Reviser
from annotator.workflow.tagging.reranking import rerank_around
from annotator.workflow.validation import checking
from annotator.workflow.validation.findings import is_advice
from engines.errors import EngineError
from engines.packs.pack import Pack

_MAX_WORDS_RANKED_AT_ONCE = 70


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
        wanted = QueueFilter(
            self.opened,
            settings.ambiguous_only,
            order=Order(settings.order),
            layer=Layer(settings.queue_layer) if settings.queue_layer else None,
            assigned_only=bool(self.packet),
        )
        self.listing = Listing(self.project, wanted)
        self.word_id: int | None = None
        self.layer = wanted.layer or Layer.UPOS  # of the current cell
        self.reload_count = 0
        self.revised_count = 0  # grows whenever a step or its reversal changes sentences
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
        self.reload_count += 1
        settings = self.project.settings()
        self.layers = [Layer(layer) for layer in settings.layers]
        has_trees = Layer.TREE in self.layers and self.project.runs.get() is not None
        self.validates = (settings.validates or has_trees) and not self.packet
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

    def totals(self, layer: Layer = Layer.UPOS) -> Totals:
        return self.project.documents.totals(self.filter.documents, layer)

    def queued(self, layer: Layer) -> int:
        """Count the cells that are left to decide in a layer."""
        if not self.packet:
            return self.totals(layer).queued
        states = set(State) - set(SETTLED)
        wanted = QueueFilter(self.filter.documents, states=states, layer=layer, assigned_only=True)
        return self.project.queue.count(wanted)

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

    def add_layer(self, layer: Layer) -> None:
        packs.add_layers(self.project, [layer], packs.choice_of(self.project), Monitor())
        self.reload()

    def start_validating(self, with_ignored: bool = False) -> None:
        """Look for problems from now on; if asked anew, also for those that were ignored."""
        self.project.update_settings(validates=True)
        if with_ignored:
            self.project.problems.check_again(with_ignored)
        self.reload()

    def ignore_problems(self) -> None:
        """Stop listing the current word's problems, but for those that UD's validator finds."""
        word = self.project.words.get(self.word_id or 0)
        found = self.project.problems.of(word.sentence_id)
        self.project.problems.ignore(p for p in found if p.word_id == word.id and is_advice(p.code))

    def save_rule(self, name: str, pattern: str | None) -> None:
        checking.save_rule(self.project, name, pattern)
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
        if _remembered(wanted) != _remembered(self.filter):
            self.project.update_settings(**_remembered(wanted))
        self.layer = wanted.layer or self.layer
        self._list_anew(replace(wanted, assigned_only=bool(self.packet)))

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

    def item_of(self, cell: CellId) -> Item | None:
        row = self.listing.rows.get(cell)
        return None if row is None else self.items[row]

    # Moving

    def go(self, row: int) -> None:
        self.listing.go(row)
        if current := self.listing.current:
            self.word_id = current.word_id
            self.layer = Layer(current.layer)
        elif self._has_no_word():
            self.word_id = self._first_word()

    def _has_no_word(self) -> bool:
        return self.word_id is None or self.project.words.get(self.word_id).number is None

    def pick(self, word_id: int, follow: bool = False, layer: str | None = None) -> None:
        """Make any word the current one. With `follow`, the cursor goes to it if it is queued."""
        if self.project.words.get(word_id).number is not None:
            self.word_id = word_id
            self.layer = Layer(layer or self.layer)
            if follow:
                self.listing.cursor = self.listing.rows.get((word_id, self.layer), self.cursor)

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
        """Return the current word. Its candidates begin with the values in `first`."""
        if self.word_id is None:
            return None
        with self.project.database.reading():
            word = self.project.words.get(self.word_id)
            if word.document_id not in self.documents:  # just reloaded by a job
                return None
            return focus_on(
                *(self.project, self.chooser, word, self.layer),
                *(self.documents[word.document_id].path, self.reviewer, first),
                hides_votes=self.in_spot_check,
                with_problems=self.validates,
            )

    def waiting_elsewhere(self) -> int:
        """Count the queued words that nobody has seen, and that the filters keep off this list."""
        everything = QueueFilter(
            list(self.documents),
            states=WAITING,
            layer=self.filter.layer,
            assigned_only=bool(self.packet),
        )
        return self.project.queue.count(everything)

    @property
    def is_finished(self) -> bool:
        return bool(self.items) and self.listing.next_waiting(self.cursor - 1) is None

    # Deciding. Each is on disk when it returns.

    def choose(
        self, value: str, hits: Sequence[int] | None = None, layer: Layer | None = None
    ) -> None:
        """Give the current cell a value, and move on: in the queue, or among a search's `hits`.

        With another `layer` than the current one, the word stays the current one.
        """
        if self.word_id is None:
            return
        layer = layer or self.layer
        word = self.project.words.get(self.word_id)
        choices = [(word, layer, value)]
        if layer == Layer.TREE:
            choices += tree_edits.following(self._words_beside(word), word.position, value)
        changes = self.chooser.changes(choices, self.reviewer)
        changes += [Change(other.id, Action.FLAG, layer=layer) for other, _, _ in choices[1:]]
        self._decide(changes, hits, moves_on=layer == self.layer and len(choices) == 1)
        if len(choices) > 1:  # its new arc keeps the tree whole, and is only a guess
            self.pick(choices[1][0].id, layer=layer)

    def accept_sentence(self, hits: Sequence[int] | None = None) -> None:
        """Confirm the rest of the current sentence in the queue's layers, and go on after it."""
        if self.word_id is None or self.in_spot_check:
            return
        words = self._words_beside(self.project.words.get(self.word_id))
        choices = [
            (word, layer, cell.value)
            for layer in ([self.layer] if self.filter.layer else self.layers)
            for word in words
            if (cell := word.cell(layer)).value and not (cell.verdict or cell.mark == State.FLAGGED)
            if not (cell.invalid and cell.value == cell.file_value)
        ]
        with self.logging():
            self.project.log.record(self.reviewer, self.chooser.changes(choices, self.reviewer))
        self.listing.update_states(word.id for word in words)
        if hits is None and (row := self.listing.next_waiting(self.cursor - 1)) is not None:
            self.go(row)
        elif hits is None and not self.items:
            self.step_sentence(1)

    def skip(self, hits: Sequence[int] | None = None) -> None:
        if self.word_id is not None:
            self._decide([Change(self.word_id, Action.SKIP, layer=self.layer)], hits)

    def flag(self, note: str, hits: Sequence[int] | None = None) -> None:
        if self.word_id is not None:
            self._decide([Change(self.word_id, Action.FLAG, layer=self.layer, note=note)], hits)

    def preview(
        self, word_ids: Sequence[int], text: str, layer: Layer = Layer.UPOS
    ) -> Iterator[tuple[Word, Choice]]:
        """Yield what a bulk edit would mean for each of these words that can take it."""
        words = self.project.words.by_id(word_ids).values()
        stored = self.project.sentences.by_id({word.sentence_id for word in words})

        @lru_cache(1)
        def offered(sentence: int) -> Candidates:
            own = self.project.words.of([stored[sentence]])[0] if layer == Layer.TREE else []
            return Candidates(self.chooser, parse(stored[sentence]), own)

        for word in words:
            if value := typed_values.edited_value(word, layer, text):
                yield word, offered(word.sentence_id).choice(word, layer, value)

    def choose_for_all(self, word_ids: Sequence[int], text: str, layer: Layer = Layer.UPOS) -> None:
        """Make a bulk edit, as one undo step."""
        words = self.project.words.by_id(word_ids).values()
        choices = [(w, layer, v) for w in words if (v := typed_values.edited_value(w, layer, text))]
        with self.logging():
            self.project.log.record(self.reviewer, self.chooser.changes(choices, self.reviewer))
        self.listing.update_states(word_ids)

    def _words_beside(self, word: Word) -> list[Word]:
        stored = self.project.sentences.by_id([word.sentence_id])
        return self.project.words.of(list(stored.values()))[0]

    def revise(self, edit: Callable[[Reviser], list[Change]], resumes_vote: bool = False) -> None:
        """Edit the words, breaks or text columns of the current sentence, as one undo step.

        With `resumes_vote`, a vote that was stopped for this becomes due again.
        """
        for document in self.filter.documents if resumes_vote else ():
            self.project.documents.update(document, vote_due=True)
        if self.word_id is not None:
            with self.logging():
                changes = edit(Reviser(self.project, self.word_id))
                self.project.log.record(self.reviewer, changes)
            if changes:
                self.pick(changes[0].word_id)

    def apply(self, changes: Sequence[Change]) -> None:
        """Log a step from `bulk`, and list the queue anew."""
        with self.logging():
            self.project.log.record(self.reviewer, changes)
        self.set_filter(self.filter)

    def undo(self) -> list[Decision]:
        with self.logging():
            decisions = self.project.log.undo(self.reviewer)
        return self._show_reversed(decisions)

    def redo(self) -> list[Decision]:
        with self.logging():
            decisions = self.project.log.redo(self.reviewer)
        return self._show_reversed(decisions)

    @contextmanager
    def logging(self) -> Iterator[None]:
        """Write to the log in one transaction, without taking that for another process's work."""
        with self.project.transaction():
            before = self.project.log.count()
            yield
            is_revised = revisions.reconcile(self.project)
            if added := self.project.log.count() - before:
                self._rerank()
        self._log_length += added
        if is_revised:
            self.revised_count += 1
            self._voted_signature = None
            self.reload()

    def _rerank(self) -> bool:
        """Rank the sentence of the latest decision again, if need be. Others are left to a job.

        So is a very long one after a confirmation, which leaves its values consistent.
        """
        if not self.project.scores.any():
            return False
        count = self.project.log.count()
        words = [
            decision.word_id
            for decision in self.project.log.between(count, count)
            if decision.action != Action.CONFIRM
            or self.project.words.sentence_length(decision.word_id) <= _MAX_WORDS_RANKED_AT_ONCE
        ]
        return rerank_around(self.project, self.pack, words)

    def _show_reversed(self, decisions: list[Decision]) -> list[Decision]:
        word_ids = list({decision.word_id: None for decision in decisions})
        if decisions and decisions[0].action in (Action.RETAG, Action.REINSTATE, Action.ACCEPT):
            self.set_filter(self.filter)
        elif decisions:
            self.listing.update_states(word_ids)
            if len(word_ids) == 1 or decisions[0].action == Action.REVISE:
                self.pick(word_ids[0], follow=True, layer=decisions[0].layer)
        return decisions

    def _decide(
        self, changes: list[Change], hits: Sequence[int] | None, moves_on: bool = True
    ) -> None:
        """Log a step on the current word, with the word to resume at, and go to that word."""
        word, action, _, layer, *_ = changes[0]
        with self.logging():
            self.project.log.record(self.reviewer, changes)
            if self.in_spot_check and action in CHOICES:
                self.project.samples.note_answer(word, layer)
            if self._rerank():
                self.listing.follow_sentence(word)
            row, following = self._next_after((word, layer), hits) if moves_on else (None, word)
            self.project.documents.remember_position(following)
        self.listing.update_states({change.word_id for change in changes})
        own = self.item_of((word, layer))
        if own is None and action == Action.FLAG:
            self.refresh()  # the flag has queued it
        elif not moves_on or (own and own.state == State.CONFLICT):
            return  # a conflict that the choice has made should be seen
        if row is not None:
            self.go(row)
        elif hits is not None:
            self.pick(following)
        elif not self.items:  # with nothing queued, the text is gone through word by word
            self.step_word(1)

    def _next_after(self, cell: CellId, hits: Sequence[int] | None) -> tuple[int | None, int]:
        """Return the queue's row to go to after deciding a cell, if any, and the next word.

        In a search it is the next hit. After a word picked beside the queue it is the cursor's.
        """
        word = cell[0]
        if hits is not None:
            later = hits[hits.index(word) + 1 :][:1] if word in hits else []
            return None, later[0] if later else word
        if self.items and self.items[self.cursor].cell == cell:
            row = self.listing.next_waiting(self.cursor, besides=cell)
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
                if self.project.words.get(latest.position).cell(self.layer).queue:
                    self.listing.extend_to((latest.position, self.layer))
                self.pick(latest.position, follow=True)


def _remembered(wanted: QueueFilter) -> dict[str, object]:
    return {
        "ambiguous_only": wanted.ambiguous_only,
        "order": wanted.order,
        "queue_layer": wanted.layer,
    }
