"""Building a pack: its engines, their predictions for dev, and the votes and scores that follow."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np

from engines.layers.dictionary import Dictionary
from engines.layers.labels import Labels
from engines.layers.resolver import resolve
from engines.layers.scores import Known
from engines.layers.targets import LabelledSentence
from engines.layers.teaching import SilverEncoder
from engines.layers.vote import LayerVote, LayerWeights
from engines.packs.held_out import HeldOut
from engines.packs.manifest import Manifest, PackEngine
from engines.packs.pack import Pack, write_held_out, write_layers, write_pack
from engines.packs.training import Recipe, tag_set, train_engines
from engines.protocol import Engine, Example, Forms, Report, ScoresLayers, TrainingData
from engines.runtime import Runtime
from engines.text.forms import key
from engines.text.guesser import Guesser
from engines.text.lexicon import Morphology, ambiguous_words, count_tags, listed
from engines.text.spelling import simplified
from engines.voting.calibration import unfamiliarity

_TRAINING_SHARE = 0.95  # of the time
_SENTENCES_AT_ONCE = 400
_MIN_WORD_COUNT = 2  # in unlabelled text, for a word to count as one that exists


class PackBuilder:
    def __init__(
        self,
        train: Sequence[Example],
        dev: Sequence[Example],
        recipe: Recipe,
        morphology: Morphology,
        about: Mapping[str, Any],
    ) -> None:
        """`about` holds the pack's name, language and provenance."""
        self._train = train
        self._dev = dev
        self._recipe = recipe
        self._morphology = morphology
        self._about = about
        self._tags = tag_set([*train, *dev])
        self._lexicon = count_tags(train)
        self._ambiguous = ambiguous_words(self._lexicon, morphology)
        self._labels = Labels.of(train)
        counts = Counter(key(form) for forms in recipe.unlabelled for form in forms)
        frequent = {word for word, count in counts.items() if count >= _MIN_WORD_COUNT}
        self._words = {word for word in frequent - morphology.keys() if word.isalpha()}
        self._guesser = Guesser(morphology)
        self._unfitted = LayerVote(
            self._tags,
            self._labels,
            Dictionary(morphology, self._words, self._labels),
            LayerWeights({}, {}),
            about["language"],
        )
        self._held_out = HeldOut(
            dev, self._tags, self._lexicon, self._ambiguous, self._unfitted, self._guesser
        )

    def build(self, folder: Path, runtime: Runtime, report: Report) -> Pack:
        data = TrainingData(
            self._train,
            self._tags,
            runtime,
            report=lambda done: report(_TRAINING_SHARE * done),
            labels=self._labels,
            respell=True,
        )
        engines = train_engines(data, self._recipe, self._teach)
        return self.write(folder, engines, lambda d: report(d + _TRAINING_SHARE * (1 - d)))

    def write(self, folder: Path, engines: Mapping[str, Engine], report: Report) -> Pack:
        """Save the trained engines, with the votes that are fitted for them."""
        held_out = self._held_out
        for name, engine in engines.items():
            report(0)
            (folder / name).mkdir()
            engine.save(folder / name)
            if name not in held_out.probabilities:
                held_out.add(name, engine)
        able = tuple(name for name in engines if name in held_out.layer_engines)
        accuracies = self._fit_layers(folder, list(engines), able, report) if able else {}
        members = {
            name: PackEngine(
                held_out.engine_scores(name, accuracies.get((name,), {})),
                None if (folder / name / "encoder").exists() else self._recipe.encoders.get(name),
                name in able,
            )
            for name in engines
        }
        manifest = Manifest(
            **self._about,
            tags=self._tags,
            ambiguous=tuple(self._ambiguous),
            engines=members,
            scores=held_out.vote_scores(accuracies.get(able, {})),
            layers=("upos", *self._labels.layers) if able else ("upos",),
            simplifies=True,
        )
        write_held_out(
            folder, held_out.probabilities, held_out.gold, held_out.ambiguous, held_out.signs
        )
        seen = {"train": [e.forms for e in self._train], "dev": [e.forms for e in self._dev]}
        return write_pack(folder, manifest, self._lexicon, self._morphology, seen)

    def _fit_layers(
        self, folder: Path, engines: list[str], able: tuple[str, ...], report: Report
    ) -> dict[tuple[str, ...], dict[str, float]]:
        """Fit a vote for each set of the `able` engines, and return the accuracies of each."""
        sets = [some for size in range(len(able)) for some in combinations(able, size + 1)]
        fitted = {}
        accuracies = {}
        for number, some in enumerate(sets):
            report(number / len(sets))
            voters = [name for name in engines if name in some or name not in able]
            vote, accuracies[some] = self._held_out.layer_vote(voters)
            fitted[some] = vote.fitted
        write_layers(folder, self._labels, self._words, fitted)
        return accuracies

    def _teach(self, teachers: Mapping[str, Engine], report: Report) -> list[LabelledSentence]:
        """Label the unlabelled text with the teachers' vote."""
        for name, engine in teachers.items():
            self._held_out.add(name, engine)
        tag_vote = self._held_out.tag_vote(list(teachers))
        able = self._held_out.layer_engines
        layers = self._labels.layers if able else ()
        untaught = replace(self._unfitted, labels=Labels())
        layer_vote = self._held_out.layer_vote(list(teachers))[0] if able else untaught
        encoder = SilverEncoder(self._tags, self._labels)
        ambiguous = set(self._ambiguous)
        unlabelled: Sequence[Forms] = sorted(self._recipe.unlabelled, key=len)
        total = sum(map(len, unlabelled))
        done = 0
        silver = []
        for start in range(0, len(unlabelled), _SENTENCES_AT_ONCE):
            report(done / total)
            spelled = unlabelled[start : start + _SENTENCES_AT_ONCE]
            sentences = list(map(simplified, spelled))
            found = {
                name: teacher.score_layers(sentences)
                for name, teacher in teachers.items()
                if isinstance(teacher, ScoresLayers)
            }
            signs = unfamiliarity(sentences, self._lexicon)
            tags = tag_vote.combine(
                [f.tags for f in found.values()], listed(ambiguous, sentences), signs
            )
            scores, _ = layer_vote.score(
                spelled, [found[name] for name in able], tags, [None] * len(tags), signs, layers
            )
            rows = np.split(tags, np.cumsum([len(forms) for forms in spelled])[:-1])
            for forms, own, row in zip(spelled, scores, rows, strict=True):
                known = [Known()] * len(forms)
                analysis = resolve(forms, own, known, layers, self._guesser.analyses)
                silver.append(encoder.encode(forms, row, analysis))
            done += len(tags)
        return silver
