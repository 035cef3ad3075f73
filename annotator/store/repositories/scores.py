"""The engines' scores of each sentence, from which its cells are ranked again after a decision."""

from collections.abc import Collection, Iterable, Mapping

from annotator.store.database import IN_LIST, Database, as_list
from annotator.store.records import Layer


class Scores:
    def __init__(self, database: Database) -> None:
        self._database = database

    def store(self, scores: Mapping[int, bytes]) -> None:
        """Keep sentences' scores, by id. Those with decisions are stale: the vote ignored them."""
        self._database.write_rows(
            "INSERT OR REPLACE INTO scores SELECT ?1, ?2, EXISTS (SELECT 1 FROM words w "
            "JOIN decisions ON word_id = w.id WHERE sentence_id = ?1)",
            scores.items(),
        )

    def of(self, sentence_ids: Iterable[int]) -> dict[int, bytes]:
        sql = f"SELECT sentence_id, encoded FROM scores WHERE sentence_id {IN_LIST}"
        return dict(self._database.rows(sql, as_list(sentence_ids)))

    def present(self, sentence_ids: Iterable[int]) -> set[int]:
        sql = f"SELECT sentence_id FROM scores WHERE sentence_id {IN_LIST}"
        return {row[0] for row in self._database.rows(sql, as_list(sentence_ids))}

    def any(self) -> bool:
        return bool(self._database.rows("SELECT 1 FROM scores LIMIT 1"))

    def stale(self, limit: int, among_words: Collection[int] | None = None) -> list[int]:
        """Return sentences whose known values have changed since their cells were ranked."""
        sql = "SELECT sentence_id FROM scores WHERE stale"
        if among_words is None:
            return [row[0] for row in self._database.rows(f"{sql} LIMIT ?", limit)]
        sql += f" AND sentence_id IN (SELECT sentence_id FROM words WHERE id {IN_LIST}) LIMIT ?"
        return [row[0] for row in self._database.rows(sql, as_list(among_words), limit)]

    def count_stale(self) -> int:
        return int(self._database.rows("SELECT count(*) FROM scores WHERE stale")[0][0])

    def mark_stale(self, word_ids: Iterable[int]) -> None:
        self._mark(f"SELECT sentence_id FROM words WHERE id {IN_LIST}", as_list(word_ids))

    def mark_stale_with(self, layer: Layer, key: str | None, value: str) -> None:
        """Mark the sentences in which the vote may give a value: to one word, or to any."""
        sql = (
            "SELECT sentence_id FROM words w JOIN cells ON word_id = id AND layer = ? "
            "WHERE instr(encoded_vote, ?)"
        )
        self._mark(f"{sql} AND w.key = ?" if key else sql, layer, value, *filter(None, [key]))

    def mark_fresh(self, sentence_ids: Iterable[int]) -> None:
        sql = f"UPDATE scores SET stale = 0 WHERE sentence_id {IN_LIST}"
        self._database.write_rows(sql, [(as_list(sentence_ids),)])

    def _mark(self, sentences: str, *values: object) -> None:
        sql = f"UPDATE scores SET stale = 1 WHERE NOT stale AND sentence_id IN ({sentences})"
        self._database.write_rows(sql, [values])
