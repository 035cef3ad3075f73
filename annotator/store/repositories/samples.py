"""The words that were drawn for spot checks, and the answers given in them."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from annotator.store.database import IN_LIST, Database, as_list
from annotator.store.records import CHOICES, Layer
from annotator.store.schema import samples

_PAGE = 20_000
_LATEST = "round = (SELECT max(round) FROM samples)"


class Drawable(NamedTuple):
    word_id: int
    value: str
    risk: float | None


class Sampled(NamedTuple):
    word_id: int
    value: str | None  # when it was drawn
    risk: float | None
    answer: str | None


class Samples:
    def __init__(self, database: Database) -> None:
        self._database = database

    def drawable(self, documents: Collection[int], layer: Layer) -> Iterator[list[Drawable]]:
        """Yield the words that have a value which nobody has chosen, a short transaction a page."""
        sql = (
            f"SELECT id, coalesce(value, file_{layer}), risk FROM words w "
            "LEFT JOIN cells ON word_id = id AND layer = ? "
            f"WHERE id > ? AND +w.document_id {IN_LIST} AND w.number IS NOT NULL "
            f"AND chosen IS NULL AND coalesce(value, file_{layer}) IS NOT NULL ORDER BY id LIMIT ?"
        )
        last = 0
        while page := self._database.rows(sql, layer, last, as_list(documents), _PAGE):
            yield list(map(Drawable._make, page))
            last = page[-1][0]

    def add_round(self, drawn: Sequence[Drawable], layer: Layer) -> None:
        [[latest]] = self._database.rows("SELECT coalesce(max(round), 0) FROM samples")
        rows = [(*word, layer, latest + 1) for word in drawn]
        self._database.insert_rows(samples, ("word_id", "value", "risk", "layer", "round"), rows)

    def note_answer(self, word: int, layer: Layer) -> None:
        """Record that the latest step answers the check, if the cell is in it."""
        self._database.write_rows(
            "UPDATE samples SET steps = json_insert(coalesce(steps, '[]'), '$[#]', "
            f"(SELECT max(id) FROM steps)) WHERE word_id = ? AND layer = ? AND {_LATEST}",
            [(word, layer)],
        )

    def latest_round(self) -> list[Sampled]:
        """Return the sample in its order, each word with its last answer that is not undone."""
        sql = (
            "SELECT word_id, value, risk, (SELECT new FROM json_each(samples.steps) "
            "JOIN steps s ON s.id = json_each.value JOIN decisions d ON d.step_id = s.id "
            "WHERE NOT s.undone AND d.word_id = samples.word_id AND d.layer = samples.layer "
            f"AND d.action {IN_LIST} "
            f"ORDER BY s.id DESC LIMIT 1) FROM samples WHERE {_LATEST} ORDER BY id"
        )
        return list(map(Sampled._make, self._database.rows(sql, as_list(CHOICES))))

    def decided(
        self, documents: Collection[int], layer: Layer
    ) -> Counter[tuple[float | None, bool]]:
        """Count the words with a chosen value, by the unreviewed one's risk and if it was wrong."""
        sql = (
            "SELECT risk, chosen != coalesce(iif(retagged, NULL, file_value), vote_value), "
            "count(*) FROM cells WHERE layer = ? AND verdict IS NOT NULL AND chosen IS NOT NULL "
            f"AND +document_id {IN_LIST} AND number IS NOT NULL GROUP BY 1, 2"
        )
        rows = self._database.rows(sql, layer, as_list(documents))
        return Counter({(risk, bool(wrong)): n for risk, wrong, n in rows if wrong is not None})
