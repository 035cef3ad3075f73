"""Choosing a sentence's values so that the layers agree with each other and with what is known.

Tags come first, then the tree, then lemmas and features. A cell whose own value is known is still
voted on, given the other layers, so that the value can be doubted.
"""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

from engines.layers.attachment import Arcs, in_context, valid_tree
from engines.layers.scores import Known, Probabilities, SentenceScores, WordScores
from engines.protocol import Arc
from resources import ud

Guess = Callable[[str, str], Sequence[tuple[str, str, int]]]
"""Returns lemmas and features, with their support, for a form under a tag."""

MIN_RISK = 1e-5
_CONTRADICTED = 0.02  # the weight of two values of a word that do not go together
_FORBIDDEN = 1e-6
_GUESSED = 0.8  # the probability that is shared among guesses
_LIKELY = 0.02  # the probability above which a `fixed` arc excuses its head's unusual tag
_UNEXPECTED = 1e-5  # the weight of a tag that only a known relation calls for
_NOTHING_KNOWN = Known()


@dataclass(slots=True)
class Ranking[Value]:
    """The vote on one cell."""

    value: Value
    probabilities: dict[Value, float]

    def risk(self, value: Value) -> float:
        return 1 - self.probabilities.get(value, 0)


Analysis = dict[str, list[Ranking[Any]]]
"""A ranking for each word: of tags, and in each other layer that was asked for."""


def resolve(
    forms: Sequence[str],
    scores: SentenceScores,
    known: Sequence[Known],
    layers: Collection[str],
    guess: Guess,
) -> Analysis:
    auxiliaries = ud.AUXILIARIES.get(scores.language or "")
    copulas = ud.COPULAS.get(scores.language or "")
    expressions = _expression_heads([(given.head, given.relation) for given in known])
    rankings = [
        rank_tags(word, given, index in expressions, auxiliaries)
        for index, (word, given) in enumerate(zip(scores.words, known, strict=True))
    ]
    tags = [given.tag or ranking.value for given, ranking in zip(known, rankings, strict=True)]
    weights = [
        {given.tag: 1.0} if given.tag else ranking.probabilities
        for given, ranking in zip(known, rankings, strict=True)
    ]
    words = [
        _covering(word, form, tag, guess)
        for word, form, tag in zip(scores.words, forms, tags, strict=True)
    ]
    tree: Sequence[tuple[int | None, str | None]] = [given[3:] for given in known]
    analysis: Analysis = {"upos": rankings} | {layer: [] for layer in layers}
    if "tree" in layers:
        tree, analysis["tree"] = _attach(words, known, tags, weights, scores.language)
        expressions = _expression_heads(tree)
    for index, (word, tag, (_, relation)) in enumerate(zip(words, tags, tree, strict=True)):
        is_part = relation == "goeswith"
        if "lemma" in layers:
            allowed = copulas if relation == "cop" else auxiliaries if tag == "AUX" else None
            ranking = _over_tags(word.lemmas, weights[index], tag, allowed)
            analysis["lemma"].append(Ranking("_", {"_": 1.0}) if is_part else ranking)
        if "feats" in layers:
            ranking = _over_tags(word.feats, weights[index], tag, None)
            if index in expressions and relation and tag in ud.TAGS:
                ranking = _with_ext_pos(ranking, ud.ext_pos(tag, relation))
            analysis["feats"].append(Ranking("_", {"_": 1.0}) if is_part else ranking)
    for layer in scores.calibration.keys() & layers:
        factor, offsets = scores.calibration[layer]
        for cell, offset in zip(analysis[layer], offsets, strict=True):
            _calibrate(cell, factor, offset)
    return analysis


