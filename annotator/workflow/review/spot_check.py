"""Spot checks: drawing a sample of the unreviewed words, and what its answers say."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

import numpy as np

from annotator.errors import VereditoError
from annotator.store.project import Project
from annotator.store.records import Layer, State
from annotator.store.repositories.queue import Item
from annotator.store.repositories.samples import Drawable, Sampled
from annotator.store.settings import SampleInfo
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project import access
from annotator.workflow.review import error_model
from annotator.workflow.review.error_model import BANDS, Bands, band_of, usable_risks
from engines.voting.vote import Array
from resources.text import tr

SAMPLE_SIZE = 300
MIN_ANSWERS = 100


@dataclass(frozen=True)
class Estimate:
    answers: int
    wrong: int  # of the answers
    words: int  # that are still unreviewed
    errors: int  # among those
    low: int
    high: int

    def __str__(self) -> str:
        return tr(
            "about {errors:,} wrong among {words:,} unreviewed words (95%: {low:,} to {high:,}), "
            "by a spot check of {answers}",
            errors=self.errors,
            words=self.words,
            low=self.low,
            high=self.high,
            answers=self.answers,
        )


def draw(
    path: Path, documents: Sequence[int], layer: Layer, monitor: Monitor, seed: int | None = None
) -> int:
    """Begin a new spot check, and return how many words it has. Riskier words are likelier."""
    with access.connect(path) as project:
        access.refuse_packet(project)
        chance = np.random.default_rng(seed)
        report = monitor.stage(tr("Drawing a sample"))
        total = project.documents.totals(documents).words
        signature = _signature(project, documents, layer)
        decided = _decided(project, documents, layer)
        counts = np.zeros((2, BANDS))
        best: list[tuple[float, Drawable]] = []
        for page in project.samples.drawable(documents, layer):
            report(counts[0].sum() / total)
            risks = usable_risks([word.risk for word in page])
            counts += _by_band(risks, np.ones(len(risks))), _by_band(risks, risks)
            keys = error_model.sampling_keys(risks, chance)
            best += [(keys[index], page[index]) for index in np.argsort(keys)[:SAMPLE_SIZE]]
        drawn = [word for _, word in sorted(best)[:SAMPLE_SIZE]]
        if not drawn:
            raise VereditoError(tr("No unreviewed word has a value to check."))
        info = SampleInfo._make(
            [sorted(documents), signature, *counts.tolist(), *decided.tolist(), layer]
        )
        with project.transaction():
            project.samples.add_round(
                [drawn[index] for index in chance.permutation(len(drawn))], layer
            )
            project.update_settings(sample=info)
        return len(drawn)


def items(project: Project) -> list[Item]:
    """List the latest sample. A word waits until it is answered in the check itself."""

    def state(word: Sampled) -> State:
        if word.answer is None:
            return State.UNSEEN
        return State.CONFIRMED if word.answer == word.value else State.CORRECTED

    layer = layer_of(project)
    return [Item(word.word_id, state(word), None, layer) for word in project.samples.latest_round()]


def layer_of(project: Project) -> Layer:
    """Return the layer of the latest sample."""
    info = project.settings().sample
    return Layer(info.layer) if info else Layer.UPOS


def is_current(project: Project, documents: Collection[int]) -> bool:
    """Tell whether the latest sample is of these documents, and their tags and risks stand."""
    info = project.settings().sample
    if info is None:
        return False
    return info[:2] == (sorted(documents), _signature(project, documents, Layer(info.layer)))


def estimate(project: Project, documents: Collection[int]) -> Estimate | None:
    """Return what the current sample says, once it has enough answers.

    Answers count up to the first word without one, since people would leave out the hard ones.
    """
    info = project.settings().sample
    if not (info and is_current(project, documents)):
        return None
    sample = project.samples.latest_round()
    answered = list(takewhile(lambda word: word.answer, sample))
    if len(answered) < min(MIN_ANSWERS, len(sample)):
        return None
    wrong = np.array([word.answer != word.value for word in answered], float)
    risks = usable_risks([word.risk for word in answered])
    in_check = _by_band(risks, np.ones(len(risks))), _by_band(risks, wrong)
    layer = Layer(info.layer)
    outside = _decided(project, documents, layer) - _as_decided(project, answered, layer)
    outside -= [info.decided, info.corrected]
    bands = Bands(np.array(info.words), np.array(info.risk), *in_check, *outside.clip(0))
    words = int((bands.words - bands.answered - bands.decided).clip(0).sum())
    return Estimate(len(answered), int(wrong.sum()), words, *error_model.errors_left(bands))


def describe(project: Project, documents: Collection[int], layer: Layer = Layer.UPOS) -> str:
    """Return the spot check's estimate, or why it has none; nothing if none was drawn."""
    info = project.settings().sample
    if not info or (info.documents, info.layer) != (sorted(documents), layer):
        return ""
    if not is_current(project, documents):
        return tr("the spot check is out of date, since tags or risks have changed")
    return str(
        estimate(project, documents)
        or tr("the spot check needs its first {count} answers", count=MIN_ANSWERS)
    )


def _signature(project: Project, documents: Collection[int], layer: Layer) -> list[object]:
    """Return a value that decisions leave as it is, and any other change of a tag does not."""
    totals = project.documents.totals(documents, layer)
    learned = [list(each) for each in project.settings().substitutions if each[0] == layer]
    unvoted = [] if totals.voted == totals.words else project.documents.by_id(documents)
    return [totals.words, totals.checksum, *learned, *(document.digest[:8] for document in unvoted)]


def _decided(project: Project, documents: Collection[int], layer: Layer) -> Array:
    """Return the counts by band of the decided words, and of those that were corrected."""
    found = project.samples.decided(documents, layer)
    risks = usable_risks([risk for risk, _ in found])
    counts = np.array(list(found.values()), float)
    return np.array([_by_band(risks, counts), _by_band(risks, counts * [w for _, w in found])])


def _as_decided(project: Project, answered: Sequence[Sampled], layer: Layer) -> Array:
    """Return the answered words' part in `_decided`."""
    words = project.words.by_id(word.word_id for word in answered)
    chosen = [(word, tag) for word in answered if (tag := words[word.word_id].cell(layer).chosen)]
    risks = usable_risks([word.risk for word, _ in chosen])
    corrected = np.array([word.value != tag for word, tag in chosen], float)
    return np.array([_by_band(risks, np.ones(len(risks))), _by_band(risks, corrected)])


def _by_band(risks: Array, values: Array) -> Array:
    return np.bincount(band_of(risks), values, BANDS).astype(float)
