"""Voting on a project's documents, and storing the votes for review."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, islice
from pathlib import Path

from annotator.store.database import now
from annotator.store.project import Project
from annotator.store.records import Document, Layer, Run, Totals
from annotator.store.vote import Vote
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.packs import EngineChoice, choice_of, pack_of
from annotator.workflow.project import access
from annotator.workflow.project.versions import read_document
from annotator.workflow.review import conventions
from annotator.workflow.tagging import file_evidence
from annotator.workflow.tagging.engine_pool import engines_for
from annotator.workflow.tagging.input_checks import check_input
from annotator.workflow.tagging.language_check import foreign_files
from annotator.workflow.tagging.voting import VoteRequest, WordVote, vote
from engines.errors import EngineError
from engines.voting.prediction import Predictor
from resources.text import tr

_WORDS_PER_TRANSACTION = 300  # a reviewer's key press never waits long for one
_SENTENCES_PER_READ = 30  # nor for one of these


@dataclass
class FileResult:
    path: Path
    totals: Totals = field(default_factory=Totals)
    error: str | None = None
    notices: list[str] = field(default_factory=list)


class _NoticeRecorder(Monitor):
    """Keeps the notices, to store them with the votes."""

    def __init__(self, monitor: Monitor) -> None:
        self._monitor = monitor
        self.notices: list[str] = []

    def progress(self, stage: str, done: float) -> None:
        self._monitor.progress(stage, done)

    def notice(self, message: str) -> None:
        self.notices.append(message)
        self._monitor.notice(message)


def preannotate(
    path: Path, ids: Sequence[int], choice: EngineChoice, monitor: Monitor
) -> list[FileResult]:
    """Vote on the documents. A stopped run resumes: what these engines voted on is skipped."""
    with access.connect(path) as project:
        access.refuse_packet(project)
        pack = pack_of(project)
        checks_language = not project.settings().pack_by_name
        documents = project.documents.by_id(ids)
        results = {}
        samples = {}
        for document, _ in zip(
            documents, monitor.parts(tr("Reading"), len(documents)), strict=False
        ):
            found = check_input(document.path, read_document(project, document.id), pack)
            results[document.id] = FileResult(document.path, notices=found.notices)
            samples[document.path] = found.sample
        foreign = foreign_files(samples, pack) if checks_language else {}
        for result in results.values():
            result.error = str(foreign[result.path]) if result.path in foreign else None
        if usable := [document for document in documents if not results[document.id].error]:
            recorder = _NoticeRecorder(monitor)
            words = sum(document.totals.words for document in usable)
            with engines_for(pack, choice, words, recorder) as predictor:
                current = project.runs.like(
                    _run_of(predictor, predictor.engines, choice.method, [])
                )
                store_votes(
                    project, usable, predictor, choice.method, recorder.notices, monitor, current
                )
        for document in project.documents.by_id(ids):
            results[document.id].totals = document.totals
        return list(results.values())


def vote_on_new_words(path: Path, monitor: Monitor) -> None:
    """Vote on the words that reloads have added, with the engines that voted last."""
    with access.connect(path) as project:
        documents = [document for document in project.documents.all() if document.vote_due]
        latest = project.runs.get()
        if not (documents and latest):
            return
        recorder = _NoticeRecorder(monitor)
        try:
            pack = pack_of(project)
            choice = choice_of(project)
            engines = tuple(
                e for e in latest.engines if e in pack.manifest.engines or choice.server
            )
            choice = replace(
                choice, engines=engines or None, method=latest.method, may_download=False
            )
            words = sum(document.totals.words - document.totals.voted for document in documents)
            with engines_for(pack, choice, words, recorder) as predictor:
                current = project.runs.all().keys()
                store_votes(
                    project, documents, predictor, choice.method, recorder.notices, monitor, current
                )
        except EngineError as error:
            monitor.notice(tr("The new words were not voted on: {cause}", cause=error))


def store_votes(
    project: Project,
    documents: Sequence[Document],
    predictor: Predictor,
    method: str,
    notices: list[str],
    monitor: Monitor,
    current_runs: Collection[int] = (),
) -> None:
    """Vote on each sentence, unless all of its words have votes from the `current_runs`."""
    total = sum(document.totals.words for document in documents)
    skipped = voted = 0
    tagged: dict[int, Document] = {}  # those that have tags of their own

    def questions() -> Iterator[VoteRequest[list[int]]]:
        nonlocal skipped
        for document in documents:
            for page in project.sentences.pages(document.id, _SENTENCES_PER_READ):
                for words in project.words.of(page):
                    tags = [w.file_upos for w in words]
                    if any(tags):
                        tagged[document.id] = document
                    if all(word.cells and word.upos.run_id in current_runs for word in words):
                        skipped += len(words)
                    else:
                        forms = [w.form for w in words]
                        yield VoteRequest(forms, tags, [w.id for w in words])

    report = monitor.stage(tr("Voting"))
    # A process that loses an engine goes on with the others, so runs may alternate.
    by_engines = groupby(vote(predictor, method, questions()), lambda pair: pair[1][0].engines)
    runs: dict[tuple[str, ...], int] = {}
    for engines, answered in by_engines:
        if engines not in runs:
            runs[engines] = project.runs.add(_run_of(predictor, engines, method, notices))
        votes = (
            (word, as_vote(answer, tag))
            for question, answers in answered
            for word, tag, answer in zip(question.origin, question.tags, answers, strict=True)
        )
        while batch := dict(islice(votes, _WORDS_PER_TRANSACTION)):
            report(voted / max(1, total - skipped))
            project.cells.store_votes(Layer.UPOS, runs[engines], batch)
            voted += len(batch)
    conventions.apply(project, monitor)
    file_evidence.weigh(project, [*tagged.values()], monitor)
    with project.transaction():
        for document in documents:
            if document.vote_due:
                project.documents.update(document.id, vote_due=False)
        if voted and project.settings().learned:
            project.update_settings(learned=0)  # the new votes are yet to be amended


def as_vote(answer: WordVote, file_tag: str | None) -> Vote:
    probabilities = dict(answer.candidates)
    if file_tag and answer.file_risk is not None:
        probabilities.setdefault(file_tag, 1 - answer.file_risk)
    affixes = (answer.affixes.share, answer.affixes.affixes) if answer.affixes else None
    return Vote(answer.tag, probabilities, answer.ballots, affixes)


def _run_of(predictor: Predictor, engines: Sequence[str], method: str, notices: list[str]) -> Run:
    return Run(now(), predictor.label, list(engines), predictor.device, method, notices[:])
