"""Reading words with their cells, and changing what the file says of them."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import NamedTuple

from sqlalchemy import Select, func, select, update

from annotator.store.cell import Word
from annotator.store.database import IN_LIST, Database, among, as_list, quoted
from annotator.store.records import CHOICES, SETTLED, Layer, NewWord, State, StoredSentence
from annotator.store.repositories import derived
from annotator.store.repositories.cells import Cells
from annotator.store.repositories.queue import IS_QUEUED
from annotator.store.schema import cells, decisions, samples, sentences, words

_c = cells.c
_w = words.c
_COLUMNS = quoted(Word._fields[:-1])
_PAGE = 20_000
_LOGGED = _c.word_id.in_(select(decisions.c.word_id))
_IS_TAG = _c.layer == Layer.UPOS

Outcome = tuple[int, int, Layer, str | None, str | None, str, int, int]
"""Sentence id, word index, layer, value, the file's value, source, word uid and word id."""


class Coverage(NamedTuple):
    """How many words a sentence has, whether any came tagged, and whether all have votes."""

    words: int
    has_tags: bool
    is_voted: bool


class Words:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._cells = Cells(database)

    def get(self, word: int) -> Word:
        return self.by_id([word])[word]

    def by_id(self, ids: Iterable[int]) -> dict[int, Word]:
        return self._load(f"id {IN_LIST}", as_list(ids))

    def of(self, some: Sequence[StoredSentence]) -> list[list[Word]]:
        """Return each sentence's words, in order."""
        ids = as_list(sentence.id for sentence in some)
        loaded = self._load(f"sentence_id {IN_LIST} ORDER BY sentence_id, position", ids)
        grouped = {
            s: list(group) for s, group in groupby(loaded.values(), attrgetter("sentence_id"))
        }
        return [grouped.get(sentence.id, []) for sentence in some]

    def sentence_length(self, word: int) -> int:
        """Count the words of a word's sentence."""
        own = "SELECT sentence_id FROM words WHERE id = ?"
        sql = f"SELECT count(*) FROM words WHERE sentence_id = ({own})"
        return int(self._database.rows(sql, word)[0][0])

    def outcomes(self, some: Sequence[StoredSentence]) -> list[list[Outcome]]:
        """Return, for each sentence, as much of its stored cells as an export needs."""
        sql = (
            "SELECT sentence_id, w.position - 1, layer, value, file_value, source, uid, id "
            f"FROM words w JOIN cells ON word_id = id WHERE sentence_id {IN_LIST} ORDER BY 1"
        )
        rows = self._database.rows(sql, as_list(sentence.id for sentence in some))
        grouped = {sentence: list(group) for sentence, group in groupby(rows, itemgetter(0))}
        return [grouped.get(sentence.id, []) for sentence in some]

    def ids_by_uid(self, uids: Iterable[int], document: int | None = None) -> dict[int, int]:
        query = select(_w.uid, _w.id).where(among(_w.uid, uids))
        if document is not None:
            own = select(sentences.c.id).where(sentences.c.document_id == document)
            query = query.where(_w.sentence_id.in_(own))
        return {row[0]: row[1] for row in self._database.read(query)}

    def documents_of(self, ids: Iterable[int]) -> dict[int, int]:
        sql = f"SELECT id, document_id FROM words WHERE id {IN_LIST}"
        return dict(self._database.rows(sql, as_list(ids)))

    def sentences_of(self, ids: Iterable[int]) -> dict[int, int]:
        sql = f"SELECT id, sentence_id FROM words WHERE id {IN_LIST}"
        return dict(self._database.rows(sql, as_list(ids)))

    def coverage(
        self, sentence_ids: Iterable[int], layers: Collection[Layer], runs: Iterable[int]
    ) -> dict[int, Coverage]:
        """Return each sentence's coverage. A vote counts if it is of these runs, in all layers."""
        sql = (
            "SELECT sentence_id, count(*), count(file_upos) > 0, min(("
            f"SELECT count(*) FROM cells WHERE word_id = w.id AND +layer {IN_LIST} "
            f"AND run_id {IN_LIST})) = ? FROM words w WHERE sentence_id {IN_LIST} GROUP BY 1"
        )
        parameters = as_list(layers), as_list(runs), len(layers), as_list(sentence_ids)
        return {row[0]: Coverage(*row[1:]) for row in self._database.rows(sql, *parameters)}

    def documents_with_decisions(self) -> set[int]:
        return set(self._database.scalars(select(_c.document_id).where(_LOGGED).distinct()))

    def retaggable(self, documents: Collection[int]) -> list[tuple[int, str]]:
        """Return the unreviewed words whose tag is not the vote's, each with the vote's."""
        query = select(_c.word_id, _c.vote_value).where(
            _IS_TAG,
            IS_QUEUED,
            among(_c.document_id, documents),
            _c.verdict.is_(None),
            _c.mark.is_distinct_from(State.FLAGGED),
            _c.value != _c.vote_value,
        )
        return [(row[0], row[1]) for row in self._database.read(query)]

    def decided(self, trainable: bool = False, latest: int | None = None) -> list[Word]:
        """Return the words that a person has given a tag, the latest first.

        The answers of spot checks are not `trainable`.
        """
        ids = select(decisions.c.word_id).group_by(decisions.c.word_id)
        if trainable:
            answered = select(samples.c.word_id).where(samples.c.steps.is_not(None))
            ids = ids.where(decisions.c.word_id.not_in(answered))
        ids = ids.order_by(func.max(decisions.c.id).desc()).limit(latest)
        settled = (_IS_TAG, _c.verdict.in_(SETTLED), _c.number.is_not(None))
        words = self._select(select(_c.word_id).where(_c.word_id.in_(ids), *settled))
        by_id = {word.id: word for word in words}
        return [by_id[id_] for id_ in self._database.scalars(ids) if id_ in by_id]

    def sentences_decided_besides_tags(self, latest: int) -> set[int]:
        """Return the sentences of the latest choices of lemmas, features and arcs."""
        _d = decisions.c
        query = select(_w.sentence_id).join_from(decisions, words, _d.word_id == _w.id)
        query = query.where(_d.layer != Layer.UPOS, _d.action.in_(CHOICES), _w.number.is_not(None))
        return set(self._database.scalars(query.order_by(_d.id.desc()).limit(latest)))

    def overridden(self, documents: Collection[int]) -> list[Word]:
        """Return the words on which an outside edit contradicts a decision."""
        query = select(_c.word_id).where(_IS_TAG, _LOGGED, _c.overridden, _c.number.is_not(None))
        return self._select(query.where(among(_c.document_id, documents)))

    def unplaced(self, documents: Collection[int]) -> list[Word]:
        """Return the reviewed words that are no longer in their files."""
        reviewed = _c.verdict.is_not(None) | (_c.mark == State.FLAGGED)
        query = select(_c.word_id).where(_LOGGED, _c.number.is_(None), reviewed)
        return self._select(query.where(among(_c.document_id, documents)))

    def count_by_document(self, states: Collection[State]) -> Counter[int]:
        """Count the words that have a verdict or a mark among `states`, in any layer."""
        query = select(_c.document_id, func.count(_c.word_id.distinct())).where(
            _LOGGED, _c.number.is_not(None), _c.verdict.in_(states) | _c.mark.in_(states)
        )
        return Counter(
            {row[0]: row[1] for row in self._database.read(query.group_by(_c.document_id))}
        )

    def set_file_values(
        self, layer: Layer, values: Mapping[int, str | None], tags: Collection[str]
    ) -> None:
        """Replace the file's own values. The caller recomputes any decided cells' states."""
        invalid = {w for w, v in values.items() if layer == Layer.UPOS and v and v not in tags}
        with self._database.writing():
            sql = f"UPDATE words SET file_{layer} = ? WHERE id = ?"
            self._database.write_rows(sql, map(itemgetter(1, 0), values.items()))
            derived.forget_words(self._database, values)
            stored = {cell.word_id for cell in self._cells.of_words(values) if cell.layer == layer}
            with self._cells.editing(layer, stored | invalid) as loaded:
                for word, cell in loaded.items():
                    cell.set_file_value(values[word], word in invalid)

    def respell(self, new: Mapping[int, NewWord]) -> None:
        """Give words new forms, on which the engines are yet to vote."""
        if new:
            sql = "UPDATE words SET form = ?, key = ?, ambiguous = ? WHERE id = ?"
            self._database.write_rows(sql, [(*word[:3], id_) for id_, word in new.items()])
            self._cells.follow_words(new)
            self._cells.clear_votes(new, tuple(Layer))

    def mark_invalid(self, changed: Collection[str], tags: Collection[str]) -> None:
        """Check the words whose file's tag is among `changed` against the tag set."""
        rows = self._database.read(select(_w.id, _w.file_upos).where(among(_w.file_upos, changed)))
        for start in range(0, len(rows), _PAGE):
            page = {row[0]: row[1] for row in rows[start : start + _PAGE]}
            self.set_file_values(Layer.UPOS, page, tags)

    def mark_ambiguous(self, changed: Collection[str], keys: Collection[str]) -> None:
        """Check the words whose key is among `changed` against the list of ambiguous words."""
        affected = among(_w.key, changed)
        with self._database.writing():
            self._database.write(
                update(words).where(affected).values(ambiguous=among(_w.key, keys))
            )
            ids = self._database.scalars(select(_w.id).where(affected))
            for start in range(0, len(ids), _PAGE):
                self._cells.follow_words(ids[start : start + _PAGE])

    def _select(self, ids: Select[int]) -> list[Word]:
        return list(self.by_id(self._database.scalars(ids)).values())

    def _load(self, condition: str, values: str) -> dict[int, Word]:
        with self._database.reading():
            rows = self._database.rows(f"SELECT {_COLUMNS} FROM words WHERE {condition}", values)
            loaded = {row[0]: tuple.__new__(Word, (*row, {})) for row in rows}
            for cell in self._cells.of_words(loaded):
                loaded[cell.word_id].cells[cell.layer] = cell
        return loaded
