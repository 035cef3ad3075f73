"""Training a pack: its engines, their predictions for dev, and the scores that follow."""

import dataclasses
import threading
from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from engines.errors import EngineError
from engines.packs.hub import EncoderSource
from engines.packs.pack import Manifest, Pack, PackEngine, Scores, write_pack
from engines.protocol import Engine, Example, Forms, Report, TrainingData
from engines.registry import ENGINES, engine_class
from engines.runtime import Runtime
from engines.text.lexicon import Morphology, ambiguous_words, count_tags, listed
from engines.voting.vote import FittedVote, Indices, Mask, ballot

_IN_ITS_OWN_PROCESS = "udpipe"
_STUDENTS = ("lff",)
_TEACHING_EFFORT = 150


@dataclass(frozen=True)
class Recipe:
    configs: Mapping[str, Any]  # by engine
    encoders: Mapping[str, EncoderSource] = field(default_factory=dict)  # by engine
    contractions: Mapping[str, str] = field(default_factory=dict)
    unlabelled: Sequence[Forms] = ()  # for the transformers to tag and `lff` to learn from


def tag_set(examples: Sequence[Example]) -> tuple[str, ...]:
    return tuple(tag for tag, _ in Counter(t for e in examples for t in e.tags).most_common())


def build_pack(
    folder: Path,
    train: Sequence[Example],
    dev: Sequence[Example],
    recipe: Recipe,
    morphology: Morphology,
    about: Mapping[str, Any],
    runtime: Runtime,
    report: Report,
) -> Pack:
    """Train and write a pack. `about` holds its name, language and provenance."""
    tags = tag_set([*train, *dev])
    lexicon = count_tags(train)
    ambiguous = ambiguous_words(lexicon, morphology)
    engines = train_engines(train, tags, recipe, runtime, lambda done: report(0.97 * done))
    sentences = [example.forms for example in dev]
    gold = np.array([tags.index(tag) for example in dev for tag in example.tags])
    is_ambiguous = listed(set(ambiguous), sentences)
    held_out = {}
    members: dict[str, PackEngine] = {}
    for name, engine in engines.items():
        report(0.97 + 0.03 * len(members) / len(engines))
        (folder / name).mkdir()
        engine.save(folder / name)
        held_out[name] = engine.predict(sentences)
        borrowed = None if (folder / name / "encoder").exists() else recipe.encoders.get(name)
        members[name] = PackEngine(_scores(ballot(held_out[name]), gold, is_ambiguous), borrowed)
    rows = list(held_out.values())
    combined = FittedVote.fit(rows, gold, is_ambiguous).combine(rows, is_ambiguous)
    voted = _scores(combined.argmax(1), gold, is_ambiguous)
    manifest = Manifest(
        **about, tags=tags, ambiguous=tuple(ambiguous), engines=members, scores=voted
    )
    seen = {"train": [example.forms for example in train], "dev": sentences}
    return write_pack(folder, manifest, lexicon, morphology, held_out, gold, is_ambiguous, seen)


def train_engines(
    examples: Sequence[Example],
    tags: tuple[str, ...],
    recipe: Recipe,
    runtime: Runtime,
    report: Report,
) -> dict[str, Engine]:
    """Train the engines: UDPipe beside the others, and teachers before their students."""
    data = TrainingData(examples, tags, runtime, contractions=recipe.contractions)
    teachers = [name for name in recipe.configs if name in recipe.encoders]
    students = [
        name for name in recipe.configs if name in _STUDENTS and teachers and recipe.unlabelled
    ]
    efforts = {
        name: ENGINES[name].effort * (2 if name in students else 1) for name in recipe.configs
    }
    efforts["teaching"] = _TEACHING_EFFORT if students else 0
    progress = dict.fromkeys(efforts, 0.0)
    stop = threading.Event()
    engines: dict[str, Engine] = {}

    def advance(task: str, done: float) -> None:
        progress[task] = done
        if threading.current_thread() is caller:
            report(sum(progress[t] * efforts[t] for t in efforts) / sum(efforts.values()))
        elif stop.is_set():
            raise EngineError("training was stopped")

    def train(name: str, silver: Sequence[Example] = ()) -> None:
        own = dataclasses.replace(
            data,
            encoder=recipe.encoders.get(name),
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
            for name in teachers:
                train(name)
            silver = _label_silver(
                [engines[t] for t in teachers],
                recipe.unlabelled if students else (),
                tags,
                lambda done: advance("teaching", done),
            )
            for name in recipe.configs:
                if name not in (*teachers, _IN_ITS_OWN_PROCESS):
                    train(name, silver if name in students else ())
            while wait(aside, 0.2).not_done:
                advance("teaching", 1)
        finally:
            stop.set()
        for future in aside:
            future.result()
    return {name: engines[name] for name in recipe.configs}


def _label_silver(
    teachers: list[Engine], sentences: Sequence[Forms], tags: tuple[str, ...], report: Report
) -> list[Example]:
    silver: list[Example] = []
    for start in range(0, len(sentences), 500):
        report(start / len(sentences))
        part = sentences[start : start + 500]
        best = iter(np.sum([teacher.predict(part) for teacher in teachers], axis=0).argmax(1))
        silver += [Example(forms, tuple(tags[next(best)] for _ in forms)) for forms in part]
    report(1)
    return silver


def _scores(predicted: Indices, gold: Indices, ambiguous: Mask) -> Scores:
    right = predicted == gold
    on_ambiguous = round(float(right[ambiguous].mean()), 5) if ambiguous.any() else None
    return Scores(round(float(right.mean()), 5), on_ambiguous)
