"""Voting on a project's documents, and storing the votes for review."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from annotator.errors import FileError
from annotator.store.database import now
from annotator.store.project import Project
from annotator.store.records import Document, Run, Totals, Vote, Word
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.packs import EngineChoice, pack_of
from annotator.workflow.project.importing import read_document
from annotator.workflow.tagging.engine_pool import engines_for
from annotator.workflow.tagging.input_checks import check_input
from annotator.workflow.tagging.voting import NOT_ASKED, Answer, Question, vote
from engines.voting.prediction import Predictor
from resources.text import tr

_WORDS_PER_TRANSACTION = 300  # a reviewer's key press never waits long for one
_SENTENCES_PER_READING = 30  # nor for one of these


@dataclass
class FileResult:
    path: Path
    totals: Totals = field(default_factory=Totals)
    error: str | None = None
    notices: list[str] = field(default_factory=list)


class _Recorder(Monitor):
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
    """Sentences that these very engines have voted on are passed over, so a stopped run resumes."""
    with Project(path) as project:
        pack, wanted = pack_of(project), set(ids)
        documents = [document for document in project.documents.all() if document.id in wanted]
        results, report = {}, monitor.stage(tr("Reading"))
        for done, document in enumerate(documents):
            report(done / len(documents))
            found = check_input(document.path, read_document(project, document.id), pack)
            results[document.id] = FileResult(document.path, notices=found.notices)
            try:
                if not project.settings.get("pack-by-name"):
                    found.check_language(pack)
            except FileError as error:
                results[document.id].error = str(error)
        if sound := [document for document in documents if not results[document.id].error]:
            recorder = _Recorder(monitor)
            words = sum(document.totals.words for document in sound)
            with engines_for(pack, choice, words, recorder) as ensemble:
                cast_votes(project, sound, ensemble, choice.method, recorder.notices, monitor)
        for document in project.documents.all():
            if document.id in results:
                results[document.id].totals = document.totals
        return list(results.values())


def cast_votes(
    project: Project,
    documents: Sequence[Document],
    ensemble: Predictor,
    method: str,
    notices: list[str],
    monitor: Monitor,
    again: bool = False,
) -> None:
    def run_of(engines: tuple[str, ...]) -> Run:
        return Run(now(), ensemble.label, list(engines), ensemble.device, method, notices[:])

    current = set() if again else project.votes.runs_like(run_of(ensemble.engines))
    total = sum(document.totals.words for document in documents)
    count: Counter[str] = Counter()

    def questions() -> Iterator[Question[list[Word]]]:
        for document in documents:
            for page in project.documents.pages(document.id, _SENTENCES_PER_READING):
                for words in project.words.of(page):
                    if all(word.run_id in current for word in words):
                        count["passed"] += len(words)
                    else:
                        forms, tags = [w.form for w in words], [w.file_tag for w in words]
                        yield Question(forms, tags, words)

    report = monitor.stage(tr("Voting"))
    runs: dict[tuple[str, ...], int] = {}
    batch: dict[int, Vote] = {}
    run = 0
    for question, answers in vote(ensemble, method, questions()):
        engines = answers[0].engines
        if len(batch) >= _WORDS_PER_TRANSACTION or engines not in runs:
            report(count["voted"] / max(1, total - count["passed"]))
            project.votes.store(run, batch)
            count["voted"] += len(batch)
            batch = {}
            run = runs[engines] = runs.get(engines) or project.votes.begin_run(run_of(engines))
        batch |= {w.id: as_vote(a, w) for w, a in zip(question.origin, answers, strict=True)}
    project.votes.store(run, batch)


def as_vote(answer: Answer, word: Word) -> Vote:
    cast = [tag for tag in answer.ballots if tag and tag != NOT_ASKED]
    rivals = dict.fromkeys([answer.tag, word.file_tag, *(t for t, _ in answer.candidates), *cast])
    pair = [tag for tag in rivals if tag][:2]
    affixes = answer.affixes
    return Vote(
        answer.tag,
        " ".join([tag or "_" for tag in answer.ballots]),
        " ".join([f"{tag} {p:.4f}" for tag, p in answer.candidates]),
        json.dumps([affixes.share, affixes.affixes], ensure_ascii=False) if affixes else None,
        " ".join(sorted(pair)) if len(pair) == 2 else None,
        len(set(cast)) > 1,
        answer.risk,
        answer.file_risk,
    )
