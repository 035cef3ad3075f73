"""Learning from a project's decisions, and ranking the words that are left anew.

Each update starts again from the engines' votes and the decisions in force, so an undone decision
is unlearned, and the pack is never touched.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from annotator.store.cell import Cell, Word
from annotator.store.project import Project
from annotator.store.records import Layer, State, StoredSentence
from annotator.store.repositories.queue import QueueFilter
from annotator.store.vote import Vote
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.packs import pack_of
from annotator.workflow.project import access
from annotator.workflow.tagging.layer_learning import learn_layers
from annotator.workflow.tagging.reranking import rerank_stale
from annotator.workflow.tagging.voting import candidates
from engines.voting import corrector
from engines.voting.corrector import Corrector
from engines.voting.features import FeatureExtractor, Features
from engines.voting.vote import Array
from resources.text import tr

INTERVAL = 25  # decisions between updates
_MAX_DECISIONS = 6_000  # the latest
_MAX_AGREED = 2_000
_MAX_EXAMPLES = 12_000
_SMALL_PROJECT = 100_000  # words
_NEXT_WORDS = 2_000  # of the queue
_PAGE = 100  # sentences
_RUN = 20  # decisions in a row
_MIN_REST = 1e-4
_NOTICEABLE = 0.003  # a smaller shift of probability is not worth a write


_Sentence = tuple[int, int | None]  # its document and number


class _Example(NamedTuple):
    cell: Cell
    vote: Vote  # the engines' own
    features: Features


def learn(path: Path, monitor: Monitor) -> None:
    """Train a corrector on the decisions, and amend the votes on the unreviewed words."""
    with access.connect(path) as project:
        report = monitor.stage(tr("Learning"))
        tags = project.settings().tags
        logged = project.log.count()
        describe = FeatureExtractor(pack_of(project).lexicon)
        latest = project.words.decided(trainable=True, latest=_MAX_DECISIONS)
        decided = {word.id: word for word in latest if word.upos.chosen in tags}
        overruled = _overruled(word.upos for word in decided.values())
        learned, passed_over = _train(project, decided, overruled, tags, describe)
        # A user who chose the majority vote gets it unamended.
        fitted = {id_ for id_, run in project.runs.all().items() if run.method == "fitted"}
        everywhere = _reaches_everywhere(project, logged)
        is_needed = learned or project.cells.any_learned()
        for page in _pages(project, everywhere, report) if is_needed else ():
            examples = _examples(project.words.of(page), describe)
            examples = [e for e in examples if _is_amendable(e.cell, fitted)]
            # Nobody has confirmed the words that were passed over, so their risks stand.
            kept = passed_over.intersection(e.cell.word_id for e in examples)
            kept |= {e.cell.word_id for e in examples if _is_agreed(e, overruled)}
            if examples and (amended := _amendments(examples, learned, kept, tags)):
                project.cells.amend_votes(Layer.UPOS, amended)
        learn_layers(project)
        rerank_stale(project, monitor)
        project.update_settings(learned=logged)
        if everywhere and is_needed:
            project.update_settings(learned_everywhere=logged)


def _reaches_everywhere(project: Project, logged: int) -> bool:
    """In a large project, that waits until the log has doubled, or much has been undone."""
    settings = project.settings()
    words = sum(document.totals.words for document in project.documents.all())
    _, undone = project.log.count_since(settings.learned_everywhere, INTERVAL)
    return (
        words <= _SMALL_PROJECT or logged >= 2 * settings.learned_everywhere or undone >= INTERVAL
    )


def _pages(
    project: Project, everywhere: bool, report: Callable[[float], None]
) -> Iterator[list[StoredSentence]]:
    """Yield all sentences, or those that the reviewer will come to first."""
    documents = project.documents.all()
    if everywhere:
        total = max(1, sum(document.totals.words for document in documents))
        done = 0
        for document in documents:
            for page in project.sentences.pages(document.id, _PAGE):
                report(min(1, done / total))
                done += sum(stored.raw.count(b"\n") - 1 for stored in page)
                yield page
        return
    waiting = QueueFilter([document.id for document in documents], states=[State.UNSEEN])
    top = project.words.by_id(item.word_id for item in project.queue.items(waiting, _NEXT_WORDS))
    ids = sorted({word.sentence_id for word in top.values()})
    for start in range(0, len(ids), _PAGE):
        report(start / len(ids))
        yield list(project.sentences.by_id(ids[start : start + _PAGE]).values())


def is_due(project: Project) -> bool:
    """Tell whether there are enough new decisions, or one that was learned has been undone."""
    learned = project.settings().learned
    choices, reversals = project.log.count_since(learned or 0, INTERVAL)
    return (choices >= INTERVAL or bool(learned and reversals)) and project.runs.get() is not None


def _train(
    project: Project,
    decided: dict[int, Word],
    overruled: set[str],
    tags: list[str],
    describe: FeatureExtractor,
) -> tuple[Corrector | None, set[int]]:
    """Train on the decided words, and on their neighbours on which the file and the vote agree.

    In a tagged file the queue shows just the words on which the two differ, so the decisions alone
    would teach that the vote is always wrong. So would a list of errors: its author passed over
    the right words, and so its neighbours count as right. Their ids are returned too.
    """
    stored = project.sentences.by_id({word.sentence_id for word in decided.values()})
    nearby = _examples(project.words.of(list(stored.values())), describe)
    agreed = [e for e in nearby if not e.cell.verdict and _is_agreed(e, overruled)]
    listed = set(_lists_of_errors([word.upos for word in decided.values()], nearby))
    passed_over = {
        e.cell.word_id
        for e in nearby
        if _sentence_of(e.cell) in listed
        and not (e.cell.verdict or e.cell.kept_file_value)
        and e.vote.value in tags
    }
    examples = [e for e in nearby if e.cell.word_id in decided or e.cell.word_id in passed_over]
    examples = examples[-_MAX_EXAMPLES:] + agreed[-_MAX_AGREED:]
    chosen = np.array([tags.index(e.cell.chosen or e.vote.value) for e in examples], int)
    features = [example.features for example in examples]
    return corrector.train(features, _distributions(examples, tags), chosen), passed_over


def _sentence_of(cell: Cell) -> _Sentence:
    return cell.document_id, cell.number


def _lists_of_errors(decided: list[Cell], nearby: list[_Example]) -> Iterator[_Sentence]:
    """Yield the sentences of those runs of corrections that did not come from the top of a queue.

    In such a run hardly any word is confirmed, and many have a riskier, undecided neighbour.
    """
    riskiest: defaultdict[_Sentence, float] = defaultdict(float)
    for cell, _, _ in nearby:
        if not cell.verdict:
            sentence = _sentence_of(cell)
            riskiest[sentence] = max(riskiest[sentence], cell.vote_risk or 0)
    confirmed = [cell.chosen == cell.vote_value for cell in decided]
    picked = [riskiest[_sentence_of(cell)] > (cell.vote_risk or 0) for cell in decided]
    for start in range(len(decided) - _RUN + 1):
        run = slice(start, start + _RUN)
        if sum(confirmed[run]) <= 1 and sum(picked[run]) >= _RUN / 4:
            yield from map(_sentence_of, decided[run])


def _is_amendable(cell: Cell, runs: Collection[int]) -> bool:
    return cell.run_id in runs and not (cell.verdict or cell.convention or cell.constrained)


def _overruled(decided: Iterable[Cell]) -> set[str]:
    """Return the words of which a reviewer has said that the file and the vote were both wrong."""
    return {
        c.key
        for c in decided
        if (vote := c.original_vote) and c.chosen != c.file_value == vote.value
    }


def _is_agreed(example: _Example, overruled: set[str]) -> bool:
    """Tell whether the file and the engines agree, and no decision gives a reason to doubt both."""
    return example.cell.file_value == example.vote.value and example.cell.key not in overruled


def _examples(sentences: Sequence[list[Word]], describe: FeatureExtractor) -> list[_Example]:
    """Describe the words of those sentences that have been voted on whole."""
    examples: list[_Example] = []
    for words in sentences:
        cells = [word.upos for word in words]
        votes = [vote for cell in cells if (vote := cell.original_vote)]
        if len(votes) == len(words):
            features = describe([word.form for word in words], [vote.value for vote in votes])
            examples += map(_Example, cells, votes, features)
    return examples


def _distributions(examples: Sequence[_Example], tags: list[str]) -> Array:
    """Return the votes as rows. What the stored values leave over is shared among all tags."""
    index = {tag: number for number, tag in enumerate(tags)}
    rows = np.zeros((len(examples), len(tags)))
    for row, example in zip(rows, examples, strict=True):
        for tag, share in example.vote.probabilities.items():
            if tag in index:
                row[index[tag]] = share
    rest = np.maximum(1 - rows.sum(1, keepdims=True), _MIN_REST) / len(tags)
    result: Array = (rows + rest) / (rows + rest).sum(1, keepdims=True)
    return result


def _amendments(
    examples: list[_Example], learned: Corrector | None, kept: set[int], tags: list[str]
) -> dict[int, Vote | None]:
    """Return the votes that learning changes, and None for those that it no longer does."""
    base = _distributions(examples, tags)
    corrected = learned.correct([e.features for e in examples], base) if learned else base
    shifted = np.abs(corrected - base).max(1) >= _NOTICEABLE
    shifted &= [example.cell.word_id not in kept for example in examples]
    best = corrected.argmax(1)
    options = iter(candidates(corrected[shifted], best[shifted], tags))
    amendments: dict[int, Vote | None] = {}
    for (cell, vote, _), p, top, is_shifted in zip(examples, corrected, best, shifted, strict=True):
        if is_shifted:
            probabilities = dict(next(options))
            if cell.file_value in tags:
                probabilities.setdefault(cell.file_value, float(p[tags.index(cell.file_value)]))
            amendments[cell.word_id] = vote._replace(value=tags[top], probabilities=probabilities)
        elif cell.encoded_original_vote:
            amendments[cell.word_id] = None
    return amendments
