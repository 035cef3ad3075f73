"""Opening files, folders or a project: the project is found or made, and brought up to date."""

import shutil
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import resources
from annotator.corpus import files
from annotator.errors import FileError, ProjectError, VereditoError
from annotator.store.project import Project
from annotator.store.repositories.exports import ExportStatus
from annotator.workflow import preferences
from annotator.workflow.jobs.failures import EXPECTED_ERRORS, describe
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.packs import open_pack, use_pack
from annotator.workflow.project import access, backups, locks, text_documents
from annotator.workflow.project.importing import SMALL_FILE_BYTES, DocumentImporter
from annotator.workflow.project.locate import Group, group_by_project
from annotator.workflow.project.merge import merging, offers
from annotator.workflow.project.merge.offers import Offer
from annotator.workflow.project.sync import sources
from annotator.workflow.tagging import raw_text
from annotator.workflow.tagging.raw_text import SplitOptions
from resources.text import tr

_MAX_LISTED = 20


@dataclass
class Opened:
    project: Path
    documents: list[int] = field(default_factory=list)
    failures: dict[Path, str] = field(default_factory=dict)
    others: list[Path] = field(default_factory=list)  # named too, but of other projects
    offers: list[Offer] = field(default_factory=list)
    backup: backups.Backup | None = None  # of an earlier project here, which could be restored
    started_ns: int = 0  # files modified since then may not have been read


@dataclass(frozen=True)
class OpenOptions:
    splitting: SplitOptions | None = None  # for new texts; by default, automatic
    split_again: bool = False  # it applies to the texts that were split before, too
    pack: Path | None = None  # for the project to use from now on


def open_paths(
    paths: Sequence[Path],
    monitor: Monitor,
    held: Path | None = None,
    options: OpenOptions | None = None,
) -> Opened:
    """Open the project of the first path. A file that cannot be read does not stop the others.

    `held` is the project that the caller's window has locked.
    """
    started_ns = time.time_ns()
    monitor.progress(tr("Opening"), 0)
    paths = [path.resolve() for path in paths]
    if projects := [path for path in paths if access.is_project_file(path)]:
        if len(paths) > 1:
            raise FileError(projects[0], tr("is a project, which is opened by itself"))
        opened = _open_project(projects[0], monitor, held)
    else:
        first, *others = group_by_project(paths)
        opened = _open_group(first, options or OpenOptions(), monitor, held)
        opened.others = [path for group in others for path in group.paths]
    opened.started_ns = started_ns
    return opened


def sample() -> Path:
    """Return the user's own copy of the sample, which can be reviewed like any file."""
    copy = preferences.home() / "sample" / resources.SAMPLE.name
    if not copy.exists():
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(resources.SAMPLE, copy)
    return copy


def _open_project(path: Path, monitor: Monitor, held: Path | None) -> Opened:
    with access.connect(access.writable(path)) as project, locks.exclusive(project.path, held):
        if project.settings().packet:  # it has no files, and is no file's project
            return Opened(project.path, [document.id for document in project.documents.all()])
        if path.suffix == access.PACKET_SUFFIX:
            raise FileError(path, tr("is a project, not a packet"))
        _merge_other_place(project, monitor)
        sources.synchronize(project, monitor)
        offers.look_for_earlier_work(project, [], monitor)
        documents = project.documents.all()
        gone = [document.path for document in documents if not document.path.exists()]
        for file in gone[:_MAX_LISTED]:
            monitor.notice(tr("{path} is gone. The project holds a whole copy of it.", path=file))
        return _finish(
            project, Opened(project.path, [document.id for document in documents]), monitor
        )


def _open_group(group: Group, options: OpenOptions, monitor: Monitor, held: Path | None) -> Opened:
    path = access.writable(access.in_folder(group.folder))
    is_new = not path.exists()
    if not is_new:
        access.connect(path, create=True).close()  # a migration takes the lock itself
    opened = Opened(path)
    with locks.exclusive(path, held):
        with access.connect(path, create=True) as project:
            _add_files(project, group, options, opened, monitor)
            if opened.documents:
                return _finish(project, opened, monitor)
        if is_new and not group.inner:
            path.unlink()
    raise VereditoError("\n".join(list(opened.failures.values())[:_MAX_LISTED]))


