"""The documents' bytes, a sentence a row: reading, adding, renumbering and removing them."""

import hashlib
import itertools
import json
import secrets
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import starmap

from annotator.store.database import IN_LIST, Database, as_list, quoted
from annotator.store.records import Document, Layer, NewSentence, NewWord, StoredSentence
from annotator.store.repositories import derived
from annotator.store.repositories.cells import Cells
from annotator.store.repositories.revisions import Revisions
from annotator.store.schema import sentences, words

_PAGE = 200  # sentences read in one transaction
_WORD_COLUMNS = ("id", "uid", "document_id", "sentence_id", "number", "position", *NewWord._fields)
_SELECT = f"SELECT {quoted(StoredSentence._fields)} FROM sentences WHERE"


def new_word_uids() -> Iterator[int]:
    """Return uids that count up from a random start, so that lists of them compress well."""
    return itertools.count(2**61 + secrets.randbits(61))


class Sentences:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._cells = Cells(database)

    def between(self, document: int, first: int, last: int) -> list[StoredSentence]:
        condition = "document_id = ? AND number BETWEEN ? AND ? ORDER BY number"
        return self._select(condition, document, first, last)

    def by_id(self, ids: Iterable[int]) -> dict[int, StoredSentence]:
        return {stored.id: stored for stored in self._select(f"id {IN_LIST}", as_list(ids))}

    def pages(self, document: int, size: int = _PAGE) -> Iterator[list[StoredSentence]]:
        """Yield a document's sentences in order, a short transaction for each page."""
        condition = "document_id = ? AND number > ? ORDER BY number LIMIT ?"
        last = 0
        while page := self._select(condition, document, last, size):
            yield page
            if len(page) < size:
                return
            last = page[-1].number or 0  # a packet's numbers have gaps

    def has_line_ending(self, document: int, text: str) -> bool:
        sql = "SELECT 1 FROM sentences WHERE document_id = ? AND number IS NOT NULL AND "
        sql += "(instr(raw, ?) OR instr(raw, ?)) LIMIT 1"
        ends = (text.encode() + end for end in (b"\n", b"\r"))
        return bool(self._database.rows(sql, document, *ends))

    def removed(self, document: int) -> dict[int, list[int]]:
        """Return the sentences that have left the file, each with the ids that its words had."""
        sql = "SELECT id, word_ids FROM sentences WHERE document_id = ? AND number IS NULL"
        return {
            id_: json.loads(ids) for id_, ids in self._database.rows(f"{sql} ORDER BY id", document)
        }

    def uids(self, ids: Iterable[int]) -> dict[int, list[int]]:
        """Return the uids of each sentence's words. A removed one has those that it had."""
        listed = as_list(ids)
        found: defaultdict[int, list[int]] = defaultdict(list)
        present = "JOIN words w ON w.sentence_id = s.id WHERE s.word_ids IS NULL AND"
        removed = "JOIN json_each(s.word_ids) j JOIN words w ON w.id = j.value WHERE"
        for source, order in ((present, "w.position"), (removed, "j.key")):
            sql = f"SELECT s.id, w.uid FROM sentences s {source} s.id {IN_LIST} ORDER BY 1, {order}"
            for sentence, uid in self._database.rows(sql, listed):
                found[sentence].append(uid)
        return found

    def check(self, some: Iterable[Document]) -> None:
        """Raise if the stored bytes are not the ones imported. A packet's have no digest.

        Those of a document whose words have been revised are not checked.
        """
        revised = {state.document_id for state in Revisions(self._database).all()}
        for document in (document for document in some if document.id not in revised):
            digest = hashlib.sha256()
            for page in self.pages(document.id, 2_000):
                if not all(isinstance(sentence.raw, bytes) for sentence in page):
                    raise self._database.damaged()
                digest.update(b"".join(sentence.raw for sentence in page))
            if document.digest not in ("", digest.hexdigest()):
                raise self._database.damaged()

    def add(
        self, document: int, new: Sequence[NewSentence], tags: Collection[str]
    ) -> list[list[int]]:
        """Add sentences, and return their words' ids.

        A word that is given by its id moves into the sentence, unless that is not in the file.
        """
        database = self._database
        sentence_rows = []
        word_rows = []
        moved = []
        all_ids = []
        with database.writing():
            word_id = database.next_id(words)
            for id_, sentence in enumerate(new, database.next_id(sentences)):
                number = sentence.number
                ids = []
                pairs = zip(sentence.words, sentence.uids, strict=True)
                for position, (word, uid) in enumerate(pairs, 1):
                    if isinstance(word, int):
                        ids.append(word)
                        if number:
                            moved.append((id_, number, position, word))
                    else:
                        word_rows.append((word_id, uid, document, id_, number, position, *word))
                        ids.append(word_id)
                        word_id += 1
                all_ids.append(ids)
                word_ids = None if number else as_list(ids)
                sentence_rows.append(
                    (id_, document, number, sentence.columns, sentence.raw, word_ids)
                )
            database.insert_rows(sentences, (*StoredSentence._fields, "word_ids"), sentence_rows)
            database.insert_rows(words, _WORD_COLUMNS, word_rows)
            self._move_words(moved)
            derived.forget_sentences(database, [row[0] for row in sentence_rows])
            self._count_words(document, sum(len(s.words) for s in new if s.number))
            valid = {None, *tags}
            if invalid := [row[0] for row in word_rows if row[-4] not in valid]:
                with self._cells.editing(Layer.UPOS, invalid) as loaded:
                    for cell in loaded.values():
                        cell.invalid = True
        return all_ids

    def replace_bytes(self, rows: Iterable[tuple[str | None, bytes, int]]) -> None:
        """Store new columns and bytes, by id, for sentences whose words are the same."""
        rows = list(rows)
        self._database.write_rows("UPDATE sentences SET columns = ?, raw = ? WHERE id = ?", rows)
        derived.forget_sentences(self._database, [row[2] for row in rows])

    def renumber(self, numbers: Mapping[int, int]) -> None:
        """Give new numbers, by id, to sentences that stay in the file."""
        rows = [(number, id_) for id_, number in numbers.items()]
        with self._database.writing():
            for sql in (
                "UPDATE sentences SET number = ? WHERE id = ?",
                "UPDATE words SET number = ? WHERE sentence_id = ?",
                "UPDATE cells SET number = ? "
                "WHERE word_id IN (SELECT id FROM words WHERE sentence_id = ?)",
            ):
                self._database.write_rows(sql, rows)

    def shift(self, document: int, first: int, by: int) -> None:
        """Add to the numbers of a document's sentences, from `first` on."""
        later = "SELECT id FROM sentences WHERE document_id = ?2 AND number >= ?3"
        for sql in (
            "UPDATE cells SET number = number + ?1 "
            f"WHERE word_id IN (SELECT id FROM words WHERE sentence_id IN ({later}))",
            f"UPDATE words SET number = number + ?1 WHERE sentence_id IN ({later})",
            f"UPDATE sentences SET number = number + ?1 WHERE id IN ({later})",
        ):
            self._database.write_rows(sql, [(by, document, first)] if by else [])

    def remove(self, document: int, ids: Collection[int]) -> None:
        """Take sentences out of the file. They are kept, for their decisions and for a return."""
        database = self._database
        with database.writing():
            sql = f"SELECT sentence_id, position, id FROM words WHERE sentence_id {IN_LIST}"
            rows = database.rows(f"{sql} ORDER BY 1, 2", as_list(ids))
            word_ids: defaultdict[int, list[int]] = defaultdict(list)
            for sentence, _, word in rows:
                word_ids[sentence].append(word)
            database.write_rows(
                "UPDATE sentences SET number = NULL, word_ids = ? WHERE id = ?",
                ((as_list(word_ids[id_]), id_) for id_ in ids),
            )
            self._move_words(
                [(sentence, None, position, word) for sentence, position, word in rows]
            )
            self._count_words(document, -len(rows))
            derived.forget_sentences(database, ids)

    def remove_all(self, document: int) -> None:
        for page in self.pages(document):
            self.remove(document, [stored.id for stored in page])

    def discard_empty(self, ids: Collection[int]) -> None:
        """Delete those of these removed sentences whose words are all in other sentences."""
        self._database.write_rows(
            f"DELETE FROM sentences WHERE id {IN_LIST} AND number IS NULL "
            "AND NOT EXISTS (SELECT 1 FROM words WHERE sentence_id = sentences.id)",
            [(as_list(ids),)],
        )

    def _move_words(self, rows: Sequence[tuple[int, int | None, int, int]]) -> None:
        if rows:
            sql = "UPDATE words SET sentence_id = ?, number = ?, position = ? WHERE id = ?"
            self._database.write_rows(sql, rows)
            self._cells.follow_words([row[-1] for row in rows])

    def _count_words(self, document: int, gain: int) -> None:
        sql = "UPDATE documents SET words = words + ? WHERE id = ?"
        self._database.write_rows(sql, [(gain, document)])

    def _select(self, condition: str, *values: object) -> list[StoredSentence]:
        return list(starmap(StoredSentence, self._database.rows(f"{_SELECT} {condition}", *values)))
