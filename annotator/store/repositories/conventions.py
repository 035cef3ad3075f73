"""A corpus's own conventions, and the counts from which they are found."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import insert, select

from annotator.store.database import IN_LIST, Database, as_list
from annotator.store.records import Layer
from annotator.store.schema import conventions, words
from annotator.store.vote import value_in_sql


class Answer(StrEnum):
    OPEN = "open"  # not answered, or withdrawn
    KEPT = "kept"
    REVIEWED = "reviewed"  # its words are gone through one by one


class Convention(NamedTuple):
    """Where the engines give one of some words the tag `vote`, the corpus gives it `value`."""

    vote: str
    value: str
    before: str  # only before a word with this vote; if empty, anywhere
    keys: list[str]  # the words that mostly follow it there, and whose other uses are exceptions
    occasional: list[str]  # words that may follow it anywhere, and need not
    answer: str = Answer.OPEN
    reviewer: str = ""
    at: str = ""

    @property
    def name(self) -> str:
        return ":".join(filter(None, self[:3]))

    @property
    def words(self) -> list[str]:
        return list(dict.fromkeys([*self.keys, *self.occasional]))

    def covers(self, use: "Use") -> bool:
        """Tell whether a use follows the convention, or is expected to."""
        return use.vote == self.vote and (
            (self.before in ("", use.before) and use.key in self.keys)
            or (use.file_value == self.value and use.key in self.occasional)
        )


class Use(NamedTuple):
    """A word as conventions see it. The votes are the engines' own."""

    key: str
    vote: str
    before: str
    file_value: str | None


def _original(cell: str) -> str:
    return f"coalesce({value_in_sql(f'{cell}.encoded_original_vote')}, {cell}.vote_value)"


_USES = (
    f"w.key, {_original('c')}, coalesce({_original('n')}, ''), c.file_value "
    "FROM words w JOIN cells c ON c.word_id = w.id AND c.layer = ?3 "
    "LEFT JOIN words x ON x.sentence_id = w.sentence_id AND x.position = w.position + 1 "
    "LEFT JOIN cells n ON n.word_id = x.id AND n.layer = ?3 "
    "WHERE w.key IN (SELECT value FROM json_each(?4)) AND w.id BETWEEN ?1 AND ?2 "
    "AND w.number IS NOT NULL AND c.run_id"
)
_WORDS_PER_READ = 25_000  # a reader keeps the reviewer's decision waiting


class Conventions:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> dict[str, Convention]:
        query = select(*(conventions.c[name] for name in Convention._fields))
        return {(found := Convention(*row)).name: found for row in self._database.read(query)}

    def save(self, convention: Convention) -> None:
        self._database.write(
            insert(conventions).prefix_with("OR REPLACE").values(convention._asdict())
        )

    def disputed_keys(self, documents: Collection[int]) -> list[str]:
        """Return the words that have an undecided use whose file's tag is not the vote's."""
        sql = (
            "SELECT DISTINCT key FROM cells WHERE word_id BETWEEN ? AND ? AND +layer = ? "
            f"AND value = file_value AND value != vote_value AND +document_id {IN_LIST} "
            "AND +queue > 0 AND verdict IS NULL"
        )
        return sorted({row[0] for row in self._by_range(sql, as_list(documents))})

    def count_uses(self, keys: Iterable[str], documents: Collection[int]) -> Counter[Use]:
        """Count the undecided uses of some words that have a valid tag of the file's."""
        sql = (
            f"SELECT count(*), {_USES} AND c.verdict IS NULL AND c.value = c.file_value "
            "AND NOT c.invalid AND c.convention IS NULL "
            "AND +w.document_id IN (SELECT value FROM json_each(?5)) GROUP BY 2, 3, 4, 5"
        )
        counts: Counter[Use] = Counter()
        for row in self._by_range(sql, as_list(keys), as_list(documents)):
            counts[Use(*row[1:])] += row[0]
        return counts

    def uses(self, keys: Iterable[str]) -> list[tuple[int, str | None, Use]]:
        """Return every voted use of some words: its id, the convention that it is under, and it."""
        rows = self._by_range(f"SELECT w.id, c.convention, {_USES}", as_list(keys))
        return [(row[0], row[1], Use(*row[2:])) for row in rows]

    def _by_range(self, sql: str, *values: object) -> Iterator[Any]:
        """Run a query on each range of word ids. Its first parameters are those and the layer."""
        for first in range(1, self._database.next_id(words), _WORDS_PER_READ):
            last = first + _WORDS_PER_READ - 1
            yield from self._database.rows(sql, first, last, Layer.UPOS, *values)
