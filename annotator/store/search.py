"""Finding words: for the concordance, for precedents, and for their lemmas and features."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, and_, func, select

from annotator.store.database import Database, among
from annotator.store.schema import documents, words

_w = words.c
_other = words.alias()
_references = select(documents.c.id).where(documents.c.reference)
_REACH = (-2, -1, 1, 2)


class Term(NamedTuple):
    """What one word of a pattern must be. None is anything."""

    keys: Collection[str] | None = None
    tag: str | None = None
    lemma: str | None = None


class Surroundings(NamedTuple):
    """Of the two words before a word, and the two after."""

    keys: tuple[str | None, ...]
    tags: tuple[str | None, ...]


class Search:
    def __init__(self, database: Database) -> None:
        self._database = database

    def keys(self) -> list[str]:
        with self._database.reading() as connection:
            return list(connection.scalars(select(_w.key).distinct()))

    def matches(
        self, pattern: Sequence[Term], centre: int, within: Collection[int]
    ) -> list[tuple[int, str | None]]:
        """The id and tag of the pattern's `centre` word, wherever the pattern occurs."""
        query = select(_w.id, _w.tag).where(
            among(_w.document_id, within), _w.number.is_not(None), *_fits(_w, pattern[centre])
        )
        for offset, term in enumerate(pattern, -centre):
            if offset:
                other = words.alias().c
                beside = select(1).where(_at(other, offset), *_fits(other, term, indexed=False))
                query = query.where(beside.exists())
        with self._database.reading() as connection:
            return [(row[0], row[1]) for row in connection.execute(query.order_by(_w.id))]

    def context(self, ids: Collection[int], reach: int) -> dict[int, list[tuple[int, str]]]:
        """For each word, the positions and forms of the words within `reach` of it."""
        near = _other.c.position.between(_w.position - reach, _w.position + reach)
        query = select(_w.id, _other.c.position, _other.c.form).where(among(_w.id, ids))
        query = query.join_from(words, _other, and_(_other.c.sentence_id == _w.sentence_id, near))
        found: dict[int, list[tuple[int, str]]] = {word: [] for word in ids}
        with self._database.reading() as connection:
            for word, position, form in connection.execute(query.order_by(_other.c.position)):
                found[word].append((position, form))
        return found

    def surroundings(self, ids: Collection[int]) -> dict[int, Surroundings]:
        query = _with_neighbours().where(among(_w.id, ids))
        with self._database.reading() as connection:
            return {row[0]: Surroundings(row[1:5], row[5:]) for row in connection.execute(query)}

    def uses(self, key: str, most: int) -> list[int]:
        """Up to `most` that were reviewed in this project, and as many from references."""
        # The minus keeps SQLite off the index of all words, which is in the order of their ids.
        own = select(_w.id).where(_w.key == key, _w.verdict.is_not(None)).order_by(-_w.id)
        gold = select(_w.id).where(_w.key == key, _w.document_id.in_(_references))
        with self._database.reading() as connection:
            queries = (
                [own, gold.order_by(_w.id.desc())] if connection.scalar(_references) else [own]
            )
            return [word for query in queries for word in connection.scalars(query.limit(most))]

    def settled_tags(self, ids: Collection[int]) -> dict[int, str]:
        """Of those that have a person's tag or a reference's, and are still in their files."""
        settled = _w.chosen_tag.is_not(None) | _w.document_id.in_(_references)
        query = select(_w.id, _w.tag).where(
            among(_w.id, ids), settled, _w.tag.is_not(None), _w.number.is_not(None)
        )
        with self._database.reading() as connection:
            return {row[0]: row[1] for row in connection.execute(query)}

    def analyses(self, key: str, tag: str) -> list[tuple[str, str, int]]:
        """The lemmas and features that the project's files give this word under this tag."""
        some = select(_w.lemma, _w.feats, _w.file_tag).where(_w.key == key).limit(5_000).subquery()
        query = select(some.c.lemma, some.c.feats, func.count()).where(some.c.file_tag == tag)
        with self._database.reading() as connection:
            rows = connection.execute(query.group_by(some.c.lemma, some.c.feats))
            return [(row[0], row[1], row[2]) for row in rows]


@cache
def _with_neighbours() -> Select[*tuple[Any, ...]]:
    others = [words.alias() for _ in _REACH]
    query = select(_w.id, *(o.c.key for o in others), *(o.c.tag for o in others)).select_from(words)
    for other, offset in zip(others, _REACH, strict=True):
        query = query.outerjoin(other, _at(other.c, offset))
    return query


def _at(other: Any, offset: int) -> ColumnElement[bool]:
    return and_(other.sentence_id == _w.sentence_id, other.position == _w.position + offset)


def _fits(columns: Any, term: Term, indexed: bool = True) -> list[ColumnElement[bool]]:
    key = columns.key if indexed else columns.key.concat("")
    conditions = [] if term.keys is None else [among(key, term.keys)]
    exact = ((columns.tag, term.tag), (columns.lemma, term.lemma))
    return conditions + [column == value for column, value in exact if value is not None]