def _add_files(
    project: Project, group: Group, options: OpenOptions, opened: Opened, monitor: Monitor
) -> None:
    access.refuse_packet(project)
    project.documents.discard_unfinished()
    linked = [file.resolve() for file in group.files if file.is_symlink()]
    sources.trust(file.parent for file in linked if not file.is_relative_to(project.folder))
    sources.synchronize(project, monitor, group.files)
    _merge_other_place(project, monitor)
    for inner in group.inner:
        merging.merge_inner_project(project, inner, monitor, group.files)
    if options.pack or project.settings().pack is None:
        use_pack(project, open_pack(options.pack, monitor), by_name=bool(options.pack))
    adder = _FileAdder(project, group.files, options, monitor)
    parts = monitor.parts(tr("Opening"), len(group.files))
    ids: dict[int, None] = {}
    with project.database.batching() as next_task:
        for file, report in zip(group.files, parts, strict=False):
            try:
                if (document := adder.known(file)) is None:
                    is_small = not files.is_text(file) and file.stat().st_size < SMALL_FILE_BYTES
                    next_task(is_small)
                    document = adder.add(file, report)
                ids[document] = None
            except ProjectError:
                raise
            except EXPECTED_ERRORS as error:
                opened.failures[file] = describe(error)
                project.documents.discard_unfinished()
    opened.documents = list(ids)
    offers.look_for_earlier_work(project, project.documents.by_id(adder.imported), monitor)


def _merge_other_place(project: Project, monitor: Monitor) -> None:
    """Merge work done while the folder was read-only, or done in it by those who can write."""
    spare = access.in_user_data(project.folder)
    own = access.in_folder(project.folder)
    if project.path == own and spare.is_file():
        merging.merge_inner_project(project, spare, monitor)
    elif project.path == spare and own.is_file() and own.stat().st_mtime > spare.stat().st_mtime:
        merging.merge_inner_project(project, own, monitor)


def _finish(project: Project, opened: Opened, monitor: Monitor) -> Opened:
    offers.remember_project(project.path)
    opened.offers = offers.pending(project)
    opened.backup = next(iter(backups.of_other_projects(project)), None)
    for copy in sorted(project.folder.glob(f"review?*{access.PROJECT_SUFFIX}")):
        if copy != project.path:
            monitor.notice(
                tr(
                    "{name} may be a conflicted copy of this project. Merge it to keep its "
                    "decisions, and then delete it.",
                    name=copy.name,
                )
            )
    return opened


class _FileAdder:
    """Finds or makes the document of each file, in a project that is up to date."""

    def __init__(
        self, project: Project, opened: Sequence[Path], options: OpenOptions, monitor: Monitor
    ) -> None:
        self._project = project
        self._monitor = monitor
        self._importer = DocumentImporter(project)
        documents = project.documents.all()
        self._documents = {document.path: document.id for document in documents}
        self._texts = text_documents.TextDocuments(
            project, documents, opened, options.splitting, options.split_again, monitor
        )
        live = set(self._documents.values())
        exports = [e for e in project.exports.all() if e.status == ExportStatus.CURRENT]
        exports = [e for e in exports if e.document_id in live and e.path not in self._documents]
        self._exports = {export.path: export for export in exports}
        self._gone_exports = {e.digest: e for e in exports if not e.path.exists()}
        self.imported: list[int] = []

    def known(self, file: Path) -> int | None:
        linked = self._documents.get(file.resolve()) if file.is_symlink() else None
        return self._documents.get(file) or linked

    def add(self, file: Path, report: Callable[[float], None]) -> int:
        """Import a file, unless it is an unchanged export: that stands for its document."""
        if raw_text.is_raw(file):
            return self._texts.open(file, lambda path: self.known(path) or self.add(path, report))
        project = self._project
        export = self._exports.get(file)
        if export or self._gone_exports:
            digest = files.digest(file)
            if export and export.digest == digest:
                return export.document_id
            if renamed := self._gone_exports.pop(digest, None):
                with project.transaction():
                    if export:
                        project.exports.supersede(export.id)
                    project.exports.move(renamed.id, file)
                return renamed.document_id
        if export is None:
            document = self._importer.add(file, report)
            self.imported.append(document)
        else:
            with project.transaction():
                document = self._importer.add(file, report)
                count = merging.carry_over(project, document, project, file, export)
                project.exports.supersede(export.id)
            self._monitor.notice(
                tr(
                    "{path} was edited after it was exported, and is now a document of its own, "
                    "with {decisions} carried over.",
                    path=project.name_of(file),
                    decisions=tr("%n decision(s)", None, count),
                )
            )
        self._documents[file] = document
        return document