def rank_tags(
    word: WordScores, known: Known, heads_expression: bool, auxiliaries: Collection[str] | None
) -> Ranking[str]:
    """Rank a word's tags. One that is yet to be filled must suit the word's known values."""
    tags = word.tags
    if known.tag is None and (known != _NOTHING_KNOWN or "AUX" in word.lemmas):
        relation = None if heads_expression else known.relation
        if relation and not any(ud.allows_tag(relation, tag) for tag in tags):
            tags = tags | {ud.usual_tag(relation): _UNEXPECTED}
        if "AUX" in tags:
            tags = tags | {"VERB": tags.get("VERB", _UNEXPECTED)}
        weights = {t: p * _fit(t, word, known, relation, auxiliaries) for t, p in tags.items()}
        if weights != tags:
            scale = sum(word.tags.values()) / sum(weights.values())
            tags = _sorted({tag: weight * scale for tag, weight in weights.items()})
        else:
            tags = word.tags
    return Ranking(next(iter(tags)), tags)


def _fit(
    tag: str,
    word: WordScores,
    known: Known,
    relation: str | None,
    auxiliaries: Collection[str] | None,
) -> float:
    """Return the weight of a tag, given the word's other values."""
    if relation and not ud.allows_tag(relation, tag):
        return _FORBIDDEN
    if tag == "AUX" and auxiliaries:
        lemmas = [known.lemma] if known.lemma else word.lemmas.get(tag, auxiliaries)
        if not any(lemma in auxiliaries for lemma in lemmas):
            return _FORBIDDEN * 2
    weight = 1.0
    feats = known.feats and ud.without_ext_pos(known.feats)
    for value, by_tag in ((known.lemma, word.lemmas), (feats, word.feats)):
        if value and by_tag:
            weight *= max(_CONTRADICTED, by_tag.get(tag, {}).get(value, 0))
    return weight


def _expression_heads(tree: Sequence[tuple[int | None, str | None]]) -> set[int]:
    return {head - 1 for head, relation in tree if head and relation == "fixed"}


def _covering(word: WordScores, form: str, tag: str, guess: Guess) -> WordScores:
    """Return the scores with lemmas and features for a tag, guessed if no engine expected it."""
    if tag in word.lemmas or tag in word.feats or not (word.lemmas or word.feats):
        return word
    guesses = guess(form, tag) or [(form if tag == "PROPN" else form.lower(), "_", 0)]
    total = sum(count + 1 for _, _, count in guesses)
    lemmas: Probabilities = {}
    bundles: Probabilities = {}
    for lemma, feats, count in guesses:
        for shares, value in ((lemmas, lemma), (bundles, feats)):
            shares[value] = shares.get(value, 0) + _GUESSED * (count + 1) / total
    return word._replace(
        lemmas=word.lemmas | {tag: _sorted(lemmas)}, feats=word.feats | {tag: _sorted(bundles)}
    )


def _attach(
    words: Sequence[WordScores],
    known: Sequence[Known],
    tags: Sequence[str],
    weights: Sequence[Probabilities],
    language: str | None,
) -> tuple[list[Arc], list[Ranking[Arc]]]:
    """Return the tree, and the ranking of each word's arcs."""
    copulas = ud.COPULAS.get(language or "")
    proposed = [arc for word in words for arc in word.arcs] + [given[3:] for given in known]
    expressions = _expression_heads(proposed)
    likely = [arc for word in words for arc, p in word.arcs.items() if p > _LIKELY]
    likely_expressions = _expression_heads([*likely, *(given[3:] for given in known)])

    def is_unusual(index: int, relation: str, tag: str) -> bool:
        return ud.is_unusual(language, relation, tag) and index not in likely_expressions

    def allows(index: int, relation: str, tag: str) -> bool:
        return ud.allows_tag(relation, tag) or (
            index in expressions and ud.allows_tag(relation, ud.ext_pos(tag, relation))
        )

    def suits(index: int, relation: str) -> bool:
        tag = tags[index]
        if relation == "cop" and copulas:
            lemma = known[index].lemma
            lemmas = [lemma] if lemma else words[index].lemmas.get(tag, copulas)
            if not any(lemma in copulas for lemma in lemmas):
                return False
        return relation != "goeswith" and allows(index, relation, tag)

    own: list[Arcs] = []
    for index, (word, tag_weights) in enumerate(zip(words, weights, strict=True)):
        arcs = {}
        fits: Probabilities = {}
        for arc, p in word.arcs.items():
            if (fit := fits.get(arc[1])) is None:
                fit = 0.0
                for tag, weight in tag_weights.items():
                    if allows(index, arc[1], tag):
                        fit += weight * _CONTRADICTED if is_unusual(index, arc[1], tag) else weight
                fit = fits[arc[1]] = max(fit, 1e-3)
            arcs[arc] = p * fit
        own.append(_rescaled(arcs, word.arcs))
    is_given = [given.head is not None and given.relation is not None for given in known]
    if any(given[3:] != (None, None) for given in known):
        joint = in_context(list(map(_constrained, own, known)))
    else:
        joint = in_context(own)
    tree = valid_tree(joint, tags, known, suits)
    rankings = [
        Ranking(arc, _sorted({arc: 0.0} | arcs)) for arc, arcs in zip(tree, joint, strict=True)
    ]
    if any(is_given):
        free = in_context(own)
        voted = valid_tree(free, tags, [Known()] * len(tags), suits)
        for index in (index for index, given in enumerate(is_given) if given):
            rankings[index] = Ranking(voted[index], _sorted({voted[index]: 0.0} | free[index]))
    return tree, rankings


