"""The figures of lemmas, features and trees. Accuracies are as UD's own scorer counts them."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from annotator.corpus.sentence import Sentence
from annotator.workflow.training.metrics import Report, calibration, review_curve
from engines.protocol import Arc
from engines.voting.prediction import LayerPrediction
from resources import ud
from resources.text import marked

_SCORED_FEATURES = frozenset(
    """Abbr Animacy Aspect Case Definite Degree Evident Foreign Gender Mood NumType Number Person
    Polarity Polite Poss PronType Reflex Tense VerbForm Voice""".split()  # noqa: SIM905
)


def layers_in(sentences: Sequence[Sentence]) -> list[str]:
    """Return the layers, besides UPOS, in which some word has a value."""
    return [layer for layer in _MEASURES if any(any(_gold(s, layer)) for s in sentences)]


def measure_layers(
    sentences: Sequence[Sentence], predictions: Sequence[LayerPrediction], layers: Sequence[str]
) -> Report:
    report = {}
    for layer in layers:
        gold = [value for sentence in sentences for value in _gold(sentence, layer)]
        cells = [cell for prediction in predictions for cell in prediction.analysis[layer]]
        ballots = [cast for prediction in predictions for cast in prediction.ballots[layer]]
        values = dict(zip(predictions[0].engines, zip(*ballots, strict=True), strict=True))
        values[marked("vote")] = tuple(cell.value for cell in cells)
        if layer == "feats":
            gold = [value or "_" for value in gold]
        scored = np.array([value is not None or layer == "lemma" for value in gold], bool)
        wrong = {
            voter: {
                name: _wrong(own, gold, part)[scored] for name, part in _MEASURES[layer].items()
            }
            for voter, own in values.items()
        }
        risk = np.array([cell.risk(cell.value) for cell in cells])[scored]
        *_, main = wrong["vote"].values()
        exactly = _wrong(values["vote"], gold, ud.without_ext_pos if layer == "feats" else str)
        report[layer] = {
            "words": int(scored.sum()),
            "accuracy": {
                voter: {name: 1 - float(each.mean()) for name, each in measures.items()}
                for voter, measures in wrong.items()
            },
            "calibration": calibration(risk, exactly[scored]),
            "review": review_curve(risk, main),
        }
    return report


def _gold(sentence: Sentence, layer: str) -> Sequence[str | Arc | None]:
    if layer == "tree":
        return sentence.arcs
    return sentence.lemmas if layer == "lemma" else sentence.feats


def _wrong(values: Sequence[Any], gold: Sequence[Any], part: Callable[[Any], object]) -> np.ndarray:
    pairs = zip(values, gold, strict=True)
    return np.array([right is not None and part(v) != part(right) for v, right in pairs], bool)


def _universal_features(feats: str) -> set[str]:
    return {one for one in feats.split("|") if one.partition("=")[0] in _SCORED_FEATURES}


_MEASURES: dict[str, dict[str, Callable[[Any], object]]] = {
    "lemma": {"Lemmas": str},
    "feats": {"UFeats": _universal_features},
    "tree": {"UAS": lambda arc: arc[0], "LAS": lambda arc: (arc[0], ud.universal(arc[1]))},
}
