"""Writing reviewed CoNLL-U: the documents' own bytes, with the decided and filled cells patched."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from annotator.corpus import files
from annotator.corpus.sentence import COLUMNS
from annotator.errors import FileError
from annotator.store.project import Project
from annotator.store.records import Document, Layer, State, Totals
from annotator.store.repositories.exports import Export, ExportStatus, WrittenValues
from annotator.workflow.jobs import process_pool
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project import access
from annotator.workflow.project.patching import Patched, patch, patch_in_worker
from annotator.workflow.project.sync import sources
from annotator.workflow.project.sync.renames import digest_or_none
from annotator.workflow.review.estimate import errors_left
from annotator.workflow.tagging.reranking import rerank_stale
from resources.text import tr

_WORDS_PER_PROCESS = 150_000  # that repay starting another
_MAX_PROCESSES = 4


class TreeEdit(NamedTuple):
    """A word whose new tag UD does not allow where the word is in its tree."""

    word_id: int
    place: str  # FILE:LINE, in the export
    form: str
    fault: str

    def __str__(self) -> str:
        return f"{self.place}: {self.form}: {self.fault}"


@dataclass
class Summary:
    files: list[Path] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    totals: Totals = field(default_factory=Totals)
    errors_left: str = ""
    other_layers: dict[Layer, Totals] = field(default_factory=dict)  # that were worked on
    conflicts: int = 0  # in any layer
    unplaced: int = 0
    tree_edits: list[TreeEdit] = field(default_factory=list)

    def lines(self) -> list[str]:
        counts = self.counts
        totals = self.totals
        lines = [
            tr("{confirmed:,} confirmed", confirmed=counts[State.CONFIRMED]),
            tr("{corrected:,} corrected", corrected=counts[State.CORRECTED]),
            tr("{machine:,} machine-tagged", machine=counts["machine"]),
            tr("{file:,} kept the tag they came with", file=counts["file"]),
            tr("{queued:,} still queued", queued=totals.queued),
        ]
        if counts["untagged"]:
            lines.append(
                tr(
                    "{untagged:,} still without a tag: pre-annotate to fill them",
                    untagged=counts["untagged"],
                )
            )
        if self.conflicts:
            conflicts = tr("%n open conflict(s)", None, self.conflicts)
            lines.append(
                tr(
                    "{conflicts}, written as before review",
                    conflicts=conflicts,
                )
            )
        if totals.overridden:
            lines.append(
                tr(
                    "{words} written as edited outside, against earlier decisions",
                    words=tr("%n word(s)", None, totals.overridden),
                )
            )
        if self.unplaced:
            words = tr("%n reviewed word(s)", None, self.unplaced)
            lines.append(tr("{words} could not be placed: see Unplaced.", words=words))
        if self.errors_left:
            lines.append(self.errors_left)
        for layer, own in self.other_layers.items():
            lines.append(
                tr(
                    "{columns}: {confirmed:,} confirmed, {corrected:,} corrected, {queued:,} "
                    "still queued",
                    columns=", ".join(COLUMNS[layer]),
                    confirmed=own.confirmed,
                    corrected=own.corrected,
                    queued=own.queued,
                )
            )
        return lines


def export(path: Path, ids: Sequence[int] | None, output: Path, monitor: Monitor) -> Summary:
    """Write the documents, or all if `ids` is None, to one file or to a folder."""
    with access.connect(path) as project:
        access.refuse_packet(project)
        changed = sources.synchronize(project, monitor)
        documents = project.documents.by_id(ids)
        if not documents:
            raise FileError(path, tr("the project has no documents"))
        targets = destinations(documents, output)
        expected = _check_targets(project, documents, targets, changed)
        if any(document.vote_due for document in documents):
            from annotator.workflow.tagging.preannotate import vote_on_new_words

            vote_on_new_words(path, monitor)
        rerank_stale(project, monitor)
        project.sentences.check(documents)
        ids = [document.id for document in documents]
        totals = project.documents.totals(ids)
        summary = Summary(targets, Counter(), totals, errors_left(project, ids, totals))
        for layer in Layer:
            own = project.documents.totals(ids, layer)
            summary.conflicts += own.conflicts
            if layer != Layer.UPOS and (own.voted or own.confirmed or own.corrected):
                summary.other_layers[layer] = own
        summary.unplaced = len(project.words.unplaced(ids))
        writer = _Writer(project, summary, monitor.stage(tr("Exporting")))
        processes = min(process_pool.cores(), _MAX_PROCESSES, totals.words // _WORDS_PER_PROCESS)
        pages = (page for id_ in ids for page in project.sentences.pages(id_))
        language = project.settings().language
        with process_pool.local(processes - 1) as pool:
            patched = pool.map(
                partial(patch, project, language), partial(patch_in_worker, path, language), pages
            )
            by_document = groupby(patched, attrgetter("document"))
            for (_, parts), document, target in zip(by_document, documents, targets, strict=True):
                writer.write(document, parts, target, expected[target])
        writer.confirm()
        return summary


def destinations(documents: Sequence[Document], output: Path) -> list[Path]:
    if len(documents) == 1 and not output.is_dir():
        return [output.resolve()]
    if output.is_file():
        raise FileError(output, tr("is a file, but several documents need a folder"))
    return files.mirror([document.path for document in documents], output.resolve())


def _check_targets(
    project: Project, documents: list[Document], targets: list[Path], changed: list[Path]
) -> dict[Path, str | None]:
    """Refuse to overwrite work. Returns the digest of what lies at each target now."""
    owners = {document.path.resolve(): document for document in project.documents.all()}
    exports = project.exports.all()
    names = {export.path.name for export in exports}
    last_written: defaultdict[Path, set[str]] = defaultdict(set)
    for earlier in exports:
        if earlier.status != ExportStatus.SUPERSEDED:
            last_written[earlier.path].add(earlier.digest)
    own_digests = {export.digest for export in exports}
    changed_files = {path.resolve() for path in changed}
    digests = {target: digest_or_none(target) for target in targets}
    for document, target in zip(documents, targets, strict=True):
        owner = owners.get(target.resolve())
        # Folders get renamed, so a file with an export's name may be that export, edited.
        known = last_written.get(target, own_digests if target.name in names else None)
        if target == project.path:
            cause = tr("is the project itself")
        elif owner and owner.id != document.id:
            cause = tr("is the source of another document of this project")
        elif owner and (
            target.resolve() in changed_files or digests[target] not in (None, owner.base_digest)
        ):
            cause = tr(
                "has changed since it was imported. Check the new version, then export again"
            )
        elif (
            not owner and known and digests[target] not in (None, *known) and target.stat().st_size
        ):
            cause = tr(
                "was edited after it was exported. Open it to keep those edits, or pick a new name"
            )
        else:
            continue
        raise FileError(target, tr("{cause}. Nothing was written.", cause=cause))
    return digests


class _Writer:
    """Writes files, recording each as pending before it appears and confirming it afterwards."""

    def __init__(self, project: Project, summary: Summary, report: Callable[[float], None]) -> None:
        self._project = project
        self._summary = summary
        self._report = report
        self._published: Export | None = None
        self._revisions = self._applied_revisions()

    def _applied_revisions(self) -> list[int]:
        return [state.decision_id for state in self._project.revisions.all() if state.applied]

    def write(
        self, document: Document, parts: Iterable[Patched], target: Path, expected: str | None
    ) -> None:
        summary = self._summary
        project = self._project
        digest = hashlib.sha256()
        written = WrittenValues()
        line = 1
        try:
            with files.replacing(target) as stream:
                for part in parts:
                    self._report(summary.counts.total() / max(1, summary.totals.words))
                    stream.write(part.raw)
                    digest.update(part.raw)
                    summary.counts += part.sources
                    for layer, values in part.written.items():
                        written.extend(layer, values, values.values())
                    summary.tree_edits += [
                        TreeEdit(word, f"{target}:{line + offset}", form, fault)
                        for word, offset, form, fault in part.faults
                    ]
                    line += part.raw.count(b"\n")
                path = document.path if target.resolve() == document.path.resolve() else target
                with project.transaction():
                    if (
                        project.documents.digest(document.id) != document.digest
                        or self._applied_revisions() != self._revisions
                        or digest_or_none(target) != expected
                    ):
                        raise FileError(
                            target, tr("it or its source changed during the export; export again")
                        )
                    self.confirm()  # shares this commit
                    export = project.exports.record(document.id, path, digest.hexdigest(), written)
        except BaseException:
            with suppress(FileError):  # the next synchronization confirms it otherwise
                self.confirm()
            raise
        self._published = export

    def confirm(self) -> None:
        if self._published:
            sources.confirm_export(self._project, self._published)
            self._published = None
