"""Keeping a project up to date with the files in its folder."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import cycle, islice
from pathlib import Path

from annotator.errors import ProjectError
from annotator.store.project import Project
from annotator.store.records import Document
from annotator.store.repositories.exports import Export, ExportStatus
from annotator.workflow import preferences
from annotator.workflow.jobs.failures import EXPECTED_ERRORS, describe
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project.access import connect
from annotator.workflow.project.importing import SMALL_FILE_BYTES, DocumentImporter
from annotator.workflow.project.sync import renames
from annotator.workflow.project.sync.reloading import reload
from resources.text import tr

_MAX_NAMED = 3  # more changed files than this are counted, and not named
_WATCHED_PER_POLL = 200


def synchronize(project: Project, monitor: Monitor, candidates: Iterable[Path] = ()) -> list[Path]:
    """Follow renamed files and reload changed ones. Returns the paths of those that had changed.

    `candidates` are files outside the documents' folders, to which a document may have moved.
    """
    if project.settings().packet:
        return []
    trusted = set(preferences.get("folders", []))
    documents = project.documents.all()
    digests = {document.path: renames.digest_or_none(document.path) for document in documents}
    pending = [export for export in project.exports.all() if export.status == ExportStatus.PENDING]
    if published := [e for e in pending if e.digest == renames.digest_or_none(e.path)]:
        for export in published:
            confirm_export(project, export)
        documents = project.documents.all()
    if moved := renames.find_renames(project, documents, digests, candidates):
        renames.apply_renames(project, documents, moved)
        digests |= {moved[d.id]: d.base_digest for d in documents if d.id in moved}
        documents = project.documents.all()
    changed = [d for d in documents if digests.get(d.path) not in (None, d.base_digest)]
    allowed = []
    for document in changed:
        real = document.path.resolve()
        if real.is_relative_to(project.folder) or str(real.parent) in trusted:
            allowed.append(document)
        else:
            monitor.notice(
                tr(
                    "{path} differs from the project's copy, and lies outside its folder, so it "
                    "was not reloaded.",
                    path=document.path,
                )
            )
    if allowed:
        reload_documents(project, allowed, monitor)
    return [document.path for document in changed]


def reload_changed(path: Path, monitor: Monitor) -> list[Path]:
    """Run `synchronize` as a job."""
    with connect(path) as project:
        return synchronize(project, monitor)


def confirm_export(project: Project, export: Export) -> None:
    """Record that an export's file has appeared. Over a source, it is the new base."""
    with project.transaction():
        if (
            project.exports.confirm(export)
            and export.path == project.documents.get(export.document_id).path
        ):
            project.documents.update(export.document_id, export_id=export.id)
            project.revisions.note_written(export.document_id)


def trust(folders: Iterable[Path]) -> None:
    """Let projects follow links into these folders. A stranger's project reads only its own."""
    known = set(preferences.get("folders", []))
    if new := set(map(str, folders)) - known:
        preferences.put_if_possible("folders", sorted(known | new))


class SourceWatcher:
    """Notices files whose size or time has changed, looking at a few hundred on each call."""

    def __init__(self, paths: Sequence[Path], since_ns: int) -> None:
        """Watch the paths. One modified after `since_ns` counts as changed when first seen."""
        self._since_ns = since_ns
        self._stamps: dict[Path, tuple[int, int] | None] = {}
        self.watch(paths)

    def watch(self, paths: Sequence[Path]) -> None:
        self._count = len(paths)
        self._paths = cycle(paths)

    def has_changed(self, first: Path | None = None) -> bool:
        paths = {*islice(self._paths, min(self._count, _WATCHED_PER_POLL)), *filter(None, [first])}
        changed = False
        for path in paths:
            try:
                status = path.stat()
                stamp = status.st_mtime_ns, status.st_size
                is_recent = max(status.st_mtime_ns, status.st_ctime_ns) >= self._since_ns
            except OSError:
                stamp = None
                is_recent = False
            changed |= stamp != self._stamps[path] if path in self._stamps else is_recent
            self._stamps[path] = stamp
        return changed


def reload_documents(project: Project, documents: list[Document], monitor: Monitor) -> None:
    """Reload the documents, and tell the user. One that cannot be read keeps its version."""
    own_digests: defaultdict[int, set[str]] = defaultdict(set)
    for export in project.exports.all():
        own_digests[export.document_id].add(export.digest)
    importer = DocumentImporter(project)
    parts = monitor.parts(tr("Reloading"), len(documents))
    reloaded = []
    with project.database.batching() as next_task:
        for document, report in zip(documents, parts, strict=False):
            try:
                next_task(len(documents) > 1 and document.path.stat().st_size < SMALL_FILE_BYTES)
                reload(project, document, importer, own_digests[document.id], report)
                reloaded.append(document)
            except ProjectError:
                raise
            except EXPECTED_ERRORS as error:
                monitor.notice(
                    tr("{cause}. The project keeps its earlier version.", cause=describe(error))
                )
    _report_reloaded(project, reloaded, monitor)


def _report_reloaded(project: Project, documents: list[Document], monitor: Monitor) -> None:
    if not documents:
        return
    ids = [document.id for document in documents]
    names = ", ".join(project.name_of(document.path) for document in documents[:_MAX_NAMED])
    if len(ids) > _MAX_NAMED:
        names = tr("%n file(s)", None, len(ids))
    parts = [tr("Changed on disk, and reloaded: {names}.", names=names)]
    if unplaced := project.words.unplaced(ids):
        parts.append(
            tr(
                "{words} could not be placed: see Unplaced.",
                words=tr("%n reviewed word(s)", None, len(unplaced)),
            )
        )
    monitor.notice(" ".join(parts))
    if overridden := project.documents.totals(ids).overridden:
        monitor.notice(
            tr(
                "Outside edits contradict the decisions on {words}, now flagged.",
                words=tr("%n word(s)", None, overridden),
            )
        )
