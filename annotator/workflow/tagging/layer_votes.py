"""Between a project's words and the vote on their layers: known values in, and cells' votes out."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from annotator.corpus.sentence import Sentence
from annotator.store import arcs
from annotator.store.cell import Cell, Word
from annotator.store.records import Layer
from annotator.store.vote import Vote
from engines.layers.resolver import Analysis, Ranking
from engines.layers.scores import Known
from engines.voting.prediction import LayerPrediction

OTHER_LAYERS = (Layer.LEMMA, Layer.FEATS, Layer.TREE)

_MIN_PROBABILITY = 0.001  # of a value that is stored


def known_values(words: Sequence[Word], sentence: Sentence, with_decisions: bool) -> list[Known]:
    """Return the values that the file has and, if asked, those that people chose."""
    ids = arcs.ids_by_uid(word.uid for word in words)

    def value(word: Word, layer: Layer) -> str | None:
        cell = word.cells.get(layer) if with_decisions else None
        return (cell.chosen or cell.kept_file_value) if cell else word.file_value(layer)

    return [
        Known(
            value(word, Layer.UPOS),
            value(word, Layer.LEMMA),
            value(word, Layer.FEATS),
            *arcs.decode(value(word, Layer.TREE), ids) or (half if None in half else (None, None)),
        )
        for word, half in zip(
            words, zip(sentence.heads, sentence.relations, strict=True), strict=True
        )
    ]


def predicted_votes(
    words: Sequence[Word], prediction: LayerPrediction, engines: Sequence[str]
) -> Iterator[tuple[Layer, int, Vote]]:
    """Yield each cell's layer, word id and vote, with a ballot for each of the run's `engines`."""
    voters = [prediction.engines.index(e) if e in prediction.engines else None for e in engines]
    for layer in (layer for layer in OTHER_LAYERS if layer in prediction.analysis):
        text = _as_text(layer, words)
        cells = zip(words, prediction.analysis[layer], prediction.ballots[layer], strict=True)
        for word, ranking, cast in cells:
            own = [None if voter is None else text(cast[voter]) for voter in voters]
            yield layer, word.id, _as_vote(ranking, text, own, word.file_value(layer))


def revised_votes(words: Sequence[Word], analysis: Analysis) -> Iterator[tuple[Cell, Vote]]:
    """Yield the voted cells, besides tags, whose vote the analysis changes."""
    for layer in OTHER_LAYERS:
        text = _as_text(layer, words)
        for word, ranking in zip(words, analysis.get(layer, ()), strict=False):
            if (cell := word.cells.get(layer)) and (old := cell.vote):
                vote = _as_vote(ranking, text, old.ballots, cell.file_value)
                if differs(vote, old):
                    yield cell, vote


def differs(vote: Vote, other: Vote) -> bool:
    """Tell whether two votes differ by enough to be worth a write."""
    values = vote.probabilities.keys() | other.probabilities.keys()
    shifts = (abs(vote.risk(value) - other.risk(value)) for value in values)
    return vote.value != other.value or max(shifts) > 1.5 * _MIN_PROBABILITY


def _as_text(layer: Layer, words: Sequence[Word]) -> Callable[[Any], str]:
    uids = [word.uid for word in words]
    return (lambda arc: arcs.encode(arc, uids)) if layer == Layer.TREE else str


def _as_vote(
    ranking: Ranking[Any],
    text: Callable[[Any], str],
    ballots: Sequence[str | None],
    own: str | None,
) -> Vote:
    value = text(ranking.value)
    named = ((text(other), p) for other, p in ranking.probabilities.items())
    return Vote(
        value, {v: p for v, p in named if p >= _MIN_PROBABILITY or v in (value, own)}, ballots
    )
