"""A vote as one value, its stored form, and the runs that made the votes."""

import json
from collections.abc import Sequence
from typing import NamedTuple, Self

from sqlalchemy import func, select

from annotator.store.database import Database
from annotator.store.records import Run
from annotator.store.schema import runs

NOT_ASKED = "__"
"""The ballot of a slow engine, on a word that the fast ones settled."""

Affixes = tuple[float, Sequence[tuple[str, float]]]
"""The affixes' share of AffiXTag's gate, and the top ones with their weights."""


class Vote(NamedTuple):
    value: str
    probabilities: dict[str, float]  # the likeliest first; negligible values are left out
    ballots: Sequence[str | None]  # one for each engine of the run; None where it abstained
    affixes: Affixes | None = None

    def risk(self, value: str) -> float:
        return 1 - round(self.probabilities.get(value, 0), 6)  # as it is stored

    def encode(self) -> str:
        """Return a line for each field. No CoNLL-U value holds a tab or a line break."""
        ballots = "\t".join([ballot or "" for ballot in self.ballots])
        shares = "\t".join([f"{value}\t{p:.6f}" for value, p in self.probabilities.items()])
        affixes = json.dumps(self.affixes, ensure_ascii=False) if self.affixes else ""
        return f"{self.value}\n{shares}\n{ballots}\n{affixes}"

    @classmethod
    def decode(cls, text: str) -> Self:
        value, shares, ballots, affixes = text.split("\n")
        parts = shares.split("\t")
        return cls(
            value,
            dict(zip(parts[::2], map(float, parts[1::2]), strict=False)),
            [ballot or None for ballot in ballots.split("\t")],
            tuple(json.loads(affixes)) if affixes else None,
        )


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
