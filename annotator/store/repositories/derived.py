"""Dropping what was worked out from sentences that have changed: their checks and search index."""

from collections.abc import Iterable

from annotator.store.database import IN_LIST, Database, as_list

CHUNK_SENTENCES = 400  # by id, in one row of the search index


def forget_sentences(database: Database, ids: Iterable[int]) -> None:
    _forget(database, "SELECT value AS id FROM json_each(?)", ids)


def forget_words(database: Database, ids: Iterable[int]) -> None:
    _forget(database, f"SELECT sentence_id AS id FROM words WHERE words.id {IN_LIST}", ids)


def _forget(database: Database, sentences: str, ids: Iterable[int]) -> None:
    if database.rows("SELECT 1 FROM checks UNION ALL SELECT 1 FROM search_index LIMIT 1"):
        listed = [(as_list(ids),)]
        database.write_rows(f"DELETE FROM checks WHERE sentence_id IN ({sentences})", listed)
        chunks = f"SELECT id / {CHUNK_SENTENCES} FROM ({sentences})"
        database.write_rows(f"DELETE FROM search_index WHERE chunk IN ({chunks})", listed)
