"""Filling a sentence's lemmas, features and arcs in a file, and describing their votes."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from annotator.corpus.sentence import COLUMNS, Sentence
from engines.layers.resolver import Ranking
from engines.layers.scores import Known
from engines.voting.prediction import LayerPrediction


@dataclass
class LayerCounts:
    """Of cells, by layer."""

    written: Counter[str] = field(default_factory=Counter)
    doubted: Counter[str] = field(default_factory=Counter)  # kept, against the vote
    errors: dict[str, float] = field(default_factory=dict)  # expected

    def update(self, other: "LayerCounts") -> None:
        self.written.update(other.written)
        self.doubted.update(other.doubted)
        for layer, errors in other.errors.items():
            self.errors[layer] = self.errors.get(layer, 0) + errors


def own_values(sentence: Sentence, replaced: Collection[str] = ()) -> list[Known]:
    """Return the values that the file has, but for those of the `replaced` layers."""
    count = len(sentence.rows)
    nothing = [None] * count
    return list(
        map(
            Known,
            nothing if "upos" in replaced else sentence.tags,
            nothing if "lemma" in replaced else sentence.lemmas,
            nothing if "feats" in replaced else sentence.feats,
            nothing if "tree" in replaced else sentence.heads,
            nothing if "tree" in replaced else sentence.relations,
        )
    )


def fill_layers(
    sentence: Sentence,
    known: Sequence[Known],
    prediction: LayerPrediction,
    counts: LayerCounts,
) -> dict[tuple[int, str], str]:
    """Return the cells to write."""
    cells: dict[tuple[int, str], str] = {}
    for layer, rankings, kept_values in _voted_layers(sentence, known, prediction):
        columns = COLUMNS[layer]
        present = zip(*map(sentence.column, columns), strict=True)
        errors = 0.0
        doubted = written = 0
        for word, (ranking, kept, old) in enumerate(
            zip(rankings, kept_values, present, strict=True)
        ):
            value = ranking.value
            errors += ranking.risk(kept or value)
            if kept:
                doubted += kept != value
            elif (new := (str(value[0]), value[1]) if layer == "tree" else (value,)) != old:
                written += 1
                for place, column in enumerate(columns):
                    if new[place] != old[place]:
                        cells[word, column] = new[place]
        counts.doubted[layer] += doubted
        counts.written[layer] += written
        counts.errors[layer] = counts.errors.get(layer, 0) + errors
    return cells


def layer_records(
    sentence: Sentence, known: Sequence[Known], prediction: LayerPrediction
) -> list[dict[str, Any]]:
    """Return each word's record of its votes, by layer."""
    records: list[dict[str, Any]] = [{} for _ in known]
    for layer, rankings, kept_values in _voted_layers(sentence, known, prediction):
        for record, ranking, kept in zip(records, rankings, kept_values, strict=True):
            risk = round(ranking.risk(kept or ranking.value), 7)
            record[layer] = _described(ranking.value) | {"risk": risk}
            if kept:
                record[layer]["existing"] = _described(kept) if layer == "tree" else kept
    return records


def _voted_layers(
    sentence: Sentence, known: Sequence[Known], prediction: LayerPrediction
) -> Iterator[tuple[str, list[Ranking[Any]], list[Any]]]:
    """Yield each voted layer that the file has columns for, its votes, and the values to keep."""
    own: dict[str, list[Any]] = {
        "lemma": [given.lemma for given in known],
        "feats": [given.feats for given in known],
        "tree": [None if None in given[3:] else given[3:] for given in known],
    }
    for layer, kept in own.items():
        rankings = prediction.analysis.get(layer)
        if rankings and set(COLUMNS[layer]) <= set(sentence.columns):
            yield layer, rankings, kept


def _described(value: str | tuple[int, str]) -> dict[str, Any]:
    return {"value": value} if isinstance(value, str) else {"head": value[0], "deprel": value[1]}
