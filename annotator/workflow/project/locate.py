"""Which project the files that are being opened belong to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from annotator.corpus import files
from annotator.errors import VereditoError
from annotator.store.migrations import known_files
from annotator.workflow.project import access, backups, text_documents
from annotator.workflow.project.sync.renames import digest_or_none


@dataclass
class Group:
    """Files that go into the project of one folder."""

    folder: Path
    paths: list[Path] = field(default_factory=list)  # as they were named
    files: list[Path] = field(default_factory=list)
    inner: list[Path] = field(default_factory=list)  # projects to merge into it


class _ProjectFiles:
    """The folders in which a project has files, and the digests of its files that are gone."""

    def __init__(self, folder: Path) -> None:
        self._known = []
        for path in _projects_of(folder):
            try:
                self._known += known_files(path, folder)
            except VereditoError:
                # It is empty, and has no backup, if Veredito was killed while making it.
                if path.stat().st_size or backups.listed(path):
                    raise  # going on would hide the work that it holds
        self._folders = {file.path.parent for file in self._known}
        self._gone: set[str] | None = None

    def claims(self, file: Path) -> bool:
        """Tell whether it holds the file, under this name or another, or a file beside it."""
        if file.parent in self._folders:
            return True
        if self._gone is None:
            self._gone = {known.digest for known in self._known if not known.path.exists()}
        return bool(self._gone) and digest_or_none(file) in self._gone


def group_by_project(paths: Sequence[Path]) -> list[Group]:
    """Assign files and folders to projects, in the order in which they were named.

    A file belongs to the nearest project above it that holds it or another file of its folder, and
    otherwise to the project of the folder that was opened. A folder's files all go into the
    outermost of their projects.
    """
    project_files = cache(_ProjectFiles)
    opened_folders = [path for path in paths if path.is_dir()]
    groups: dict[Path, Group] = {}
    for path in paths:
        if any(folder in path.parents for folder in opened_folders):
            if path.is_dir():
                continue
            outer = min(
                (f for f in opened_folders if f in path.parents), key=lambda f: len(f.parts)
            )
        else:
            outer = path if path.is_dir() else path.parent
        below = files.walk(path) if path.is_dir() else []
        found = text_documents.files_to_open(below) or files.find([path])
        owners = {
            next((folder for folder in file.parents if project_files(folder).claims(file)), outer)
            for file in found
        }
        folder = min({outer, *owners}, key=lambda owner: len(owner.parts))
        group = groups.setdefault(folder, Group(folder))
        group.paths.append(path)
        group.files += found
        if path.is_dir():
            inside = {file.parent for file in below if file.name == access.PROJECT_NAME}
            for inner in sorted((inside | owners) - {folder}):
                group.inner += [
                    project for project in _projects_of(inner) if project.stat().st_size
                ]
    return list(groups.values())


def _projects_of(folder: Path) -> Iterator[Path]:
    return filter(Path.is_file, (access.in_folder(folder), access.in_user_data(folder)))
