"""The runs that made the votes: which engines, when and where."""

from sqlalchemy import func, select

from annotator.store.database import Database
from annotator.store.records import Run
from annotator.store.schema import runs


class Runs:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, run: Run) -> int:
        return self._database.insert(runs, **run._asdict())

    def all(self) -> dict[int, Run]:
        return {row[0]: Run(*row[1:]) for row in self._database.read(select(runs))}

    def get(self, run: int | None = None) -> Run | None:
        """Return one run, or the latest."""
        wanted = run or select(func.max(runs.c.id)).scalar_subquery()
        rows = self._database.read(select(runs).where(runs.c.id == wanted))
        return Run(*rows[0][1:]) if rows else None

    def like(self, run: Run) -> set[int]:
        """Return the runs of the same pack, engines and method."""
        return {
            id_
            for id_, other in self.all().items()
            if (other.pack, other.engines, other.method) == (run.pack, run.engines, run.method)
        }
