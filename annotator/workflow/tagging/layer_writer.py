"""Filling a sentence's lemmas, features and arcs in a file, and describing their votes."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from annotator.corpus.sentence import COLUMNS, Sentence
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
) -> tuple[dict[tuple[int, str], str], list[dict[str, Any]]]:
    """Return the cells to write, and each word's record of its votes by layer."""
    cells: dict[tuple[int, str], str] = {}
    records: list[dict[str, Any]] = [{} for _ in known]
    own: dict[str, list[Any]] = {
        "lemma": [given.lemma for given in known],
        "feats": [given.feats for given in known],
        "tree": [None if None in given[3:] else given[3:] for given in known],
    }
    for layer, kept_values in own.items():
        rankings = prediction.analysis.get(layer)
        columns = COLUMNS[layer]
        if not rankings or not set(columns) <= set(sentence.columns):
            continue
        present = zip(*map(sentence.column, columns), strict=True)
        errors = 0.0
        for word, (ranking, kept, old) in enumerate(
            zip(rankings, kept_values, present, strict=True)
        ):
            risk = ranking.risk(kept or ranking.value)
            errors += risk
            records[word][layer] = record = _described(ranking.value) | {"risk": round(risk, 7)}
            if kept:
                record["existing"] = _described(kept) if layer == "tree" else kept
                counts.doubted[layer] += kept != ranking.value
                continue
            new = (str(ranking.value[0]), ranking.value[1]) if layer == "tree" else (ranking.value,)
            counts.written[layer] += new != old
            cells |= {(word, c): n for c, n, o in zip(columns, new, old, strict=True) if n != o}
        counts.errors[layer] = counts.errors.get(layer, 0) + errors
    return cells, records


def _described(value: str | tuple[int, str]) -> dict[str, Any]:
    return {"value": value} if isinstance(value, str) else {"head": value[0], "deprel": value[1]}
