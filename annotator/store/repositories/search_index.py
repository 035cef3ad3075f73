"""The words' present values in chunks of sentences, kept so that patterns need not read cells."""

from collections.abc import Collection

from annotator.store.database import IN_LIST, Database, as_list
from annotator.store.records import Layer
from annotator.store.repositories.derived import CHUNK_SENTENCES

Row = tuple[int, int, int, str, str | None, str | None, str | None, str | None]
"""A word's sentence id, id, uid and form, and its value in each `Layer`."""

_VALUES = ", ".join(f"coalesce({layer}.value, file_{layer})" for layer in Layer)
_JOINS = " ".join(
    f"LEFT JOIN cells {layer} ON {layer}.word_id = w.id AND {layer}.layer = '{layer}'"
    for layer in Layer
)


class SearchIndex:
    def __init__(self, database: Database) -> None:
        self._database = database

    def chunks(self, documents: Collection[int]) -> dict[int, bool]:
        """Return the chunks that hold these documents' sentences, and whether each is stored."""
        sql = (
            "SELECT wanted, wanted IN (SELECT chunk FROM search_index) FROM "
            f"(SELECT DISTINCT id / {CHUNK_SENTENCES} AS wanted FROM sentences "
            f"WHERE document_id {IN_LIST} AND number IS NOT NULL) ORDER BY 1"
        )
        return dict(self._database.rows(sql, as_list(documents)))

    def get(self, chunk: int) -> bytes | None:
        rows = self._database.rows("SELECT encoded FROM search_index WHERE chunk = ?", chunk)
        return rows[0][0] if rows else None

    def put(self, chunk: int, encoded: bytes) -> None:
        sql = "INSERT OR REPLACE INTO search_index VALUES (?, ?)"
        self._database.write_rows(sql, [(chunk, encoded)])

    def words(self, chunk: int) -> list[Row]:
        sql = (
            f"SELECT sentence_id, w.id, uid, form, {_VALUES} FROM words w {_JOINS} "
            "WHERE sentence_id BETWEEN ? AND ? AND w.number IS NOT NULL ORDER BY 1, w.position"
        )
        first = chunk * CHUNK_SENTENCES
        return self._database.rows(sql, first, first + CHUNK_SENTENCES - 1)

    def in_text_order(self, ids: Collection[int], documents: Collection[int]) -> list[int]:
        """Return those of the words that are in the documents, as often as they are given."""
        sql = (
            "SELECT w.id FROM json_each(?) j CROSS JOIN words w ON w.id = j.value "
            f"WHERE +document_id {IN_LIST} ORDER BY document_id, number, position"
        )
        return [row[0] for row in self._database.rows(sql, as_list(ids), as_list(documents))]

    def values(self, ids: Collection[int], column: str) -> dict[int, str | None]:
        """Return the words' `key` or `document_id`, or their present values in a layer."""
        sql = f"SELECT id, {column} FROM words WHERE id {IN_LIST}"
        if column in tuple(Layer):
            sql = (
                f"SELECT id, coalesce(value, file_{column}) FROM words "
                f"LEFT JOIN cells ON word_id = id AND layer = '{column}' WHERE id {IN_LIST}"
            )
        return dict(self._database.rows(sql, as_list(ids)))
