"""Reading words, with their votes and standing."""

from collections.abc import Collection, Sequence

from sqlalchemy import ColumnElement, func, select

from annotator.store.changes import is_queued
from annotator.store.database import Database, among
from annotator.store.records import State, StoredSentence, Word
from annotator.store.schema import decisions, samples, words

_w = words.c


class Words:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, word: int) -> Word:
        return self._where(_w.id == word)[0]

    def by_id(self, ids: Collection[int]) -> dict[int, Word]:
        return {word.id: word for word in self._where(among(_w.id, ids))}

    def of(self, sentences: Sequence[StoredSentence]) -> list[list[Word]]:
        """Each sentence's words, in order."""
        grouped: dict[int, list[Word]] = {sentence.id: [] for sentence in sentences}
        for word in sorted(self._where(among(_w.sentence_id, grouped)), key=lambda w: w.position):
            grouped[word.sentence_id].append(word)
        return [grouped[sentence.id] for sentence in sentences]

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
