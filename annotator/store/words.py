"""Reading words, with their votes and standing."""

import json
from collections.abc import Collection, Sequence
from functools import partial
from itertools import islice
from typing import Any

from sqlalchemy import ColumnElement, func, select

from annotator.store.changes import is_queued
from annotator.store.database import Database, among, plain_rows
from annotator.store.records import Outcomes, State, StoredSentence, Word
from annotator.store.schema import decisions, samples, words

_w = words.c
_COLUMNS = ", ".join(f'"{name}"' for name in Word._fields)
_OUTCOMES = (
    "id, tag, coalesce(chosen_lemma, lemma), coalesce(chosen_feats, feats), "
    "file_tag, CASE WHEN verdict IN ('confirmed', 'corrected') THEN verdict "
    "WHEN file_tag IS NOT NULL AND NOT retagged THEN 'file' "
    "WHEN tag IS NOT NULL THEN 'machine' ELSE 'untagged' END"
)


class Words:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, word: int) -> Word:
        return self._where(_w.id == word)[0]

    def by_id(self, ids: Collection[int]) -> dict[int, Word]:
        return {word.id: word for word in self._where(among(_w.id, ids))}

    def of(self, sentences: Sequence[StoredSentence]) -> list[list[Word]]:
        """Each sentence's words, in order."""
        make = partial(tuple.__new__, Word)
        return [list(map(make, rows)) for rows in self._by_sentence(sentences, _COLUMNS)]

    def outcomes(self, sentences: Sequence[StoredSentence]) -> list[Outcomes]:
        rows = self._by_sentence(sentences, _OUTCOMES)
        return [Outcomes(*zip(*words, strict=True)) for words in rows]

    def _by_sentence(self, sentences: Sequence[StoredSentence], columns: str) -> list[list[Any]]:
        ids = json.dumps([sentence.id for sentence in sentences])
        where = "FROM words WHERE sentence_id IN (SELECT value FROM json_each(?))"
        with self._database.reading() as connection:
            sizes = plain_rows(connection, f"SELECT sentence_id, count(*) {where} GROUP BY 1", ids)
            rows = iter(
                plain_rows(
                    connection, f"SELECT {columns} {where} ORDER BY sentence_id, position", ids
                )
            )
        grouped = {sentence: list(islice(rows, size)) for sentence, size in sorted(sizes)}
        return [grouped.get(sentence.id, []) for sentence in sentences]

    def retaggable(self, documents: Collection[int]) -> list[tuple[int, str]]:
        """Unreviewed words whose file's tag is not the vote's, each with the vote's."""
        query = select(_w.id, _w.vote_tag).where(
            among(_w.document_id, documents),
            is_queued,
            _w.verdict.is_(None),
            _w.mark.is_distinct_from(State.FLAGGED),
            _w.tag != _w.vote_tag,
        )
        with self._database.reading() as connection:
            return [(row[0], row[1]) for row in connection.execute(query)]

    def decided(self, trainable: bool = False, latest: int | None = None) -> list[Word]:
        """Words that a person has given a tag. Spot checks are not `trainable`."""
        ids = select(decisions.c.word_id).group_by(decisions.c.word_id)
        if trainable:
            ids = ids.where(decisions.c.word_id.not_in(select(samples.c.word_id)))
        ids = ids.order_by(func.max(decisions.c.id).desc()).limit(latest)
        return self._where(_w.id.in_(ids) & _w.chosen_tag.is_not(None) & _w.number.is_not(None))

    def unplaced(self, documents: Collection[int]) -> list[Word]:
        """Reviewed words that are no longer in their files."""
        return self._where(
            _w.id.in_(select(decisions.c.word_id))
            & among(_w.document_id, documents)
            & _w.number.is_(None)
            & (func.coalesce(_w.verdict, _w.mark, State.SKIPPED) != State.SKIPPED)
        )

    def _where(self, condition: ColumnElement[bool]) -> list[Word]:
        with self._database.reading() as connection:
            return list(map(Word._make, connection.execute(select(words).where(condition))))
