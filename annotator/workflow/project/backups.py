"""Rotating copies of a project, kept with the user's data, and putting one back."""

import hashlib
import shutil
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from annotator.errors import BusyProject, DamagedProject, FileError
from annotator.store import merging
from annotator.store.project import Project
from annotator.workflow import preferences
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project import locks
from resources.text import counted, tr

_LATEST_KEPT, _DAYS_KEPT = 2, 3  # the latest copies, and the last of each of some days before
_STAMP = "%Y-%m-%d %H.%M.%S.%f"
_SUFFIX = ".veredito-backup"


class Backup(NamedTuple):
    made: datetime
    decisions: int
    mark: str
    path: Path

    def __str__(self) -> str:
        return f"{self.made:%Y-%m-%d %H:%M}, " + counted(self.decisions, tr("decision|decisions"))


def folder_of(project: Path) -> Path:
    return preferences.place_for("backups", project.resolve())


def listed(project: Path) -> list[Backup]:
    """The latest first."""
    found = []
    for path in folder_of(project).glob(f"*{_SUFFIX}"):
        with suppress(ValueError):  # a file that the user has renamed is theirs
            stamp, decisions, mark = path.stem.split("_")
            found.append(Backup(datetime.strptime(stamp, _STAMP), int(decisions), mark, path))
    return sorted(found, reverse=True)


def is_due(project: Project) -> bool:
    """It holds work of people's that its latest backup lacks. Votes can be cast again."""
    if not (project.log.count() or project.packets_out()):
        return False
    return [backup.mark for backup in listed(project.path)[:1]] != [_mark(project)]


def back_up(path: Path, monitor: Monitor) -> None:
    """The copy is checked, so damage is found early and never pushes a sound backup out."""
    report = monitor.stage(tr("Backing up"))
    with Project(path) as project, suppress(BusyProject):  # it then stays due
        if is_due(project):
            folder_of(path).mkdir(parents=True, exist_ok=True)
            with locks.exclusive(folder_of(path)):  # a window that has quit may still be at it
                _add_copy(project, folder_of(path), report)
                _rotate(listed(path))


def restore(path: Path, monitor: Monitor) -> str:
    """Put the latest sound backup in the project's place, and say what came back."""
    monitor.progress(tr("Restoring"), 0)
    path = path.resolve()
    partial = path.with_name(f".{path.name}.partial")
    with locks.exclusive(path):
        try:
            backup = _first_sound(path, partial)
            told = [tr("The backup of {backup} is restored.", backup=backup)]
            if later := _salvage(path, partial):
                told.append(
                    tr(
                        "Read back from the replaced file: {decisions} more.",
                        decisions=counted(later, tr("decision|decisions")),
                    )
                )
            if path.exists():
                kept = path.with_name(f"{path.name}.replaced-{datetime.now():%Y%m%d-%H%M%S}")
                shutil.copyfile(path, kept)
                told.append(tr("The file that it replaces is kept as {kept}.", kept=kept.name))
                if _journal(path).exists():
                    _journal(path).rename(_journal(kept))
            partial.replace(path)
        finally:
            _discard(partial)
    return " ".join(told)


def _add_copy(project: Project, folder: Path, report: Callable[[float], None]) -> None:
    partial = folder / ".partial"
    _discard(partial)
    if shutil.disk_usage(folder).free < 3 * project.path.stat().st_size:
        raise FileError(folder, tr("the disk has too little room for a backup of the project"))
    try:
        project.database.back_up(partial, report)
        partial.rename(folder / f"{datetime.now():{_STAMP}}_{_checked(partial)}{_SUFFIX}")
    except DamagedProject:
        raise project.database.damaged() from None
    finally:
        _discard(partial)


def _mark(project: Project) -> str:
    state = (
        project.log.count(),
        project.packets_out(),
        [document.digest for document in project.documents.all()],
        [export.digest for export in project.exports.all()],
    )
    return hashlib.sha256(repr(state).encode()).hexdigest()[:12]


def _checked(copy: Path) -> str:
    """The count of its decisions and its mark, as a backup's name has them."""
    with Project(copy) as project:
        project.database.check()
        project.documents.check(project.documents.all())
        return f"{project.log.count()}_{_mark(project)}"


def _rotate(backups: list[Backup]) -> None:
    days = {backup.made.date() for backup in backups[:_LATEST_KEPT]}
    most = len(days) + _DAYS_KEPT
    for backup in backups[_LATEST_KEPT:]:
        if backup.made.date() in days or len(days) == most:
            backup.path.unlink()
        else:
            days.add(backup.made.date())


def _first_sound(path: Path, copy: Path) -> Backup:
    for backup in listed(path):
        _discard(copy)
        shutil.copyfile(backup.path, copy)
        with suppress(DamagedProject):
            _checked(copy)
            return backup
    raise FileError(path, tr("there is no sound backup of this project on this machine"))


def _salvage(path: Path, copy: Path) -> int:
    with Project(copy) as restored, suppress(FileError), Project(path) as replaced:
        return merging.salvage(restored.database, replaced.database)
    return 0


def _journal(database: Path) -> Path:
    return database.with_name(f"{database.name}-journal")


def _discard(database: Path) -> None:
    for path in (database, _journal(database)):
        path.unlink(missing_ok=True)
