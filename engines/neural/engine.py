"""An engine that is a torch network: how it trains, predicts, saves and loads."""

import dataclasses
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
import torch
from safetensors.torch import load, save

from engines.errors import EngineError
from engines.layers.labels import Labels
from engines.layers.targets import TargetEncoder
from engines.neural import device
from engines.neural.batch import Batch
from engines.neural.context import Context
from engines.neural.heads import RELATION_SIZE, by_offset
from engines.neural.inputs import Vocabularies
from engines.neural.network import Network, NetworkSetup, Schedule
from engines.neural.training import cut, fit, plan_batches
from engines.neural.weights import compressed, expanded
from engines.packs.hub import EncoderSource
from engines.packs.storage import read_json, write_json
from engines.protocol import MAX_ARC_LENGTH, Distributions, Forms, LayerScores, Scores, TrainingData
from engines.runtime import Runtime
from engines.text.forms import windows
from engines.voting.vote import Indices
from resources.text import tr

MAX_WINDOW_WORDS = 120
_BATCH_WORDS = {"cpu": 700, "mps": 4_000, "cuda": 8_000}


class NeuralEngine:
    """A subclass names its `Config` and its `Network`, which takes it and a NetworkSetup."""

    Config: ClassVar[type[Any]]
    Network: ClassVar[Callable[..., Network]]

    def __init__(self, config: Schedule, parts: NetworkSetup) -> None:
        self.config = config
        self.layers = parts.labels.layers
        self._parts = parts
        self.device = device.choose(parts.runtime)
        self._batcher = device.Batcher(_BATCH_WORDS[self.device.type])
        self.network = type(self).Network(config, parts).to(self.device).eval()
        self.context = next((m for m in self.network.modules() if isinstance(m, Context)), None)
        self._window = (
            min(MAX_WINDOW_WORDS, self.context.longest) if self.context else MAX_WINDOW_WORDS
        )

    @classmethod
    def train(cls, data: TrainingData, config: Schedule) -> Self:
        torch.manual_seed(config.seed)
        silver = data.silver if config.silver_words else ()
        forms = Counter(form for example in data.examples for form in example.forms)
        forms.update(form for sentence in silver for form in sentence.forms)
        parts = NetworkSetup(
            data.tags,
            data.labels if config.side_weight else Labels(),
            Vocabularies({}, forms),
            data.runtime,
            data.encoder,
            dict(data.contractions),
            data.respell,
        )
        engine = cls(config, parts)
        gold = map(TargetEncoder(data.tags, data.labels).encode, data.examples)
        window = engine._window
        plan = plan_batches(cut(gold, window), cut(silver, window), config, data.respell)
        report = data.report
        reading = 0.0
        if engine.context:
            sentences = list(dict.fromkeys(s.forms for batch in plan for s in batch))
            reading = engine.context.estimate_time_share(sentences)
            engine.context.calibrate(sentences, lambda done: report(done * reading))
        data = dataclasses.replace(data, report=lambda done: report(reading + done * (1 - reading)))
        fit(engine.network, plan, data, config, engine.device)
        # Saved weights are rounded; rounding now makes the measured scores theirs.
        engine.network.load_state_dict(expanded(compressed(engine._weights())), strict=False)
        return engine

    @classmethod
    def load(cls, folder: Path, tags: tuple[str, ...], runtime: Runtime) -> Self:
        stored = read_json(folder / "network.json")
        encoder = stored["encoder"] and EncoderSource.from_json(stored["encoder"])
        if (folder / "encoder").is_dir():
            encoder = EncoderSource(str(folder / "encoder"))
        labels = Labels.from_json(stored["labels"]) if "labels" in stored else Labels()
        vocabularies = Vocabularies(stored["vocabularies"], {})
        parts = NetworkSetup(
            tags,
            labels,
            vocabularies,
            runtime,
            encoder,
            stored["contractions"],
            stored.get("respelled", False),
        )
        engine = cls(cls.Config(**stored["config"]), parts)
        weights = expanded(load((folder / "weights.safetensors").read_bytes()))
        shapes = {name: weight.shape for name, weight in engine._weights().items()}
        if shapes != {name: weight.shape for name, weight in weights.items()}:
            raise EngineError(
                tr("{folder}: the weights do not fit the network or its encoder", folder=folder)
            )
        engine.network.load_state_dict(weights, strict=False)
        return engine

    def save(self, folder: Path) -> None:
        encoder = self._parts.encoder if self.context else None
        if self.context and self.context.owns_encoder:
            self.context.encoder.save(folder / "encoder")
            encoder = None
        stored = {
            "config": dataclasses.asdict(self.config),
            "encoder": encoder and dataclasses.asdict(encoder),
            "contractions": self._parts.contractions if self.context else {},
            "labels": dataclasses.asdict(self._parts.labels),
            "respelled": self._parts.respelled,
            "vocabularies": self._parts.vocabularies.counts,
        }
        write_json(folder / "network.json", stored)
        (folder / "weights.safetensors").write_bytes(save(compressed(self._weights())))

    def predict(self, sentences: Sequence[Forms]) -> Distributions:
        network = self.network
        tags = len(self._parts.tags)
        return self.per_word(sentences, lambda b: network.probabilities(network(b), b), tags)

    def score_layers(self, sentences: Sequence[Forms]) -> LayerScores:
        network = self.network
        labels = self._parts.labels

        def compute(batch: Batch) -> torch.Tensor:
            features = network(batch)
            parts = [network.probabilities(features, batch)]
            if network.morphology:
                parts += network.morphology(features)
            if network.tree:
                rounds, ends = network.tree(features, batch)
                parts += [by_offset(rounds[-1]), ends]
            return torch.cat([part.float() for part in parts], 2)

        widths = [len(self._parts.tags), len(labels.bundles), len(labels.scripts)]
        widths += [2 * MAX_ARC_LENGTH + 1, 2 * RELATION_SIZE] if network.tree else [0, 0]
        rows = self.per_word(sentences, compute, sum(widths))
        tags, bundles, scripts, arcs, ends = np.split(rows, np.cumsum(widths)[:-1], axis=1)

        @torch.no_grad()
        def relations(words: Indices, offsets: Indices) -> Scores:
            assert network.tree
            arrays = (torch.from_numpy(a).to(self.device) for a in (ends, words, offsets))
            return network.tree.relations(*arrays).cpu().numpy()

        return LayerScores(tags, bundles, scripts, arcs, relations)

    @torch.no_grad()
    def per_word(
        self, sentences: Sequence[Forms], compute: Callable[[Batch], torch.Tensor], width: int
    ) -> Distributions:
        """Run `compute` on batches of windows, and lay its results out as a row per word."""
        cuts = [(s, window) for s in sentences for window in windows(len(s), self._window)]
        parts = [forms[window.start : window.stop] for forms, window in cuts]
        if self.context:
            self.context.prepare(parts)
        rows = [np.empty((0, width), np.float32)] * (len(parts) + 1)

        def run(group: list[int]) -> None:
            values = compute(Batch([parts[index] for index in group], self.device))
            for index, padded in zip(group, values.float().cpu().numpy(), strict=True):
                rows[index] = padded[cuts[index][1].kept]

        with device.mixed_precision(self._parts.runtime):
            self._batcher.run([len(part) for part in parts], run)
        return np.concatenate(rows)

    def _weights(self) -> dict[str, torch.Tensor]:
        """Return all weights but a pretrained encoder's, which are stored apart or not at all."""
        weights = self.network.state_dict()
        return {name: w for name, w in weights.items() if ".pretrained." not in name}
