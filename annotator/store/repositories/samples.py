"""Random samples of unreviewed words, for spot checks."""

from collections.abc import Collection

from sqlalchemy import and_, func, select

from annotator.store import settings
from annotator.store.database import Database, among
from annotator.store.records import Layer, State
from annotator.store.schema import cells, samples, words

_c = cells.c
_w = words.c
_LATEST_ROUND = select(func.coalesce(func.max(samples.c.round), 0)).correlate(None)
IN_LATEST_ROUND = samples.c.round == _LATEST_ROUND.scalar_subquery()
IS_TAG_OF_WORD = and_(_c.word_id == _w.id, _c.layer == Layer.UPOS)


class Samples:
    def __init__(self, database: Database) -> None:
        self._database = database

    def draw(self, documents: Collection[int], size: int) -> int:
        """Begin a new round, and return how many words it has."""
        database = self._database
        eligible = select(_w.id).outerjoin_from(words, cells, IS_TAG_OF_WORD)
        eligible = eligible.where(
            among(_w.document_id, documents),
            _w.number.is_not(None),
            _c.verdict.is_(None),
            func.coalesce(_c.value, _w.file_upos).is_not(None),
        )
        drawn = database.scalars(eligible.order_by(func.random()).limit(size))
        with database.writing():
            round_ = database.scalars(_LATEST_ROUND)[0] + 1
            rows = [(word, Layer.UPOS, round_) for word in drawn]
            database.insert_rows(samples, ("word_id", "layer", "round"), rows)
            settings.write(database, sampled=sorted(documents))
        return len(drawn)

    def answers(self) -> tuple[int, int]:
        """Return how many words of the latest round have been judged, and how many were wrong."""
        same = and_(_c.word_id == samples.c.word_id, _c.layer == samples.c.layer)
        query = select(func.count(_c.chosen), func.count().filter(_c.verdict == State.CORRECTED))
        [row] = self._database.read(query.join_from(samples, cells, same).where(IN_LATEST_ROUND))
        return row[0], row[1]
