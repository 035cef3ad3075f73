"""Voting on a project's documents, and storing the votes for review."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path

from annotator.store.cell import Word
from annotator.store.database import now
from annotator.store.project import Project
from annotator.store.records import Document, Layer, Run, Totals
from annotator.store.vote import Vote
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.packs import EngineChoice, available_layers, choice_of, layers_for, pack_of
from annotator.workflow.project import access
from annotator.workflow.project.versions import parse, read_document
from annotator.workflow.review import conventions
from annotator.workflow.tagging import file_evidence, layer_votes
from annotator.workflow.tagging.engine_pool import engines_for
from annotator.workflow.tagging.input_checks import check_input
from annotator.workflow.tagging.language_check import foreign_files
from annotator.workflow.tagging.reranking import rerank_stale
from annotator.workflow.tagging.voting import Answer, VoteRequest, WordVote, vote
from engines.errors import EngineError
from engines.layers.scores import Known
from engines.packs.pack import Pack
from engines.voting.prediction import Predictor
from resources.text import tr

_CELLS_PER_TRANSACTION = 300  # a reviewer's key press never waits long for one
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
            layers = _layers_to_vote_on(project, pack, choice, recorder)
            with engines_for(
                pack, choice, words, recorder, layers=layers, keeps_scores=True
            ) as predictor:
                current = project.runs.like(
                    _run_of(predictor, predictor.engines, choice.method, [])
                )
                store_votes(
                    project,
                    usable,
                    predictor,
                    choice.method,
                    recorder.notices,
                    monitor,
                    current,
                    layers,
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
            layers = _layers_to_vote_on(project, pack, choice, recorder)
            also = _layers_of_revised(project) & {*available_layers(pack, choice)}
            asked = [layer for layer in layer_votes.OTHER_LAYERS if layer in {*layers, *also}]
            with engines_for(
                pack, choice, words, recorder, layers=asked, keeps_scores=True
            ) as predictor:
                current = project.runs.all().keys()
                store_votes(
                    project,
                    documents,
                    predictor,
                    choice.method,
                    recorder.notices,
                    monitor,
                    current,
                    layers,
                )
        except EngineError as error:
            monitor.notice(tr("The new words were not voted on: {cause}", cause=error))


def _layers_to_vote_on(
    project: Project, pack: Pack, choice: EngineChoice, monitor: Monitor
) -> list[Layer]:
    """Return the project's layers besides UPOS, as far as the engines know them."""
    wanted = project.settings().layers
    available = available_layers(pack, choice)
    if not set(wanted) <= set(available):
        layers_for(pack, choice, None, monitor)  # which says why not
    return [layer for layer in layer_votes.OTHER_LAYERS if layer in wanted and layer in available]


def _layers_of_revised(project: Project) -> set[Layer]:
    """Return the layers in which revised sentences have values, which their new words need too."""
    anchors = project.words.by_id(state.word_id for state in project.revisions.all())
    stored = project.sentences.by_id({word.sentence_id for word in anchors.values()})
    words = [word for own in project.words.of(list(stored.values())) for word in own]
    return {layer for layer in Layer if any(word.file_value(layer) for word in words)}


