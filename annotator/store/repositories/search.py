"""Finding words: for the concordance, for precedents, and for their lemmas and features."""

from collections.abc import Callable, Collection, Sequence
from enum import IntEnum
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, and_, func, select

from annotator.store.database import IN_LIST, Database, among, as_list
from annotator.store.records import Layer
from annotator.store.schema import cells, documents, words

_c = cells.c
_w = words.c
_REFERENCES = select(documents.c.id).where(documents.c.reference)
_OFFSETS = (-2, -1, 1, 2)
_WORDS_AT_ONCE = 25_000  # that one query looks at, since a reader holds up writers


class Term(NamedTuple):
    """What one word of a pattern must be. None is anything."""

    keys: Collection[str] | None = None
    tag: str | None = None
    lemma: str | None = None


class Source(IntEnum):
    """Who gave a precedent its tag, the most trusted first."""

    DECIDED = 0
    REFERENCE = 1
    FILE = 2


class Neighbours(NamedTuple):
    """The two words before a word, and the two after."""

    keys: tuple[str | None, ...]
    tags: tuple[str | None, ...]


class Search:
    def __init__(self, database: Database) -> None:
        self._database = database

    def keys(self) -> list[str]:
        return self._database.scalars(select(_w.key).distinct())

    def matches(
        self,
        pattern: Sequence[Term],
        centre: int,
        within: Collection[int],
        report: Callable[[float], None],
    ) -> list[int]:
        """Return the id of the pattern's `centre` word, wherever the pattern occurs."""
        query = select(_w.document_id, _w.number, _w.position, _w.id).where(
            among(_w.document_id + 0, within),  # so that its index is not preferred
            _w.number.is_not(None),
            *_fits(_w, pattern[centre]),
        )
        for offset, term in enumerate(pattern, -centre):
            if offset:
                other = words.alias().c
                beside = select(1).where(_at(other, offset), *_fits(other, term, indexed=False))
                query = query.where(beside.exists())
        end = self._database.next_id(words)
        found: list[tuple[int, ...]] = []
        for first in range(0, end, _WORDS_AT_ONCE):
            report(first / end)
            part = query.where(_w.id.between(first, first + _WORDS_AT_ONCE - 1))
            found += map(tuple, self._database.read(part))
        return [row[3] for row in sorted(found)]

    def context(self, ids: Collection[int], reach: int) -> dict[int, list[tuple[int, str]]]:
        """Return, for each word, the positions and forms of the words within `reach` of it."""
        sql = (
            "SELECT w.id, o.position, o.form FROM words w JOIN words o "
            "ON o.sentence_id = w.sentence_id "
            "AND o.position BETWEEN w.position - ? AND w.position + ? "
            f"WHERE w.id {IN_LIST} ORDER BY o.position"
        )
        found: dict[int, list[tuple[int, str]]] = {word: [] for word in ids}
        for word, position, form in self._database.rows(sql, reach, reach, as_list(ids)):
            found[word].append((position, form))
        return found

    def neighbours(self, ids: Collection[int]) -> dict[int, Neighbours]:
        rows = self._database.rows(_neighbours_sql(), as_list(ids))
        return {row[0]: Neighbours(row[1:5], row[5:]) for row in rows}

    def uses(self, key: str, limit: int, layer: Layer) -> list[int]:
        """Return up to `limit` uses of each kind: decided, in references, and in the files."""
        own = select(_c.word_id).where(_c.layer == layer, _c.key == key, _c.verdict.is_not(None))
        # The minus keeps SQLite from walking the whole table in the order of its key.
        uses = self._database.scalars(own.order_by(-_c.word_id).limit(limit))
        if self._database.scalars(_REFERENCES.limit(1)):
            gold = select(_w.id).where(_w.key == key, _w.document_id.in_(_REFERENCES))
            uses += self._database.scalars(gold.order_by(_w.id.desc()).limit(limit))
        tagged = select(_w.id).where(_w.key == key).limit(10 * limit).subquery()
        in_files = select(_w.id).where(_w.id.in_(select(tagged)), _w[f"file_{layer}"].is_not(None))
        return list(dict.fromkeys(uses + self._database.scalars(in_files.limit(limit))))

    def given_values(self, ids: Collection[int], layer: Layer) -> dict[int, tuple[Source, str]]:
        """Return the values that people or files give these words, if still in a file; no guess."""
        sql = (
            f"SELECT w.id, d.reference, c.chosen, iif(c.retagged, NULL, w.file_{layer}) "
            "FROM words w "
            "JOIN documents d ON d.id = w.document_id "
            "LEFT JOIN cells c ON c.word_id = w.id AND c.layer = ? "
            f"WHERE w.id {IN_LIST} AND w.number IS NOT NULL"
        )
        return {
            word: (Source.DECIDED, chosen)
            if chosen
            else (Source.REFERENCE if is_gold else Source.FILE, own)
            for word, is_gold, chosen, own in self._database.rows(sql, layer, as_list(ids))
            if chosen or own
        }

    def analyses(self, key: str, tag: str) -> list[tuple[str, str, int]]:
        """Return the lemmas and features that the project's files give a word under a tag."""
        values = (func.coalesce(column, "_") for column in (_w.file_lemma, _w.file_feats))
        some = select(*values, _w.file_upos).where(_w.key == key)
        lemma, feats, upos = some.limit(5_000).subquery().c
        query = select(lemma, feats, func.count()).where(upos == tag).group_by(lemma, feats)
        return [(row[0], row[1], row[2]) for row in self._database.read(query)]


@cache
def _neighbours_sql() -> str:
    others = [words.alias() for _ in _OFFSETS]
    tags = (_value(other.c, Layer.UPOS) for other in others)
    query = select(_w.id, *(other.c.key for other in others), *tags).select_from(words)
    for other, offset in zip(others, _OFFSETS, strict=True):
        query = query.outerjoin(other, _at(other.c, offset))
    return f"{query.compile(compile_kwargs={'literal_binds': True})} WHERE words.id {IN_LIST}"


def _value(word: Any, layer: Layer) -> ColumnElement[Any]:
    """Select a word's present value: its cell's, or the file's where it has no cell."""
    stored = select(_c.value).where(_c.word_id == word.id, _c.layer == layer.value)
    return func.coalesce(stored.correlate_except(cells).scalar_subquery(), word[f"file_{layer}"])


def _at(other: Any, offset: int) -> ColumnElement[bool]:
    return and_(other.sentence_id == _w.sentence_id, other.position == _w.position + offset)


def _fits(word: Any, term: Term, indexed: bool = True) -> list[ColumnElement[bool]]:
    key = word.key if indexed else word.key.concat("")
    conditions = [] if term.keys is None else [among(key, term.keys)]
    exact = {Layer.UPOS: term.tag, Layer.LEMMA: term.lemma}
    return conditions + [_value(word, layer) == v for layer, v in exact.items() if v is not None]
