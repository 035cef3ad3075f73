"""The documents of a project: their paths, versions and totals."""

from collections.abc import Collection
from pathlib import Path

from sqlalchemy import ColumnElement, and_, delete, func, select, update

from annotator.store.database import IN_LIST, Database, among, as_list, new_uid, now
from annotator.store.records import Document, Layer, Totals
from annotator.store.schema import cells, documents, exports, search_index, sentences, totals, words

_d = documents.c
_SUMS = ", ".join(f"coalesce(sum({name}), 0)" for name in Totals._fields)


class Documents:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self, reference: bool = False) -> list[Document]:
        """Return those that are imported whole, by path: the ones under review, or references."""
        return self._select(_d.reference == reference, _d.replaced_by.is_(None))

    def get(self, document: int) -> Document:
        return self._select(_d.id == document)[0]

    def by_id(self, ids: Collection[int] | None) -> list[Document]:
        """Return some of those under review, by path; all of them if `ids` is None."""
        if ids is None:
            return self.all()
        return self._select(among(_d.id, ids), ~_d.reference, _d.replaced_by.is_(None))

    def paths(self) -> dict[int, str]:
        """Return every document's stored path, also for references and replaced documents."""
        return {row[0]: row[1] for row in self._database.read(select(_d.id, _d.path))}

    def ids_by_uid(self) -> dict[str, int]:
        """Return each document's id, or for a replaced one the id of the one that continues it."""
        query = select(_d.uid, func.coalesce(_d.replaced_by, _d.id)).where(_d.digest.is_not(None))
        return {row[0]: row[1] for row in self._database.read(query)}

    def digest(self, document: int) -> str:
        return str(self._database.rows("SELECT digest FROM documents WHERE id = ?", document)[0][0])

    def signature(self) -> object:
        """Return a value that changes when a document is added, renamed, reloaded or replaced."""
        sql = "SELECT CAST(group_concat(id || path || digest || vote_due) AS BLOB) FROM documents"
        return hash(self._database.rows(f"{sql} WHERE replaced_by IS NULL")[0][0])

    def has(self, uid: str) -> bool:
        return bool(self._database.rows("SELECT 1 FROM documents WHERE uid = ?", uid))

    def totals(self, ids: Collection[int], layer: Layer = Layer.UPOS) -> Totals:
        sql = (
            f"SELECT {_SUMS} FROM documents LEFT JOIN totals ON document_id = id AND layer = ? "
            f"WHERE id {IN_LIST}"
        )
        return Totals(*self._database.rows(sql, layer, as_list(ids))[0])

    def begin(self, path: Path, reference: bool = False, uid: str | None = None) -> int:
        """Start an import. The document is not listed until it is given its digest."""
        stored = self._database.portable(path)
        return self._database.insert(
            documents, uid=uid or new_uid(), path=stored, reference=reference
        )

    def update(self, document: int, **values: object) -> None:
        """Set some columns. Paths are stored in their portable form."""
        portable = self._database.portable
        values = {name: portable(v) if isinstance(v, Path) else v for name, v in values.items()}
        with self._database.writing() as connection:
            connection.execute(update(documents).where(_d.id == document), values)

    def replace(self, document: int, successor: int) -> None:
        """Stop listing a document, whose work continues in another."""
        replaced = (_d.id == document) | (_d.replaced_by == document)
        self._database.write(update(documents).where(replaced).values(replaced_by=successor))

    def discard_unfinished(self) -> None:
        """Remove imports that failed or were cut short. They can hold no decision."""
        for document in self._database.scalars(select(_d.id).where(_d.digest.is_(None))):
            self.remove(document)

    def remove(self, document: int) -> None:
        """Delete a reference or an unfinished import. The log's words cannot be deleted."""
        own = words.c.sentence_id.in_(
            select(sentences.c.id).where(sentences.c.document_id == document)
        )
        with self._database.writing() as connection:
            connection.execute(delete(search_index))
            connection.execute(
                delete(cells).where(cells.c.word_id.in_(select(words.c.id).where(own)))
            )
            connection.execute(delete(words).where(own))
            for table in (sentences, totals):
                connection.execute(delete(table).where(table.c.document_id == document))
            connection.execute(delete(documents).where(_d.id == document))

    def remember_position(self, word: int) -> None:
        self._database.write_rows(
            "UPDATE documents SET position = ?, visited_at = ? "
            "WHERE id = (SELECT document_id FROM words WHERE id = ?)",
            [(word, now(), word)],
        )

    def _select(self, *conditions: ColumnElement[bool]) -> list[Document]:
        own = Document._fields[:-2]
        query = (
            select(
                *(_d[name] for name in own),
                func.coalesce(exports.c.digest, _d.digest),
                _d.words,
                *(func.coalesce(totals.c[name], 0) for name in Totals._fields[1:]),
            )
            .outerjoin_from(documents, exports, exports.c.id == _d.export_id)
            .outerjoin(totals, and_(totals.c.document_id == _d.id, totals.c.layer == Layer.UPOS))
            .where(_d.digest.is_not(None), *conditions)
            .order_by(_d.path)
        )
        folder = self._database.folder
        result = []
        for row in self._database.read(query):
            document = Document._make((*row[: len(own) + 1], Totals(*row[len(own) + 1 :])))
            text_path = folder / document.text_path if document.text_path else None
            result.append(document._replace(path=folder / document.path, text_path=text_path))
        return result
