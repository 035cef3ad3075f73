"""What validation found in each sentence. A sentence that changes loses its check."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from annotator.store.database import IN_LIST, Database, as_list

REPEATED_ID = "non-unique-sent-id"

_PRESENT = f"s.document_id {IN_LIST} AND s.number IS NOT NULL"
_REPEATS = (
    f"SELECT s.id, (SELECT id FROM words WHERE sentence_id = s.id AND position = 1), 0, "
    f"'{REPEATED_ID}', sent_id FROM checks c JOIN sentences s ON s.id = c.sentence_id "
    "WHERE EXISTS (SELECT 1 FROM checks o JOIN sentences t ON t.id = o.sentence_id "
    "WHERE o.sent_id = c.sent_id AND t.document_id = s.document_id AND t.number < s.number)"
)
_ALL = (
    f"FROM (SELECT * FROM problems UNION ALL {_REPEATS}) p "
    "JOIN sentences s ON s.id = p.sentence_id "
    "WHERE (word_id, code) NOT IN (SELECT * FROM ignored_problems)"
)


class Problem(NamedTuple):
    sentence_id: int
    word_id: int
    line: int  # within the sentence, from 0
    code: str
    detail: str


class Problems:
    def __init__(self, database: Database) -> None:
        self._database = database

    def unchecked(self, documents: Collection[int], limit: int = -1) -> list[int]:
        """Return sentences to check, in the order of the text."""
        sql = (
            f"SELECT id FROM sentences s WHERE {_PRESENT} AND id NOT IN "
            "(SELECT sentence_id FROM checks) ORDER BY document_id, number LIMIT ?"
        )
        return [row[0] for row in self._database.rows(sql, as_list(documents), limit)]

    def store(self, sent_ids: Mapping[int, str | None], found: Iterable[Problem]) -> None:
        """Record the checks of some sentences, by id, and their problems."""
        with self._database.writing():
            sql = f"DELETE FROM checks WHERE sentence_id {IN_LIST}"
            self._database.write_rows(sql, [(as_list(sent_ids),)])
            self._database.write_rows("INSERT INTO checks VALUES (?, ?)", sent_ids.items())
            rows = (problem for problem in found if problem.sentence_id in sent_ids)
            self._database.write_rows("INSERT INTO problems VALUES (?, ?, ?, ?, ?)", rows)

    def all(self, documents: Collection[int], limit: int = -1) -> list[Problem]:
        """Return those that nobody has ignored, in the order of the text."""
        sql = f"SELECT p.* {_ALL} AND {_PRESENT} ORDER BY s.document_id, s.number, line LIMIT ?"
        return list(map(Problem._make, self._database.rows(sql, as_list(documents), limit)))

    def of(self, sentence: int) -> list[Problem]:
        sql = f"SELECT p.* {_ALL} AND p.sentence_id = ? ORDER BY line"
        return list(map(Problem._make, self._database.rows(sql, sentence)))

    def ignore(self, problems: Iterable[Problem]) -> None:
        sql = "INSERT OR IGNORE INTO ignored_problems VALUES (?, ?)"
        self._database.write_rows(sql, [(problem.word_id, problem.code) for problem in problems])

    def check_again(self, with_ignored: bool = False) -> None:
        with self._database.writing():
            for table in ("checks", *["ignored_problems"] * with_ignored):
                self._database.write_rows(f"DELETE FROM {table}", [()])
