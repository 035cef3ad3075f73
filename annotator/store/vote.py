"""A vote as one value, and its stored form."""

import json
from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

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

    def mapped(self, change: Callable[[str], str]) -> Self:
        """Return the vote with each value changed."""
        return self._replace(
            value=change(self.value),
            probabilities={change(value): p for value, p in self.probabilities.items()},
            ballots=[ballot and change(ballot) for ballot in self.ballots],
        )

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


def value_in_sql(column: str) -> str:
    """Return an SQL expression for the value of the encoded vote in a column."""
    return f"substr({column}, 1, instr({column}, char(10)) - 1)"
