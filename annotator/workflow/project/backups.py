"""Rotating copies of a project, kept with the user's data."""

import hashlib
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from annotator.corpus import files
from annotator.errors import BusyProject, DamagedProject, FileError
from annotator.store.project import Project
from annotator.workflow import preferences
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project import access, locks
from resources import atomic
from resources.text import tr

_LATEST_KEPT = 2
_DAYS_KEPT = 3  # the last copy of each of this many earlier days
_BYTES_A_SECOND = 500_000  # on average, so a large project is copied less often
_SMALL_BYTES = 50_000_000  # up to which every command's work is copied at once
_STAMP = "%Y-%m-%d %H.%M.%S.%f"
_SUFFIX = ".veredito-backup"


class Backup(NamedTuple):
    made: datetime
    decisions: int
    mark: str
    uid: str  # of its project; empty for one made by version 1
    project: Path
    path: Path

    def __str__(self) -> str:
        return f"{self.made:%Y-%m-%d %H:%M}, " + tr("%n decision(s)", None, self.decisions)


def folder_of(project: Path) -> Path:
    return preferences.place_for("backups", project.resolve())


def listed(project: Path, uid: str | None = None) -> list[Backup]:
    """Return the backups of one project, or of all that have had this path, the latest first."""
    found = []
    for path in folder_of(project).glob(f"*{_SUFFIX}"):
        with suppress(ValueError):  # a file that the user has renamed is theirs
            stamp, decisions, mark, *owner = path.stem.split("_")
            made = datetime.strptime(stamp, _STAMP)
            found.append(Backup(made, int(decisions), mark, "".join(owner), project, path))
    return sorted((backup for backup in found if uid in (None, backup.uid)), reverse=True)


def of_other_projects(project: Project) -> list[Backup]:
    """Return the latest backup of each deleted project that lay in this folder or one above."""
    settings = project.settings()
    above = (access.in_folder(folder) for folder in project.folder.parents)
    latest: dict[str, Backup] = {}
    for path in (project.path, *(path for path in above if not path.exists())):
        for backup in listed(path):
            if backup.uid not in (*settings.lineage, *settings.dismissed_backups):
                latest.setdefault(backup.uid, backup)
    return list(latest.values())


def dismiss(path: Path, backup: Backup) -> None:
    """Stop offering to a project the backups of that backup's project."""
    with access.connect(path) as project:
        project.update_settings(
            dismissed_backups=[*project.settings().dismissed_backups, backup.uid]
        )


def is_due(project: Project) -> bool:
    """Tell whether it holds people's work that its latest backup lacks. Votes can be cast again."""
    if not (project.log.count() or project.packets.all() or project.conventions.all()):
        return False
    latest = listed(project.path, project.settings().uid)[:1]
    return [backup.mark for backup in latest] != [_mark(project)]


def interval(path: Path) -> float:
    """Return the least number of seconds between two backups during work."""
    size = path.stat().st_size
    return size / _BYTES_A_SECOND if size > _SMALL_BYTES else 0


def back_up(path: Path, monitor: Monitor) -> None:
    """Make a backup if one is due. It is checked, so damage never pushes a sound one out."""
    with access.connect(path) as project, suppress(BusyProject):  # it then stays due
        if is_due(project):
            folder_of(path).mkdir(parents=True, exist_ok=True)
            with locks.exclusive(folder_of(path)):  # a window that has quit may still be at it
                _add_copy(project, folder_of(path), monitor.stage(tr("Backing up")))
                _rotate(listed(path, project.settings().uid))


def back_up_after_command(path: Path, monitor: Monitor) -> None:
    """Make a backup, unless the project is large and has a recent one."""
    with access.connect(path) as project:
        latest = listed(path, project.settings().uid)[:1]
    if not latest or time.time() - latest[0].made.timestamp() >= interval(path):
        back_up(path, monitor)


def check(project: Project) -> None:
    """Raise if a page or a document's bytes are damaged."""
    project.database.check()
    project.sentences.check(project.documents.all())


def _add_copy(project: Project, folder: Path, report: Callable[[float], None]) -> None:
    if shutil.disk_usage(folder).free < 3 * project.path.stat().st_size:
        raise FileError(folder, tr("the disk has too little room for a backup of the project"))
    unnamed = folder / ".new"  # its name depends on what it holds
    try:
        with atomic.staging(unnamed) as partial:
            project.database.back_up(partial, report)
            with Project(partial) as copy:
                check(copy)
                name = f"{copy.log.count_decisions()}_{_mark(copy)}_{copy.settings().uid}"
    except DamagedProject:
        raise project.database.damaged() from None
    unnamed.rename(folder / f"{datetime.now():{_STAMP}}_{files.safe_name(name)}{_SUFFIX}")


def _mark(project: Project) -> str:
    state = (
        project.log.count(),
        list(project.packets.all()),
        project.conventions.all(),
        [(project.name_of(d.path), d.base_digest) for d in project.documents.all()],
        [export.uid for export in project.exports.all()],
    )
    return hashlib.sha256(ascii(state).encode()).hexdigest()[:12]


def _rotate(backups: list[Backup]) -> None:
    days = {backup.made.date() for backup in backups[:_LATEST_KEPT]}
    max_days = len(days) + _DAYS_KEPT
    for backup in backups[_LATEST_KEPT:]:
        if backup.made.date() in days or len(days) == max_days:
            backup.path.unlink()
        else:
            days.add(backup.made.date())
