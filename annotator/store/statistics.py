"""Counts for the progress view."""

from collections.abc import Collection

from sqlalchemy import func, or_, select

from annotator.store.changes import is_queued
from annotator.store.database import Database, among
from annotator.store.records import CHOICES, SETTLED
from annotator.store.schema import decisions, steps, words

_w = words.c


class Statistics:
    def __init__(self, database: Database) -> None:
        self._database = database

    def left_by_word(self, documents: Collection[int]) -> dict[str, int]:
        query = select(_w.key.concat("").label("word"), func.count()).where(
            is_queued,
            among(_w.document_id, documents),
            _w.state.not_in(SETTLED),
            or_(_w.ambiguous, _w.invalid),
        )
        with self._database.reading() as connection:
            return {row[0]: row[1] for row in connection.execute(query.group_by("word"))}

    def choices_by_hour(self) -> list[tuple[str, int]]:
        """By local hour, as `2027-01-02T14`. Undone choices do not count."""
        hour = func.substr(decisions.c.at, 1, 13)
        query = select(hour, func.count()).join_from(decisions, steps)
        query = query.where(decisions.c.action.in_(CHOICES), steps.c.status == "done")
        with self._database.reading() as connection:
            return [
                (row[0], row[1]) for row in connection.execute(query.group_by(hour).order_by(hour))
            ]
