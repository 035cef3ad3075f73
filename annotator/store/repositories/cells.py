"""Changing cells. Every change goes through `editing`, which keeps derived values true."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import fields
from itertools import starmap, zip_longest
from operator import attrgetter, itemgetter
from typing import NamedTuple

from annotator.store.cell import Cell
from annotator.store.database import IN_LIST, Database, as_list, quoted
from annotator.store.records import Layer, Totals
from annotator.store.repositories import derived
from annotator.store.repositories.scores import Scores
from annotator.store.schema import cells, totals
from annotator.store.vote import Vote

_FIELDS = [field.name for field in fields(Cell)]
_COLUMNS = quoted(_FIELDS)
_COUNTS = Totals._fields[1:]
_ADD_COUNTS = "ON CONFLICT DO UPDATE SET " + ", ".join(f"{n} = {n} + excluded.{n}" for n in _COUNTS)
_Row = tuple[object, ...]
_as_row = attrgetter(*_FIELDS)


class FileValue(NamedTuple):
    """A cell that has both a vote and a value of the file's."""

    word_id: int
    key: str
    file_value: str
    file_risk: float
    file_odds: float | None
    vote_value: str
    vote_risk: float


class Cells:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._scores = Scores(database)

    def of_words(self, word_ids: Iterable[int]) -> Iterator[Cell]:
        """Return the words' stored cells, in every layer."""
        sql = f"SELECT {_COLUMNS} FROM cells WHERE word_id {IN_LIST}"
        return starmap(Cell, self._database.rows(sql, as_list(word_ids)))

    def with_file_values(self, layer: Layer, sentence_ids: Iterable[int]) -> Iterator[FileValue]:
        """Return the sentences' voted cells that have a valid value, and no convention."""
        sql = (
            f"SELECT {', '.join(f'c.{name}' for name in FileValue._fields)} "
            "FROM words w JOIN cells c ON c.word_id = w.id AND c.layer = ? "
            f"WHERE w.sentence_id {IN_LIST} AND c.file_risk IS NOT NULL AND NOT c.invalid "
            "AND c.convention IS NULL"
        )
        return starmap(FileValue, self._database.rows(sql, layer, as_list(sentence_ids)))

    @contextmanager
    def editing(self, layer: Layer, word_ids: Collection[int]) -> Iterator[dict[int, Cell]]:
        """Yield the words' cells, created if need be, and save them when the block ends."""
        database = self._database
        with database.writing():
            sql = f"SELECT {_COLUMNS} FROM cells WHERE word_id {IN_LIST} AND layer = ?"
            stored = database.rows(sql, as_list(word_ids), layer)
            loaded = {row[0]: Cell(*row) for row in stored}
            before = _sum_counts(loaded.values())
            if missing := [word for word in word_ids if word not in loaded]:
                sql = (
                    f"SELECT id, ?, document_id, number, position, key, ambiguous, file_{layer} "
                    f"FROM words WHERE id {IN_LIST}"
                )
                loaded |= {r[0]: Cell(*r) for r in database.rows(sql, layer, as_list(missing))}
            scored = loaded if self._scores.any() else {}
            constraints = {word: cell.constraint for word, cell in scored.items()}
            values = [cell.value or cell.file_value for cell in loaded.values()]
            yield loaded
            for cell in loaded.values():
                cell.derive()
            if changed := [w for w, was in constraints.items() if loaded[w].constraint != was]:
                self._scores.mark_stale(changed)
            if altered := [
                c.word_id for c, was in zip(loaded.values(), values, strict=True) if c.value != was
            ]:
                derived.forget_words(database, altered)
            rows = list(map(_as_row, loaded.values()))
            self._update(stored, rows[: len(stored)])
            database.insert_rows(cells, _FIELDS, rows[len(stored) :])
            after = _sum_counts(loaded.values())
            gains = [
                (
                    document,
                    layer,
                    *(new - old for old, new in zip(before[document], now, strict=True)),
                )
                for document in {*before, *after}
                for now in [after[document]]
            ]
            database.insert_rows(totals, ("document_id", "layer", *_COUNTS), gains, _ADD_COUNTS)

    def _update(self, old: Sequence[_Row], new: Sequence[_Row]) -> None:
        """Write just the columns that have changed, which spares indexes and foreign keys."""
        columns = zip(zip(*old, strict=True), zip(*new, strict=True), strict=True)
        if changed := [index for index, (was, now) in enumerate(columns) if was != now]:
            values = ", ".join(f'"{_FIELDS[index]}" = ?' for index in changed)
            sql = f"UPDATE cells SET {values} WHERE word_id = ? AND layer = ?"
            self._database.write_rows(sql, map(itemgetter(*changed, 0, 1), new))

    def store_votes(self, layer: Layer, run: int, votes: Mapping[int, Vote]) -> None:
        """Replace these words' votes. Their decisions are not touched."""
        with self.editing(layer, votes) as loaded:
            for word, cell in loaded.items():
                cell.run_id = run
                cell.set_vote(votes[word])

    def amend_votes(self, layer: Layer, votes: Mapping[int, Vote | None]) -> None:
        """Store what learning made of some votes. None goes back to the engines' own."""
        with self.editing(layer, votes) as loaded:
            for word, cell in loaded.items():
                if (original := cell.original_vote) and not (cell.convention or cell.constrained):
                    cell.set_vote(votes[word] or original, votes[word] and original)

    def revise_votes(self, layer: Layer, votes: Mapping[int, Vote | None]) -> None:
        """Store votes that were ranked again. A tag keeps its earlier one, which None restores."""
        with self.editing(layer, votes) as loaded:
            for word, cell in loaded.items():
                original = cell.original_vote if layer == Layer.UPOS else None
                if vote := votes[word]:
                    cell.set_vote(vote, original)
                    cell.constrained = original is not None
                elif original:
                    cell.set_vote(original)

    def clear_votes(self, word_ids: Collection[int], layers: Collection[Layer]) -> None:
        voted = [cell for cell in self.of_words(word_ids) if cell.run_id]
        for layer in layers:
            with self.editing(layer, [c.word_id for c in voted if c.layer == layer]) as loaded:
                for cell in loaded.values():
                    cell.clear_vote()

    def any_learned(self) -> bool:
        """Tell whether learning has amended any vote."""
        sql = "SELECT 1 FROM cells WHERE encoded_original_vote IS NOT NULL AND convention IS NULL"
        return bool(self._database.rows(f"{sql} AND NOT constrained LIMIT 1"))

    def copy_votes(
        self, layer: Layer, others: Mapping[int, Cell], run_ids: Mapping[int, int]
    ) -> None:
        """Give words the votes of other cells, whose runs are here under other ids."""
        with self.editing(layer, others) as loaded:
            for word, cell in loaded.items():
                other = others[word]
                if other.run_id and (vote := other.vote):
                    cell.run_id = run_ids[other.run_id]
                    cell.file_odds = (
                        other.file_odds if other.file_value == cell.file_value else None
                    )
                    cell.set_vote(
                        vote, other.original_vote if other.encoded_original_vote else None
                    )
                    cell.convention = other.convention
                    cell.constrained = other.constrained

    def follow_words(self, word_ids: Collection[int]) -> None:
        """Copy the words' places, keys and ambiguity into their cells, after those have changed."""
        sql = (
            "SELECT layer, id, w.number, w.position, w.key, w.ambiguous "
            f"FROM words w JOIN cells ON word_id = id WHERE id {IN_LIST}"
        )
        by_layer: defaultdict[str, dict[int, tuple[int | None, int, str, bool]]] = defaultdict(dict)
        for row in self._database.rows(sql, as_list(word_ids)):
            by_layer[row[0]][row[1]] = row[2:]
        for layer, places in by_layer.items():
            with self.editing(Layer(layer), places) as loaded:
                for word, cell in loaded.items():
                    cell.number, cell.position, cell.key, cell.ambiguous = places[word]


def _sum_counts(some: Iterable[Cell]) -> defaultdict[int, list[float]]:
    by_document: defaultdict[int, list[tuple[float, ...]]] = defaultdict(list)
    for cell in some:
        by_document[cell.document_id].append(cell.counts())
    zeros = [0.0] * len(_COUNTS)
    sums = {
        document: list(map(sum, zip_longest(zeros, *counts, fillvalue=0)))
        for document, counts in by_document.items()
    }
    return defaultdict(lambda: zeros, sums)
