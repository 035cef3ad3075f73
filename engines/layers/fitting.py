"""Fitting the vote on lemmas, features and trees to the engines' scores for a dev set."""

from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from engines.layers import LAYERS, candidates
from engines.layers.candidates import Candidates
from engines.layers.dictionary import BUNDLE_PRIOR, LEMMA_PRIOR, Dictionary
from engines.layers.labels import Labels
from engines.layers.resolver import Guess, resolve
from engines.layers.scores import Known
from engines.layers.vote import LayerVote, LayerWeights
from engines.protocol import Distributions, Example, LayerScores
from engines.voting.calibration import RiskModel
from engines.voting.vote import Array, Mask, fit_weights
from resources import ud

_ABSENT = -60.0  # as an engine's score of what is no candidate


class Outcomes(NamedTuple):
    """For each word in one layer."""

    risks: Array
    wrong: Mask
    scored: Mask  # it has a right value


def fit_layer_weights(
    examples: Sequence[Example],
    engines: Sequence[LayerScores],
    labels: Labels,
    dictionary: Dictionary,
) -> dict[str, list[float]]:
    """Fit each choice given the right tag, and relations given the right head."""
    entries = [entry for e in examples for entry in zip(e.forms, e.tags, strict=True)]
    words = np.arange(len(entries))
    lemmas, feats, arcs = (_gold(examples, layer) for layer in LAYERS[1:])
    weights = {}
    if labels.scripts:
        found, names = candidates.lemma_candidates(engines, words, entries, dictionary)
        right = np.zeros_like(found.possible)
        for row, own, lemma in zip(right, names, lemmas, strict=True):
            row[: len(own)] = [name == lemma for name in own]
        weights["lemma"] = _fit(found, right, LEMMA_PRIOR)
    if labels.bundles:
        found = candidates.bundle_candidates(engines, words, entries, dictionary, labels)
        bundles = np.array([bundle for _, bundle in labels.bundles], object)[found.ids]
        weights["feats"] = _fit(found, bundles == np.array(feats, object)[:, None], BUNDLE_PRIOR)
    if labels.relations:
        ids = [number for e in examples for number in range(1, len(e.forms) + 1)]
        offsets = np.array([a[0] and a[0] - n if a else 0 for a, n in zip(arcs, ids, strict=True)])
        relations = np.array([arc and arc[1] for arc in arcs], object)[:, None]
        found = candidates.head_candidates(engines)
        right = (found.ids == offsets[:, None]) & relations.astype(bool)
        weights["head"] = _fit(found, right, ())
        found = candidates.relation_candidates(engines, words, offsets, labels)
        right = np.array(labels.relations, object)[found.ids] == relations
        weights["relation"] = _fit(found, right, ())
    return weights


def _fit(found: Candidates, right: Mask, prior: Sequence[float]) -> list[float]:
    """Fit on the rows with a right candidate. Of several, the engines' favourite stands for all."""
    engines = found.evidence.shape[2] - len(prior)
    start = np.array([1 / engines] * engines + [*prior])
    right = right & found.possible
    gold = np.where(right, found.evidence @ start, -np.inf).argmax(1)
    rivals = found.possible & ~right
    rivals[np.arange(len(gold)), gold] = True
    evidence = found.evidence.astype(float)
    evidence[~rivals] = [_ABSENT] * engines + [0] * len(prior)
    rows = right.any(1)
    fitted: list[float] = (
        fit_weights(evidence[rows], gold[rows], np.ones(rows.sum()), start).round(4).tolist()
    )
    return fitted


def outcomes(
    vote: LayerVote,
    examples: Sequence[Example],
    engines: Sequence[LayerScores],
    tags: Distributions,
    signs: Array,
    guess: Guess,
) -> dict[str, Outcomes]:
    """Vote on the examples, and compare each layer with their own values."""
    layers = vote.labels.layers
    sentences = [example.forms for example in examples]
    scores, _ = vote.score(sentences, engines, tags, [None] * len(tags), signs, layers)
    analyses = [
        resolve(forms, own, [Known()] * len(forms), layers, guess)
        for forms, own in zip(sentences, scores, strict=True)
    ]
    found = {}
    for layer in layers:
        gold = _gold(examples, layer)
        cells = [cell for analysis in analyses for cell in analysis[layer]]
        values = [ud.without_ext_pos(c.value) if layer == "feats" else c.value for c in cells]
        found[layer] = Outcomes(
            np.array([cell.risk(cell.value) for cell in cells]),
            np.array([value != right for value, right in zip(values, gold, strict=True)]),
            np.array([right is not None for right in gold]),
        )
    return found


def calibrated(vote: LayerVote, found: dict[str, Outcomes], signs: Array) -> LayerVote:
    risks = {
        layer: RiskModel.fit(risk[scored], signs[scored], wrong[scored])
        for layer, (risk, wrong, scored) in found.items()
    }
    return replace(vote, fitted=LayerWeights(vote.fitted.weights, risks))


def _gold(examples: Sequence[Example], layer: str) -> list[Any]:
    """Return each word's value, or None."""
    column = attrgetter({"lemma": "lemmas", "feats": "feats", "tree": "arcs"}[layer])
    return [value for e in examples for value in column(e) or [None] * len(e.forms)]
