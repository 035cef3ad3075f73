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
from engines.neural import device
from engines.neural.batch import Batch
from engines.neural.context import Context
from engines.neural.inputs import Vocabularies
from engines.neural.network import Network, NetworkSetup, Schedule
from engines.neural.training import cut, fit
from engines.packs.hub import EncoderSource
from engines.packs.storage import read_json, write_json
from engines.protocol import Distributions, Forms, TrainingData
from engines.runtime import Runtime
from engines.text.forms import windows
from resources.text import tr

MAX_WINDOW_WORDS = 120  # words
_BATCH_WORDS = {"cpu": 1_000, "mps": 4_000, "cuda": 8_000}


class NeuralEngine:
    """A subclass names its `Config` and its `Network`, which takes it and a NetworkSetup."""

    Config: ClassVar[type[Any]]
    Network: ClassVar[Callable[..., Network]]

    def __init__(self, config: Schedule, parts: NetworkSetup) -> None:
        self.config = config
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
        forms = Counter(form for e in (*data.examples, *data.silver) for form in e.forms)
        vocabularies = Vocabularies({}, forms)
        contractions = dict(data.contractions)
        engine = cls(
            config,
            NetworkSetup(len(data.tags), vocabularies, data.runtime, data.encoder, contractions),
        )
        report = data.report
        reading = 0.0
        examples = cut(data.examples, engine._window)
        silver = cut(data.silver, engine._window)
        if engine.context:
            sentences = [example.forms for example in (*examples, *silver)]
            reading = engine.context.estimate_time_share(sentences)
            engine.context.calibrate(sentences, lambda done: report(done * reading))
        data = dataclasses.replace(
            data,
            examples=examples,
            silver=silver,
            report=lambda done: report(reading + done * (1 - reading)),
        )
        fit(engine.network, data, config, engine.device)
        # Saved weights are half precision; rounding now makes the measured scores theirs.
        engine.network.load_state_dict(engine._weights(), strict=False)
        return engine

    @classmethod
    def load(cls, folder: Path, tags: tuple[str, ...], runtime: Runtime) -> Self:
        stored = read_json(folder / "network.json")
        encoder = stored["encoder"] and EncoderSource.from_json(stored["encoder"])
        if (folder / "encoder").is_dir():
            encoder = EncoderSource(str(folder / "encoder"))
        vocabularies = Vocabularies(stored["vocabularies"], {})
        parts = NetworkSetup(len(tags), vocabularies, runtime, encoder, stored["contractions"])
        engine = cls(cls.Config(**stored["config"]), parts)
        weights = load((folder / "weights.safetensors").read_bytes())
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
            "vocabularies": self._parts.vocabularies.counts,
        }
        write_json(folder / "network.json", stored)
        (folder / "weights.safetensors").write_bytes(save(self._weights()))

    def predict(self, sentences: Sequence[Forms]) -> Distributions:
        return self.per_word(sentences, self.network.probabilities, self._parts.tags)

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
        return {name: w.half().cpu() for name, w in weights.items() if ".pretrained." not in name}
