"""Random samples of unreviewed words, for spot checks."""

from collections.abc import Collection

from sqlalchemy import func, insert, select

from annotator.store.database import Database, among, insert_rows
from annotator.store.records import State
from annotator.store.schema import samples, settings, words

_w = words.c
_latest_round = select(func.coalesce(func.max(samples.c.round), 0)).correlate(None)
in_latest_round = samples.c.round == _latest_round.scalar_subquery()


class Samples:
    def __init__(self, database: Database) -> None:
        self._database = database

    def draw(self, documents: Collection[int], size: int) -> int:
        """Begin a new round, and return how many words it has."""
        eligible = select(_w.id).where(
            among(_w.document_id, documents),
            _w.number.is_not(None),
            _w.verdict.is_(None),
            _w.tag.is_not(None),
        )
        with self._database.reading() as connection:
            drawn = connection.scalars(eligible.order_by(func.random()).limit(size)).all()
        with self._database.writing() as connection:
            round_ = connection.execute(_latest_round).scalar_one() + 1
            insert_rows(connection, samples, ("word_id", "round"), [(w, round_) for w in drawn])
            setting = insert(settings).values(name="sampled", value=sorted(documents))
            connection.execute(setting.prefix_with("OR REPLACE"))
        return len(drawn)

    def answers(self) -> tuple[int, int]:
        """How many words of the latest round have been judged, and how many of them were wrong."""
        query = select(
            func.count(_w.chosen_tag), func.count().filter(_w.verdict == State.CORRECTED)
        ).join_from(samples, words)
        with self._database.reading() as connection:
            judged, wrong = connection.execute(query.where(in_latest_round)).one()
        return judged, wrong
