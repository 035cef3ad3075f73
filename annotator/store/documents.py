"""The documents of a project, kept as the bytes of their sentences."""

import hashlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from annotator.store.changes import changing
from annotator.store.database import Database, among, insert_rows, next_id
from annotator.store.log import remember_position
from annotator.store.records import Document, NewSentence, NewWord, StoredSentence, Totals
from annotator.store.schema import documents, sentences, words

_PAGE = 200  # sentences read in one transaction


class Documents:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self, reference: bool = False) -> list[Document]:
        """Those that are imported whole, by path: the ones under review, or the references."""
        folder = self._database.path.parent
        d = documents.c
        query = select(d.id, d.path, d.digest, d.moved_to, d.position, d.visited_at)
        query = query.add_columns(*(d[name] for name in Totals._fields))
        with self._database.reading() as connection:
            query = query.where(d.digest.is_not(None), d.reference == reference)
            rows = connection.execute(query.order_by(d.path)).all()
        return [
            Document(
                row[0],
                folder / row[1],
                row[2],
                row[3] and Path(row[3]),
                row[4],
                row[5],
                Totals(*row[6:]),
            )
            for row in rows
        ]

    def totals(self, ids: Collection[int]) -> Totals:
        sums = (func.coalesce(func.sum(documents.c[name]), 0) for name in Totals._fields)
        with self._database.reading() as connection:
            return Totals(
                *connection.execute(select(*sums).where(among(documents.c.id, ids))).one()
            )

    def begin(self, path: Path, reference: bool) -> int:
        """Start an import. The document is not listed until it has its digest."""
        row = insert(documents).values(path=self._database.portable(path), reference=reference)
        with self._database.writing() as connection:
            return int(connection.execute(row.returning(documents.c.id)).scalar_one())

    def append(
        self, document: int, first: int, new: Sequence[NewSentence], digest: str | None = None
    ) -> None:
        """Add sentences numbered from `first`. The whole file's digest ends the import."""
        with self._database.writing() as connection:
            add_sentences(connection, document, list(enumerate(new, first)))
            connection.execute(
                update(documents).where(documents.c.id == document).values(digest=digest)
            )

    def discard_unfinished(self) -> None:
        """Clear away imports that failed or were cut short. They can hold no decision."""
        with self._database.reading() as connection:
            ids = connection.scalars(
                select(documents.c.id).where(documents.c.digest.is_(None))
            ).all()
        for document in ids:
            self.remove(document)

    def remove(self, document: int) -> None:
        """For a reference or an unfinished import. The log's words cannot be deleted."""
        with self._database.writing() as connection:
            connection.execute(delete(words).where(of_document(document)))
            connection.execute(delete(sentences).where(sentences.c.document_id == document))
            connection.execute(delete(documents).where(documents.c.id == document))

    def check(self, some: Iterable[Document]) -> None:
        """Their stored bytes must be the ones that were imported. A packet's have no digest."""
        for document in some:
            digest = hashlib.sha256()
            for page in self.pages(document.id, 2_000):
                if not all(isinstance(sentence.raw, bytes) for sentence in page):
                    raise self._database.damaged()
                digest.update(b"".join(sentence.raw for sentence in page))
            if document.digest not in ("", digest.hexdigest()):
                raise self._database.damaged()

    def relocate(self, document: int, path: Path) -> None:
        self._set(document, path=self._database.portable(path))

    def mark_moved(self, document: int, project: Path | None) -> None:
        self._set(document, moved_to=project and str(project))

    def remember_position(self, word: int) -> None:
        with self._database.writing() as connection:
            remember_position(connection, word)

    def sentences(self, document: int, first: int, last: int) -> list[StoredSentence]:
        s = sentences.c
        query = select(sentences).where(s.document_id == document, s.number.between(first, last))
        with self._database.reading() as connection:
            return [StoredSentence(*row) for row in connection.execute(query.order_by(s.number))]

    def sentences_by_id(self, ids: Collection[int]) -> dict[int, StoredSentence]:
        with self._database.reading() as connection:
            rows = connection.execute(select(sentences).where(among(sentences.c.id, ids)))
            return {row.id: StoredSentence(*row) for row in rows}

    def pages(self, document: int, size: int = _PAGE) -> Iterator[list[StoredSentence]]:
        """A packet's sentences have gaps between their numbers."""
        s, last = sentences.c, 0
        query = select(sentences).where(s.document_id == document).order_by(s.number).limit(size)
        while True:
            with self._database.reading() as connection:
                page = [
                    StoredSentence(*row) for row in connection.execute(query.where(s.number > last))
                ]
            if not page:
                return
            yield page
            last = page[-1].number or 0

    def departed(self, document: int) -> list[StoredSentence]:
        """Sentences that have left the file, and are kept for their decisions."""
        s = sentences.c
        query = select(sentences).where(s.document_id == document, s.number.is_(None))
        with self._database.reading() as connection:
            return [StoredSentence(*row) for row in connection.execute(query.order_by(s.id))]

    def _set(self, document: int, **values: object) -> None:
        with self._database.writing() as connection:
            connection.execute(update(documents).where(documents.c.id == document).values(values))


def of_document(document: int) -> ColumnElement[bool]:
    """Picks out a document's words by way of the indexes."""
    return words.c.sentence_id.in_(
        select(sentences.c.id).where(sentences.c.document_id == document)
    )


def add_sentences(
    connection: Connection, document: int, numbered: Sequence[tuple[int, NewSentence]]
) -> None:
    start = next_id(connection, sentences)
    sentence_rows, word_rows = [], []
    for id_, (number, sentence) in enumerate(numbered, start):
        sentence_rows.append((id_, document, number, sentence.columns, sentence.raw))
        placed = enumerate(sentence.words, 1)
        word_rows += [(document, id_, number, i, *word) for i, word in placed if word]
    insert_rows(connection, sentences, StoredSentence._fields, sentence_rows)
    with changing(connection, words.c.id >= next_id(connection, words)):
        place = ("document_id", "sentence_id", "number", "position")
        insert_rows(connection, words, (*place, *NewWord._fields), word_rows)
