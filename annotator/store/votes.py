"""The votes, and the runs that made them."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import func, insert, select

from annotator.store.changes import changing
from annotator.store.database import Database, among, update_rows
from annotator.store.records import Run, Vote
from annotator.store.schema import runs, words


class Votes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def begin_run(self, run: Run) -> int:
        row = insert(runs).values(run._asdict()).returning(runs.c.id)
        with self._database.writing() as connection:
            return int(connection.execute(row).scalar_one())

    def run(self, run: int | None = None) -> Run | None:
        """One run, or the latest."""
        wanted = run or select(func.max(runs.c.id)).scalar_subquery()
        with self._database.reading() as connection:
            row = connection.execute(select(runs).where(runs.c.id == wanted)).first()
        return Run(*row[1:]) if row else None

    def runs_like(self, run: Run) -> set[int]:
        """The runs of the same pack, engines and method."""
        query = select(runs.c.id, runs.c.engines).where(
            runs.c.pack == run.pack, runs.c.method == run.method
        )
        with self._database.reading() as connection:
            return {row[0] for row in connection.execute(query) if row[1] == run.engines}

    def store(self, run: int, votes: Mapping[int, Vote]) -> None:
        """Replace these words' votes. Their decisions are not touched."""
        self._update(("run_id",), [(*vote, None, run, word) for word, vote in votes.items()])

    def amend(self, votes: Mapping[int, tuple[Vote, str | None]]) -> None:
        """Store what learning made of some votes, each with the vote as it was."""
        self._update((), [(*vote, original, word) for word, (vote, original) in votes.items()])

    def _update(self, more: tuple[str, ...], rows: list[tuple[Any, ...]]) -> None:
        if rows:
            affected = among(words.c.id, [row[-1] for row in rows])
            with self._database.writing() as connection, changing(connection, affected):
                update_rows(connection, words, (*Vote._fields, "unlearned", *more), rows)
