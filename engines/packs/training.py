"""Training a set of engines: UDPipe beside the others, and teachers before their students."""

import dataclasses
import threading
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from typing import Any

from engines.errors import EngineError
from engines.layers.targets import LabelledSentence
from engines.packs.hub import EncoderSource
from engines.protocol import Engine, Example, Forms, Report, TrainingData
from engines.registry import ENGINES, engine_class

_IN_ITS_OWN_PROCESS = "udpipe"
_TEACHING = "teaching"
_TEACHING_EFFORT = 80  # to label as many words as the treebank has

Teach = Callable[[Mapping[str, Engine], Report], Sequence[LabelledSentence]]


@dataclass(frozen=True)
class Recipe:
    configs: Mapping[str, Any]  # by engine
    encoders: Mapping[str, EncoderSource] = field(default_factory=dict)  # by engine
    contractions: Mapping[str, str] = field(default_factory=dict)
    unlabelled: Sequence[Forms] = ()  # for the transformers to label, and students to learn from

    @property
    def students(self) -> list[str]:
        """Return the engines that learn from the unlabelled text."""
        others = (name for name in self.configs if name not in self.encoders)
        able = [name for name in others if getattr(self.configs[name], "silver_words", 0)]
        return able if self.encoders and self.unlabelled else []


def tag_set(examples: Sequence[Example]) -> tuple[str, ...]:
    return tuple(tag for tag, _ in Counter(t for e in examples for t in e.tags).most_common())


def train_engines(
    data: TrainingData, recipe: Recipe, teach: Teach | None = None
) -> dict[str, Engine]:
    """Train the recipe's engines. `teach` labels its unlabelled text with those on an encoder."""
    runtime = data.runtime
    teachers = [name for name in recipe.configs if name in recipe.encoders]
    students = recipe.students if teach else []
    efforts = {
        name: ENGINES[name].effort * (3 if name in students else 1) for name in recipe.configs
    }
    ratio = sum(map(len, recipe.unlabelled)) / sum(len(e.forms) for e in data.examples)
    efforts[_TEACHING] = _TEACHING_EFFORT * ratio if students else 0
    progress = dict.fromkeys(efforts, 0.0)
    stop = threading.Event()
    engines: dict[str, Engine] = {}

    def advance(task: str, done: float) -> None:
        progress[task] = done
        if threading.current_thread() is caller:
            data.report(sum(progress[t] * efforts[t] for t in efforts) / sum(efforts.values()))
        elif stop.is_set():
            raise EngineError("training was stopped")

    def train(name: str, silver: Sequence[LabelledSentence] = ()) -> None:
        own = dataclasses.replace(
            data,
            encoder=recipe.encoders.get(name),
            contractions=recipe.contractions,
            silver=silver,
            report=lambda done: advance(name, done),
        )
        engines[name] = engine_class(name).train(own, recipe.configs[name])
        advance(name, 1)

    def train_aside(name: str) -> None:
        runtime.status.busy_cores = 1
        try:
            train(name)
        finally:
            runtime.status.busy_cores = 0

    caller = threading.current_thread()
    with ThreadPoolExecutor(1) as pool:
        aside = [
            pool.submit(train_aside, name) for name in recipe.configs if name == _IN_ITS_OWN_PROCESS
        ]
        try:
            # The engines that use one core go first, while UDPipe holds the other.
            for name in recipe.configs:
                if not ENGINES[name].needs_torch and name != _IN_ITS_OWN_PROCESS:
                    train(name)
            for name in teachers:
                train(name)
            silver: Sequence[LabelledSentence] = ()
            if teach and students:
                silver = teach({t: engines[t] for t in teachers}, lambda d: advance(_TEACHING, d))
            for name in recipe.configs:
                if ENGINES[name].needs_torch and name not in teachers:
                    train(name, silver if name in students else ())
            while wait(aside, 0.2).not_done:
                advance(_TEACHING, 1)
        finally:
            stop.set()
        for future in aside:
            future.result()
    return {name: engines[name] for name in recipe.configs}
