"""From the vote on tags and the engines' other scores to each sentence's final analysis."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from engines.layers.resolver import Analysis, resolve
from engines.layers.scores import Known, SentenceScores, WordScores
from engines.layers.vote import LayerVote, likely_tags
from engines.packs.pack import Pack
from engines.protocol import LayerScores
from engines.text.forms import normalize
from engines.voting.prediction import BatchPrediction, LayerPrediction, Query, Task
from engines.voting.vote import Array


class Analyser:
    def __init__(self, pack: Pack, task: Task, floor: float) -> None:
        """Values that are less likely than `floor` are not considered."""
        self._pack = pack
        self._task = task
        self._floor = floor
        self._columns = {tag: number for number, tag in enumerate(pack.manifest.tags)}
        self._votes: dict[tuple[str, ...], LayerVote] = {}

    def fit_tags(self, queries: Sequence[Query], prediction: BatchPrediction) -> BatchPrediction:
        """Return the prediction, with the tags that are to be filled suited to known relations."""
        start = 0
        for query in queries:
            rows = slice(start, start + len(query.forms))
            start = rows.stop
            if any(known.tag is None and known.relation for known in query.known):
                tags = likely_tags(prediction.combined[rows], self._pack.manifest.tags)
                words = [WordScores(own, {}, {}, {}) for own in tags]
                scores = SentenceScores(words, {}, self._pack.manifest.language)
                self._resolve(query, query.forms, scores, prediction, rows.start)
        return prediction

    def analyse(
        self,
        queries: Sequence[Query],
        prediction: BatchPrediction,
        found: Mapping[str, LayerScores],
        signs: Array,
    ) -> BatchPrediction:
        """Return the prediction with the task's other layers, and tags that agree with them."""
        engines = tuple(name for name in self._pack.manifest.engines if name in found)
        if engines not in self._votes:
            self._votes[engines] = replace(self._pack.layer_vote(engines), floor=self._floor)
        sentences = [tuple(map(normalize, query.forms)) for query in queries]
        known = [k.tag for query in queries for k in query.known or [Known()] * len(query.forms)]
        scores, ballots = self._votes[engines].score(
            sentences,
            [found[e] for e in engines],
            prediction.combined,
            known,
            signs,
            self._task.layers,
        )
        results = []
        start = 0
        for query, forms, own in zip(queries, sentences, scores, strict=True):
            analysis = self._resolve(query, forms, own, prediction, start)
            cast = {layer: own[start : start + len(forms)] for layer, own in ballots.items()}
            stored = own.encode() if self._task.keeps_scores else b""
            results.append(LayerPrediction(analysis, engines, cast, stored))
            start += len(forms)
        return replace(prediction, layers=results)

    def _resolve(
        self,
        query: Query,
        forms: Sequence[str],
        scores: SentenceScores,
        prediction: BatchPrediction,
        start: int,
    ) -> Analysis:
        """Resolve a sentence, and write the tags that this changes into the prediction."""
        tags = self._pack.manifest.tags
        if self._task.method == "majority":
            for row, word in enumerate(scores.words, start):
                winner = prediction.majority[row]
                ordered = {tags[winner]: float(prediction.combined[row, winner])} | word.tags
                word.tags.clear()
                word.tags.update(ordered)
        known = query.known or [Known()] * len(forms)
        analysis = resolve(forms, scores, known, self._task.layers, self._pack.guesser.analyses)
        for row, (word, ranking) in enumerate(
            zip(scores.words, analysis["upos"], strict=True), start
        ):
            if ranking.probabilities is not word.tags and ranking.value in self._columns:
                prediction.combined[row] = np.float32(1e-7)
                for tag in ranking.probabilities.keys() & self._columns.keys():
                    prediction.combined[row, self._columns[tag]] = ranking.probabilities[tag]
                prediction.majority[row] = self._columns[ranking.value]
        return analysis
