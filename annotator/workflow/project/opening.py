"""Opening files, folders or a project: the project is found or made, and brought up to date."""

import os
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import resources
from annotator.corpus import files
from annotator.corpus.reader import read_file
from annotator.errors import DamagedProject, FileError, VereditoError
from annotator.store.project import Project
from annotator.store.transfer import copy_document
from annotator.workflow import preferences
from annotator.workflow.jobs.failures import EXPECTED_ERRORS, describe
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.packs import open_pack, use_pack
from annotator.workflow.project import locate, locks, raw_text
from annotator.workflow.project.importing import Importer
from annotator.workflow.project.locate import Catalogue, Match, Relation
from annotator.workflow.project.reloading import revise
from annotator.workflow.project.sources import catch_up, trust
from resources.text import tr


@dataclass
class Opened:
    project: Path
    documents: list[int] = field(default_factory=list)
    failures: dict[Path, str] = field(default_factory=dict)


def open_paths(paths: Sequence[Path], monitor: Monitor, held: Path | None = None) -> Opened:
    """A file that cannot be read is listed among the failures, and does not stop the others.

    `held` is the project that the caller's window has open.
    """
    paths = [path.resolve() for path in paths]
    if projects := [path for path in paths if _is_project(path)]:
        if len(paths) > 1:
            raise FileError(projects[0], tr("is a project, which is opened by itself"))
        return _open_project(projects[0], monitor, held)
    opened = _open_files(paths, monitor, held)
    locate.remember(opened.project)
    return opened


def sample() -> Path:
    """The user's own copy of the sample, which can be reviewed and exported like any file."""
    copy = preferences.home() / "sample" / resources.SAMPLE.name
    if not copy.exists():
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(resources.SAMPLE, copy)
    return copy


def _is_project(path: Path) -> bool:
    return path.suffix in (locate.PROJECT_SUFFIX, locate.PACKET_SUFFIX) or files.is_database(path)


def _open_project(path: Path, monitor: Monitor, held: Path | None) -> Opened:
    monitor.progress(tr("Opening"), 0)
    with Project(path) as project, locks.exclusive(path, held):
        documents = project.documents.all()
        if project.settings.get("packet"):  # it has no files, and is no file's project
            return Opened(path, [document.id for document in documents])
        if path.suffix == locate.PACKET_SUFFIX:
            raise FileError(path, tr("is a project, not a packet"))
        locate.remember(path)
        for document in documents:
            if document.moved_to and document.moved_to.is_file():
                monitor.notice(
                    tr(
                        "The work on {path} went on in {moved_to}.",
                        path=document.path,
                        moved_to=document.moved_to,
                    )
                )
            elif not document.path.exists():
                monitor.notice(
                    tr("{path} is gone. The project holds a whole copy of it.", path=document.path)
                )
        catch_up(project, documents, monitor)
    return Opened(path, [document.id for document in documents])


def _open_files(paths: list[Path], monitor: Monitor, held: Path | None) -> Opened:
    found, failures = _conllu_files(paths, monitor)
    report = monitor.stage(tr("Opening"))
    catalogue = Catalogue(found)
    digests, matches = {}, {}
    for file in found:
        report(0)
        try:
            digest = files.digest(file)
            matches[file], digests[file] = catalogue.match(file, digest), digest
        except EXPECTED_ERRORS as error:
            failures[file] = describe(error)
    folder = paths[0] if paths[0].is_dir() else paths[0].parent
    known = catalogue.best_project([match for match in matches.values() if match])
    path = _writable_project(known or catalogue.project_of_folder(folder), folder)
    is_new = not path.exists()
    with locks.exclusive(path, held), Project(path, create=True) as project:
        project.documents.discard_unfinished()
        if project.settings.get("pack") is None:
            use_pack(project, open_pack(None, monitor), by_name=False)
        taker, documents = _Taker(project, known, catalogue, monitor, held), []
        for done, (file, match) in enumerate(matches.items()):

            def part(share: float, done: int = done) -> None:
                report((done + share) / len(matches))

            part(0)
            try:
                documents.append(taker.take(file, digests[file], match, part))
            except EXPECTED_ERRORS as error:
                if isinstance(error, DamagedProject):
                    raise
                failures[file] = describe(error)
                project.documents.discard_unfinished()
    if not documents:
        if is_new:
            project.path.unlink()
        raise VereditoError("\n".join(list(failures.values())[:20]))
    trust(file.parent for file in matches if not file.is_relative_to(path.parent))
    return Opened(project.path, list(dict.fromkeys(documents)), failures)