def _constrained(arcs: Arcs, known: Known) -> Arcs:
    """Return a word's arcs that have its known head and relation."""
    head, relation = known[3:]
    if head is not None and relation:
        return {(head, relation): 1.0}
    kept = {a: p for a, p in arcs.items() if head in (None, a[0]) and relation in (None, a[1])}
    if not kept:  # the other half is then taken from all of its arcs
        for (other_head, other_relation), p in arcs.items():
            arc = (other_head if head is None else head, relation or other_relation)
            if (arc[0] == 0) == (arc[1] == "root"):
                kept[arc] = kept.get(arc, 0) + p / 2
        return kept
    return _rescaled(kept, arcs)


def _rescaled(arcs: Arcs, before: Arcs) -> Arcs:
    """Normalise, leaving for unlisted arcs the weight that they had before."""
    total = sum(arcs.values()) + max(MIN_RISK, 1 - sum(before.values()))
    return {arc: p / total for arc, p in arcs.items()}


def _over_tags(
    by_tag: dict[str, Probabilities],
    weights: Probabilities,
    tag: str,
    allowed: Collection[str] | None,
) -> Ranking[str]:
    """Choose the value that goes with the tag, and sum each value's probability over all tags."""
    own = by_tag.get(tag) or {"_": 0.0}
    value = next(iter(own))
    if allowed and value not in allowed:
        value = next((other for other in own if other in allowed), value)
    total = {value: 0.0}
    for other, weight in weights.items():
        for candidate, p in by_tag.get(other, {}).items():
            total[candidate] = total.get(candidate, 0) + weight * p
    return Ranking(value, _sorted(total))


def _with_ext_pos(ranking: Ranking[str], tag: str) -> Ranking[str]:
    probabilities = {ud.with_ext_pos(feats, tag): p for feats, p in ranking.probabilities.items()}
    return Ranking(ud.with_ext_pos(ranking.value, tag), probabilities)


def _calibrate[Value](ranking: Ranking[Value], factor: float, offset: float) -> None:
    """Correct the value's risk, and share it among the other values as before."""
    probabilities = ranking.probabilities
    own = probabilities[ranking.value]
    raw = min(max(1 - own, MIN_RISK), 1 - MIN_RISK)
    risk = 1 / (1 + math.exp(-factor * math.log(raw / (1 - raw)) - offset))
    if len(probabilities) > 1:
        for value, p in probabilities.items():  # none that was less likely becomes more so
            probabilities[value] = min(p * risk / raw, 1 - risk if p <= own else 1)
    probabilities[ranking.value] = 1 - risk


def _sorted[Value](probabilities: dict[Value, float]) -> dict[Value, float]:
    if len(probabilities) == 1:
        return probabilities
    return dict(sorted(probabilities.items(), key=itemgetter(1), reverse=True))
