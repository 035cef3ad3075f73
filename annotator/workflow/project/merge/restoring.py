"""Restoring a project's work from its backups. Nothing that can still be read is lost."""

import shutil
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from annotator.corpus import files
from annotator.errors import DamagedProject, FileError
from annotator.store import migrations
from annotator.store.project import Project
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project import access, backups, locks, versions
from annotator.workflow.project.backups import Backup
from annotator.workflow.project.merge import merging
from annotator.workflow.project.sync import sources
from resources import atomic
from resources.text import tr


def restore(path: Path, monitor: Monitor) -> str:
    """Restore a project, and say what came back.

    A damaged or missing project is replaced by its latest sound backup. A sound one stays, and the
    backups of it and of earlier projects at its path are merged into it.
    """
    monitor.progress(tr("Restoring"), 0)
    path = path.resolve()
    was_missing = not path.exists()
    is_sound = not was_missing and _is_sound(path)
    with locks.exclusive(path):
        messages = [] if is_sound else _replace(path, monitor)
        with access.connect(path) as project:
            sources.synchronize(project, monitor)
            if is_sound or was_missing:
                uids = [b.uid for b in backups.of_other_projects(project) if b.project == path]
                if is_sound and not uids:
                    uids = [project.settings().uid]
                messages += [_merge_backup(project, uid, monitor) for uid in uids]
            if was_missing:  # work may have gone on in a subfolder
                for inner in _inner_projects(project):
                    merging.merge_inner_project(project, inner, monitor)
    return " ".join(messages)


def _inner_projects(project: Project) -> list[Path]:
    """Return the projects that lie between a project and its documents."""
    folders = {folder for document in project.documents.all() for folder in document.path.parents}
    inner = (
        access.in_folder(folder) for folder in sorted(folders) if project.folder in folder.parents
    )
    return [path for path in inner if path.is_file()]


def _is_sound(path: Path) -> bool:
    with suppress(DamagedProject), access.connect(path) as project:
        backups.check(project)
        return True
    return False


def _first_sound(project: Path, candidates: Iterable[Backup]) -> Backup:
    for backup in candidates:
        with suppress(DamagedProject), access.reading(backup.path, project.parent) as copy:
            backups.check(copy)
            return backup
    raise FileError(project, tr("there is no usable backup of this project on this machine"))


def _merge_backup(project: Project, uid: str, monitor: Monitor) -> str:
    backup = _first_sound(project.path, backups.listed(project.path, uid))
    with access.reading(backup.path, project.folder) as source:
        count = merging.merge_project(project, source, monitor)
    if not uid:  # its project has no uid by which to know that it has been merged
        backups.dismiss(project.path, backup)
    sources.synchronize(project, monitor)
    return tr(
        "The backup of {backup} is restored: {decisions} that the project lacked.",
        backup=backup,
        decisions=tr("%n decision(s)", None, count),
    )


def _replace(path: Path, monitor: Monitor) -> list[str]:
    backup = _first_sound(path, backups.listed(path))
    folder = access.folder_of(path)
    messages = [tr("The backup of {backup} is restored.", backup=backup)]
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic.staging(path) as partial:
        shutil.copyfile(backup.path, partial)
        migrations.upgrade(partial, folder, keep_original=False)
        with Project(partial, folder) as restored:
            versions.verify_migrated_exports(restored)
            if later := _salvage(restored, path, monitor):
                messages.append(
                    tr(
                        "Recovered from the replaced file: {decisions} more.",
                        decisions=tr("%n decision(s)", None, later),
                    )
                )
        if path.exists():
            name = path.with_name(f"{path.name}.replaced-{datetime.now():%Y%m%d-%H%M%S}")
            kept = next(each for each in files.numbered_names(name) if not each.exists())
            shutil.copyfile(path, kept)
            messages.append(tr("The file that it replaces is kept as {kept}.", kept=kept.name))
            if atomic.sqlite_journal(path).exists():
                atomic.sqlite_journal(path).rename(atomic.sqlite_journal(kept))
        atomic.sqlite_journal(path).unlink(missing_ok=True)  # of a deleted project
    return messages


def _salvage(restored: Project, path: Path, monitor: Monitor) -> int:
    """Merge the damaged project, or failing that its log alone."""
    with suppress(FileError), access.reading(path) as damaged:
        try:
            sources.synchronize(restored, Monitor())
            return merging.merge_project(restored, damaged, monitor)
        except (FileError, LookupError, TypeError, ValueError):  # damaged rows can hold anything
            return merging.salvage_log(restored, damaged)
    return 0
