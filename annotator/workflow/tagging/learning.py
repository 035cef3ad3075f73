"""Learning from a project's decisions, and ranking the words that are left anew.

Each update starts again from the engines' votes and the decisions in force, so an undone decision
is unlearned, and the pack is never touched.
"""

import json
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from annotator.store.project import Project
from annotator.store.records import Vote, Word
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.packs import pack_of
from annotator.workflow.tagging.preannotate import as_vote
from annotator.workflow.tagging.voting import Answer, candidates
from engines.voting import corrector
from engines.voting.corrector import Corrector, Describer, Features
from engines.voting.vote import Array
from resources.text import tr

EVERY = 25  # decisions between updates
_MOST_DECISIONS = 6_000  # the latest
_MOST_AGREED = 2_000
_LEAST_REST = 1e-4
_NOTICEABLE = 0.003  # a smaller shift of probability is not worth a write


def learn(path: Path, monitor: Monitor) -> None:
    with Project(path) as project:
        report = monitor.stage(tr("Learning"))
        tags: list[str] = project.settings.get("tags")
        logged = project.log.count()
        describe = Describer(pack_of(project).lexicon)
        latest = project.words.decided(trainable=True, latest=_MOST_DECISIONS)
        decided = {word.id: word for word in latest if word.chosen_tag in tags}
        overruled = _overruled(decided.values())
        learned = _train(project, decided, overruled, tags, describe)
        # Who chose the majority wants the majority.
        is_fitted = lru_cache(
            lambda run: (made := project.votes.run(run)) and made.method == "fitted"
        )
        documents = project.documents.all()
        total, done = sum(document.totals.words for document in documents), 0
        for document in documents:
            for page in project.documents.pages(document.id, 100):
                report(done / max(1, total))
                sentences = project.words.of(page)
                done += sum(map(len, sentences))
                words = [
                    (w, f)
                    for w, f in _described(sentences, describe)
                    if not w.verdict and is_fitted(w.run_id)
                ]
                if words:
                    project.votes.amend(_amendments(words, learned, overruled, tags))
        project.settings.set("learned", logged)


def is_behind(project: Project) -> bool:
    """It has learned before, and the log has grown since."""
    return project.settings.get("learned") not in (None, project.log.count())


def _train(
    project: Project,
    decided: dict[int, Word],
    overruled: set[str],
    tags: list[str],
    describe: Describer,
) -> Corrector:
    """In a tagged file the queue shows just the words on which the file and the vote differ, so the
    decisions alone would teach that the vote is always wrong. Words on which the two agree make up
    for that.
    """
    stored = project.documents.sentences_by_id({word.sentence_id for word in decided.values()})
    nearby = _described(project.words.of(list(stored.values())), describe)
    agreed = [pair for pair in nearby if not pair[0].verdict and _is_agreed(pair[0], overruled)]
    words = [pair for pair in nearby if pair[0].id in decided] + agreed[-_MOST_AGREED:]
    chosen = np.array(
        [tags.index(word.chosen_tag or word.file_tag or "") for word, _ in words], int
    )
    base = _distributions([_original(word).candidates for word, _ in words], tags)
    return corrector.train([described for _, described in words], base, chosen)


def _overruled(decided: Iterable[Word]) -> set[str]:
    """The words of which a reviewer has said that the file and the vote were both wrong."""
    return {w.key for w in decided if w.chosen_tag != w.file_tag == _original(w).vote_tag}


def _is_agreed(word: Word, overruled: set[str]) -> bool:
    """The file and the engines agree on it, and no decision gives a reason to doubt them both."""
    return word.file_tag == _original(word).vote_tag and word.key not in overruled


def _described(sentences: Sequence[list[Word]], describe: Describer) -> list[tuple[Word, Features]]:
    pairs: list[tuple[Word, Features]] = []
    for words in sentences:
        if all(word.run_id for word in words):
            voted = [_original(w).vote_tag if w.unlearned else w.vote_tag or "" for w in words]
            pairs += zip(words, describe([word.form for word in words], voted), strict=True)
    return pairs


def _original(word: Word) -> Vote:
    """The engines' own vote."""
    if word.unlearned:
        return Vote(*json.loads(word.unlearned))
    return Vote._make(getattr(word, name) for name in Vote._fields)


def _distributions(stored: Sequence[str], tags: list[str]) -> Array:
    """What the stored candidates leave over is shared among the other tags."""
    index = {tag: number for number, tag in enumerate(tags)}
    rows = np.zeros((len(stored), len(tags)))
    for row, text in zip(rows, stored, strict=True):
        parts = text.split()
        for tag, share in zip(parts[::2], parts[1::2], strict=True):
            if tag in index:
                row[index[tag]] = float(share)
    rest = np.maximum(1 - rows.sum(1, keepdims=True), _LEAST_REST) / len(tags)
    result: Array = (rows + rest) / (rows + rest).sum(1, keepdims=True)
    return result


def _amendments(
    words: list[tuple[Word, Features]], learned: Corrector, overruled: set[str], tags: list[str]
) -> dict[int, tuple[Vote, str | None]]:
    originals = [_original(word) for word, _ in words]
    base = _distributions([vote.candidates for vote in originals], tags)
    corrected = learned.correct([described for _, described in words], base)
    shifted = np.abs(corrected - base).max(1) >= _NOTICEABLE
    shifted &= [not (word.file_tag and _is_agreed(word, overruled)) for word, _ in words]
    best = corrected.argmax(1)
    options = iter(candidates(corrected[shifted], best[shifted], tags))
    amendments: dict[int, tuple[Vote, str | None]] = {}
    for (word, _), original, p, top, moved in zip(
        words, originals, corrected, best, shifted, strict=True
    ):
        if moved:
            chances: dict[str | None, float] = dict(zip(tags, p, strict=True))
            own = 1 - chances.get(word.file_tag, 0) if word.file_tag else None
            answer = Answer(tags[top], 1 - p[top], own, (), [], next(options), None)
            kept = {name: getattr(original, name) for name in ("ballots", "affixes", "disputed")}
            amendments[word.id] = as_vote(answer, word)._replace(**kept), json.dumps(original)
        elif word.unlearned:
            amendments[word.id] = original, None
    return amendments
