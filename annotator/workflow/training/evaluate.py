"""Scoring a pack's engines and votes against gold files."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from annotator.corpus import files
from annotator.corpus.reader import read_file
from annotator.corpus.sentence import Sentence
from annotator.errors import FileError, VereditoError
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.packs import EngineChoice, available_layers, layers_for, open_pack
from annotator.workflow.tagging.engine_pool import engines_for
from annotator.workflow.tagging.input_checks import check_input
from annotator.workflow.tagging.language_check import foreign_files
from annotator.workflow.tagging.voting import VoteRequest, batches_of
from annotator.workflow.training import layer_metrics, metrics
from annotator.workflow.training.metrics import Report
from engines.text.forms import key
from resources.text import tr

_BY_CHANCE = 0.01  # stock sentences recur between any two samples of a genre


@dataclass(frozen=True)
class Request:
    gold: Sequence[Path]
    pack: Path | None = None
    engines: EngineChoice = field(default_factory=EngineChoice)
    words: Path | None = None  # the ambiguous words, in place of the pack's
    layers: tuple[str, ...] | None = None  # by default, all that the engines and the gold have


def evaluate(request: Request, monitor: Monitor) -> Report:
    """Score a pack. Words with no gold tag are read as context, and not scored."""
    pack = open_pack(request.pack, monitor)
    sources = files.find(request.gold)
    listed = set(pack.manifest.ambiguous)
    if request.words:
        listed = set(map(key, files.read_lines(request.words)))
    monitor.progress(tr("Reading"), 0)
    questions: list[VoteRequest[None]] = []
    samples = {}
    annotated: list[Sentence] = []
    for source in sources:
        sentences = list(read_file(source))
        found = check_input(source, sentences, pack)
        samples[source] = found.sample
        for notice in found.notices:
            monitor.notice(notice)
        annotated += [sentence for sentence in sentences if sentence.rows]
        questions += [VoteRequest(s.forms, s.tags, None, (), s.ranges) for s in sentences if s.rows]
    if request.pack is None and (foreign := foreign_files(samples, pack)):
        raise next(iter(foreign.values()))
    gold = np.array([tag for question in questions for tag in question.tags], object)
    scored = np.array([tag is not None for tag in gold], bool)
    if not scored.any():
        raise FileError(sources[0], tr("has no tags to score against"))
    wanted = request.layers and layers_for(pack, request.engines, request.layers, monitor)
    able = wanted or available_layers(pack, request.engines)
    layers = [layer for layer in layer_metrics.layers_in(annotated) if layer in able]
    # Every engine is scored on every word, so the job counts as one too small for a cascade.
    with engines_for(pack, request.engines, 0, monitor, layers=layers) as ensemble:
        predictions = []
        report = monitor.stage(tr("Tagging"))
        batches = list(batches_of((q.query for q in questions), lambda query: len(query.forms)))
        for prediction in ensemble.predict_batches(batches):
            predictions.append(prediction)
            report(len(predictions) / len(batches))
    if predictions[0].engines != ensemble.engines:
        raise VereditoError(
            tr("An engine stopped part of the way through, so there are no scores.")
        )
    names = np.array([*pack.manifest.tags, None], object)
    ballots = names[np.concatenate([prediction.ballots for prediction in predictions])[scored]]
    combined = np.concatenate([prediction.combined for prediction in predictions])[scored]
    keys = np.array([key(form) for question in questions for form in question.forms], object)[
        scored
    ]
    tagged = metrics.Tagged(
        keys=keys,
        gold=gold[scored],
        engines=dict(zip(ensemble.engines, ballots.T, strict=True)),
        majority=names[np.concatenate([prediction.majority for prediction in predictions])[scored]],
        vote=names[combined.argmax(1)],
        risk=1 - combined.max(1).astype(float),
        ambiguous=np.array([word in listed for word in keys]),
        unseen=np.array([word not in pack.lexicon for word in keys]),
    )
    trained_on, fitted_on = pack.overlap(tuple(question.forms) for question in questions)
    warnings = []
    if trained_on > _BY_CHANCE * len(questions):
        warnings.append(
            tr(
                "This file overlaps the pack's training data: {count:,} of its {total:,} sentences "
                "trained the engines, so these scores are too high.",
                count=trained_on,
                total=len(questions),
            )
        )
    if fitted_on > _BY_CHANCE * len(questions):
        warnings.append(
            tr(
                "This file overlaps the pack's dev data: {count:,} of its {total:,} sentences "
                "fitted the vote, so these scores are too high.",
                count=fitted_on,
                total=len(questions),
            )
        )
    return {
        "pack": pack.manifest.name,
        "encoders": pack.encoders,
        "engines": list(ensemble.engines),
        "device": ensemble.device,
        "overlap": {"sentences": len(questions), "train": trained_on, "dev": fitted_on},
        "warnings": warnings,
        **metrics.measure(tagged),
        "layers": layer_metrics.measure_layers(
            annotated, [each for prediction in predictions for each in prediction.layers], layers
        ),
    }
