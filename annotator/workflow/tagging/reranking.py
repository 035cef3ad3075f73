"""Ranking a sentence's cells again around its decisions, from stored scores and with no engine."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from annotator.store.cell import Cell, Word
from annotator.store.project import Project
from annotator.store.records import Layer, StoredSentence
from annotator.store.settings import Settings
from annotator.store.vote import Vote
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.packs import pack_if_present
from annotator.workflow.project import access
from annotator.workflow.project.versions import parse
from annotator.workflow.tagging import layer_votes
from engines.layers.resolver import Guess, resolve
from engines.layers.scores import SentenceScores
from engines.layers.substitutions import Substitutions
from engines.packs.pack import Pack
from engines.text.forms import normalize
from resources.text import tr

_SENTENCES_AT_ONCE = 8  # a reviewer's key press never waits long for them

_Votes = dict[str, dict[int, Vote | None]]  # by layer and word


class _Inputs(NamedTuple):
    """All that the ranking of some sentences depends on."""

    sentences: list[StoredSentence]
    words: list[list[Word]]
    scores: dict[int, bytes]
    settings: Settings


def rerank_all(path: Path, monitor: Monitor) -> None:
    """Run `rerank_stale` as a job."""
    with access.connect(path) as project:
        rerank_stale(project, monitor)


def rerank_stale(project: Project, monitor: Monitor) -> None:
    """Rank again every sentence whose known values have changed.

    The project is not held while they are ranked, so one that changes meanwhile stays stale.
    """
    if total := project.scores.count_stale():
        pack = pack_if_present(project)
        done = 0
        while stale := project.scores.stale(_SENTENCES_AT_ONCE):
            read = _read(project, stale)
            revised = _revised(read, pack)
            monitor.progress(tr("Ranking again"), min(1, done / total))
            with project.transaction():
                if _read(project, stale) == read:
                    _store(project, stale, revised)
                    done += len(stale)


def rerank_around(project: Project, pack: Pack | None, words: Collection[int]) -> bool:
    """Rank some words' stale sentences again, and tell whether there were any."""
    with project.transaction():
        if stale := project.scores.stale(len(words), words):
            _store(project, stale, _revised(_read(project, stale), pack))
        return bool(stale)


def _read(project: Project, ids: Sequence[int]) -> _Inputs:
    with project.database.reading():
        present = [stored for stored in project.sentences.by_id(ids).values() if stored.number]
        return _Inputs(
            present, project.words.of(present), project.scores.of(ids), project.settings()
        )


def _revised(read: _Inputs, pack: Pack | None) -> _Votes:
    guess: Guess = (lambda form, tag: pack.guesser.analyses(form, tag)) if pack else _no_guess
    learned = Substitutions(read.settings.substitutions)
    revised: _Votes = defaultdict(dict)
    for stored, words in zip(read.sentences, read.words, strict=True):
        scores = SentenceScores.decode(read.scores[stored.id])
        for cell, vote in _revisions(stored, words, scores, learned, guess):
            revised[cell.layer][cell.word_id] = vote
    return revised


def _store(project: Project, sentence_ids: Sequence[int], revised: _Votes) -> None:
    for layer, votes in revised.items():
        project.cells.revise_votes(Layer(layer), votes)
    project.scores.mark_fresh(sentence_ids)


def _no_guess(form: str, tag: str) -> Sequence[tuple[str, str, int]]:
    return ()


def _revisions(
    stored: StoredSentence,
    words: list[Word],
    scores: SentenceScores,
    learned: Substitutions,
    guess: Guess,
) -> Iterator[tuple[Cell, Vote | None]]:
    """Yield the cells whose votes change. None gives a tag its unconstrained vote back."""
    tags = [word.upos for word in words]
    bases = [cell.original_vote if cell.constrained else cell.vote for cell in tags]
    current = [
        learned.apply(word.key, own)._replace(tags=_value_first(vote) if vote else own.tags)
        for word, own, vote in zip(words, scores.words, bases, strict=True)
    ]
    layers = [
        layer
        for layer in layer_votes.OTHER_LAYERS
        if layer in scores.calibration and words[0].cell(layer).run_id
    ]
    known = layer_votes.known_values(words, parse(stored), with_decisions=True)
    forms = [normalize(word.form) for word in words]
    analysis = resolve(forms, scores._replace(words=current), known, layers, guess)
    yield from layer_votes.revised_votes(words, analysis)
    for cell, base, ranking in zip(tags, bases, analysis["upos"], strict=True):
        if base and (old := cell.vote):
            vote = base._replace(value=ranking.value, probabilities=ranking.probabilities)
            if not layer_votes.differs(vote, base):
                if cell.constrained:
                    yield cell, None
            elif layer_votes.differs(vote, old):
                yield cell, vote


def _value_first(vote: Vote) -> dict[str, float]:
    return {vote.value: 1 - vote.risk(vote.value)} | vote.probabilities