def _conllu_files(paths: list[Path], monitor: Monitor) -> tuple[list[Path], dict[Path, str]]:
    """The files to open, with plain text made into CoNLL-U, and those that failed."""
    found, failures = [], {}
    for file in map(Path.resolve, files.find(paths)):
        try:
            if raw_text.is_raw(file):
                folder = file.parent
                if not _is_writable(locate.beside(folder)):
                    folder = locate.elsewhere(folder).with_suffix("")
                file = raw_text.companion(file, folder, open_pack(None, monitor), monitor)
            found.append(file)
        except EXPECTED_ERRORS as error:
            failures[file] = describe(error)
    return list(dict.fromkeys(found)), failures


def _writable_project(known: Path | None, folder: Path) -> Path:
    spare = locate.elsewhere(known.parent if known else folder)
    path = known or (spare if spare.exists() else locate.beside(folder))
    if not _is_writable(path):
        spare.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and not spare.exists():
            _carry_over(path, spare)
        path = spare
    return path


def _is_writable(project: Path) -> bool:
    """SQLite needs the folder too, for its journal. Only trying tells, on Windows and on shares."""
    probe = project.with_name(f".{os.getpid()}.probe")
    try:
        probe.touch()
        probe.unlink()
    except OSError:
        return False
    return not project.exists() or os.access(project, os.W_OK)


def _carry_over(read_only: Path, spare: Path) -> None:
    partial = spare.with_suffix(".partial")
    with Project(read_only) as original:
        original.database.back_up(partial)
        documents = original.documents.all()
    with Project(partial) as copy:
        for document in documents:
            copy.documents.relocate(document.id, document.path)
    partial.replace(spare)


class _Taker:
    """Brings files into one project, with any work that was done on them before."""

    def __init__(
        self,
        project: Project,
        known: Path | None,
        catalogue: Catalogue,
        monitor: Monitor,
        held: Path | None,
    ) -> None:
        self._project, self._catalogue, self._monitor = project, catalogue, monitor
        self._here = {project.path, known}  # two, if a read-only project was just carried over
        self._held = held
        self._importer = Importer(project)
        self._brought: dict[tuple[Path, int], int] = {}

    def take(
        self, file: Path, digest: str, match: Match | None, report: Callable[[float], None]
    ) -> int:
        if match is None:
            return self._importer.add(file, report)
        project, document = self._project, self._bring(match)
        if match.relation == Relation.MOVED:
            project.documents.relocate(document, file)
        elif match.relation == Relation.EDITED_EXPORT:
            for _ in read_file(file):  # refuse a broken file before anything is copied
                pass
            document = copy_document(project.database, document, project.database, file)
        if not self._catalogue.is_version(match, digest):
            self._monitor.notice(revise(project, document, file))
        return document

    def _bring(self, match: Match) -> int:
        if match.project in self._here:
            return match.document.id
        origin, old = (match.project, match.document.id), match.document
        if origin not in self._brought:
            with locks.exclusive(match.project, self._held), Project(match.project) as other:
                target = self._project.database
                self._brought[origin] = copy_document(other.database, old.id, target, old.path)
                if _is_writable(other.path):
                    other.documents.mark_moved(old.id, self._project.path)
            self._monitor.notice(
                tr(
                    "The work on {path} was brought in from {project}.",
                    path=old.path,
                    project=match.project,
                )
            )
        return self._brought[origin]