def store_votes(
    project: Project,
    documents: Sequence[Document],
    predictor: Predictor,
    method: str,
    notices: list[str],
    monitor: Monitor,
    current_runs: Collection[int] = (),
    layers: Sequence[Layer] = (),
) -> None:
    """Vote on each sentence, unless all of its words have votes from the `current_runs`.

    `layers` are those besides UPOS in which every word needs a vote.
    """
    total = sum(document.totals.words for document in documents)
    skipped = voted = 0
    tagged: dict[int, Document] = {}  # those that have tags of their own

    def questions() -> Iterator[VoteRequest[list[Word]]]:
        nonlocal skipped
        for document in documents:
            for page in project.sentences.pages(document.id, _SENTENCES_PER_READ):
                ids = {stored.id for stored in page}
                unscored = ids - project.scores.present(ids) if layers else ()
                covered = project.words.coverage(ids, {Layer.UPOS, *layers}, current_runs)
                if any(own.has_tags for own in covered.values()):
                    tagged[document.id] = document
                due = {id_ for id_, own in covered.items() if not own.is_voted or id_ in unscored}
                skipped += sum(own.words for id_, own in covered.items() if id_ not in due)
                asked = [stored for stored in page if stored.id in due]
                for stored, words in zip(asked, project.words.of(asked), strict=True):
                    tags = [w.file_upos for w in words]
                    sentence = parse(stored)
                    known: Sequence[Known] = ()
                    if layers or any(w.file_tree and not w.file_upos for w in words):
                        known = layer_votes.known_values(words, sentence, with_decisions=False)
                    yield VoteRequest([w.form for w in words], tags, words, known, sentence.ranges)

    report = monitor.stage(tr("Voting"))
    # A process that loses an engine goes on with the others, so runs may alternate.
    by_engines = groupby(
        vote(predictor, method, questions()), lambda answer: answer.words[0].engines
    )
    runs: dict[tuple[str, ...], int] = {}
    for engines, answered in by_engines:
        if engines not in runs:
            runs[engines] = project.runs.add(_run_of(predictor, engines, method, notices))
        for batch in _transactions(answered, _CELLS_PER_TRANSACTION // (1 + len(layers))):
            report(voted / max(1, total - skipped))
            _store(project, runs[engines], batch)
            voted += sum(len(answer.words) for answer in batch)
    conventions.apply(project, monitor)
    file_evidence.weigh(project, [*tagged.values()], monitor)
    rerank_stale(project, monitor)
    with project.transaction():
        for document in documents:
            if document.vote_due:
                project.documents.update(document.id, vote_due=False)
        if voted and project.settings().learned:
            project.update_settings(learned=0)  # the new votes are yet to be amended


def _transactions(
    answers: Iterable[Answer[list[Word]]], words: int
) -> Iterator[list[Answer[list[Word]]]]:
    """Yield whole sentences, about so many words at a time."""
    batch = []
    size = 0
    for answer in answers:
        batch.append(answer)
        size += len(answer.words)
        if size >= words:
            yield batch
            batch = []
            size = 0
    if batch:
        yield batch


def _store(project: Project, run: int, batch: list[Answer[list[Word]]]) -> None:
    votes: defaultdict[Layer, dict[int, Vote]] = defaultdict(dict)
    scores = {}
    for request, answers, layers in batch:
        words = request.origin
        for word, answer in zip(words, answers, strict=True):
            votes[Layer.UPOS][word.id] = as_vote(answer, word.file_upos)
        if layers:
            scores[words[0].sentence_id] = layers.scores
            for layer, word_id, own in layer_votes.predicted_votes(
                words, layers, answers[0].engines
            ):
                votes[layer][word_id] = own
    with project.transaction():
        for layer, by_word in votes.items():
            project.cells.store_votes(layer, run, by_word)
        if scores:
            project.scores.store(scores)
            if project.settings().substitutions:
                project.scores.mark_stale(request.origin[0].id for request, _, _ in batch)


def as_vote(answer: WordVote, file_tag: str | None) -> Vote:
    probabilities = dict(answer.candidates)
    if file_tag and answer.file_risk is not None:
        probabilities.setdefault(file_tag, 1 - answer.file_risk)
    affixes = (answer.affixes.share, answer.affixes.affixes) if answer.affixes else None
    return Vote(answer.tag, probabilities, answer.ballots, affixes)


def _run_of(predictor: Predictor, engines: Sequence[str], method: str, notices: list[str]) -> Run:
    encoders = {name: predictor.encoders[name] for name in engines if name in predictor.encoders}
    return Run(
        now(), predictor.label, list(engines), predictor.device, method, notices[:], encoders
    )
