"""Connecting to a project file: where it is kept, upgrading it, and reading it without changes."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from glob import escape
from pathlib import Path

from annotator.corpus import files
from annotator.errors import FileError, OutdatedProject
from annotator.store import migrations
from annotator.store.database import Database
from annotator.store.project import Project
from annotator.workflow import preferences
from annotator.workflow.project import locks, versions
from resources import atomic
from resources.text import tr

PROJECT_SUFFIX = ".veredito"
PACKET_SUFFIX = ".veredito-packet"
PROJECT_NAME = f"review{PROJECT_SUFFIX}"


def project_among(paths: Sequence[Path]) -> Path | None:
    """Return the project that is named alone, by its file or by its folder; or None."""
    if len(paths) != 1:
        return None
    path = in_folder(paths[0]) if paths[0].is_dir() else paths[0]
    return path if is_project_file(path) and path.is_file() else None


def in_folder(folder: Path) -> Path:
    """Return the path of a folder's project."""
    return folder / PROJECT_NAME


def in_user_data(folder: Path) -> Path:
    """Return the path of the project of a folder that cannot be written to."""
    return Path(f"{preferences.place_for('projects', folder)}{PROJECT_SUFFIX}")


def is_project_file(path: Path) -> bool:
    return path.suffix in (PROJECT_SUFFIX, PACKET_SUFFIX) or files.is_database(path)


def folder_of(path: Path) -> Path:
    """Return the folder whose files a project holds: its own, unless it is in the user data."""
    path = path.resolve()
    if path.parent != in_user_data(path).parent:
        return path.parent
    recorded = preferences.get("project-folders", {}).get(path.name)
    if recorded or not path.exists():
        return Path(recorded or path.parent)
    # Version 1 kept no record, but stored such a project's paths whole.
    above = (f for file in migrations.known_files(path, path.parent) for f in file.path.parents)
    return next((folder for folder in above if in_user_data(folder) == path), path.parent)


def connect(path: Path, create: bool = False) -> Project:
    """Open a project or packet, migrating it first if it is of an older version."""
    if not (create or path.exists()) and any(path.parent.glob(f"{escape(path.name)}.merged-*")):
        raise FileError(path, tr("was merged into the project of a folder above it"))
    folder = folder_of(path)
    try:
        project = Project(path, folder, create)
    except OutdatedProject:
        if not is_writable(path):
            raise FileError(
                path, tr("is read-only, and from an earlier version; open a copy of it")
            ) from None
        _record_folder(path, folder)
        with locks.exclusive(path.resolve()):
            migrations.upgrade(path, folder)
        project = Project(path, folder)
    try:
        versions.verify_migrated_exports(project)
    except BaseException:
        project.close()
        raise
    return project


@contextmanager
def reading(path: Path, folder: Path | None = None) -> Iterator[Project]:
    """Open a file that must stay as it is. One of an older version is migrated in a copy.

    `folder` is where its files are, if it is a copy that lies elsewhere.
    """
    folder = folder or folder_of(path)
    try:
        project = Project(path, folder)
    except OutdatedProject:
        pass
    else:
        with project:
            yield project
        return
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch).resolve() / path.name
        try:
            _copy(path, copy)
            migrations.upgrade(copy, folder, keep_original=False)
            with Project(copy, folder) as project:
                versions.verify_migrated_exports(project)
                yield project
        except FileError as error:
            raise (error.about(path) if error.path == copy else error) from None


def writable(path: Path) -> Path:
    """Return the project to work in: `path`, or its copy in the user data if it is read-only."""
    path = path.resolve()
    if path.suffix == PACKET_SUFFIX or not path.parent.is_dir() or is_writable(path):
        return path
    spare = in_user_data(path.parent)
    spare.parent.mkdir(parents=True, exist_ok=True)
    _record_folder(spare, path.parent)
    if path.exists() and not spare.exists():
        with atomic.staging(spare) as partial:
            _copy(path, partial)
    return spare


def is_writable(project: Path) -> bool:
    """Tell whether the file and its folder, where SQLite's journal goes, can be written to."""
    try:
        atomic.probe(project.parent)
    except OSError:
        return False
    return not project.exists() or os.access(project, os.W_OK)


def refuse_packet(project: Project) -> None:
    if project.settings().packet:
        raise FileError(
            project.path, tr("is a packet: send it back to be merged, and do this in the project")
        )


def _record_folder(path: Path, folder: Path) -> None:
    recorded = preferences.get("project-folders", {})
    if folder != path.resolve().parent and path.name not in recorded:
        preferences.put("project-folders", recorded | {path.name: str(folder)})


def _copy(path: Path, copy: Path) -> None:
    with closing(Database(path)) as database:
        database.back_up(copy)
