"""Keeping a project up with the files that its documents came from."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from annotator.corpus import files
from annotator.store.project import Project
from annotator.store.records import Document
from annotator.workflow import preferences
from annotator.workflow.jobs.failures import EXPECTED_ERRORS, describe
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project.reloading import revise
from resources.text import tr


def catch_up(project: Project, documents: Sequence[Document], monitor: Monitor) -> list[Path]:
    """Take in the sources that have changed on disk, and return their paths."""
    ours = {(export.document_id, export.digest) for export in project.exports.all()}
    changed = []
    for document in () if project.settings.get("packet") else documents:
        if document.path.is_file():
            digest = files.digest(document.path)
            if digest != document.digest and (document.id, digest) not in ours:
                changed.append(document.path)
                monitor.notice(_take_in(project, document))
    return changed


def _take_in(project: Project, document: Document) -> str:
    path = document.path
    inside = path.resolve().is_relative_to(project.path.parent)
    if not inside and str(path.parent) not in preferences.get("folders", []):
        return tr(
            "{path} differs from the project's copy, and lies outside its folder. To take its new "
            "version in, open that file.",
            path=path,
        )
    try:
        return revise(project, document.id, path)
    except EXPECTED_ERRORS as error:
        return tr("{cause}. The project keeps its earlier version.", cause=describe(error))


def trust(folders: Iterable[Path]) -> None:
    """A project may be a stranger's, so it draws only on its own folder and those opened here."""
    known = set(preferences.get("folders", []))
    if new := set(map(str, folders)) - known:
        preferences.note("folders", sorted(known | new))
