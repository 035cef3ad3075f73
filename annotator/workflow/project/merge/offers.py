"""Files that look like known documents. Their work is carried over only if the user agrees."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import NamedTuple

from annotator.corpus.alignment import share_most_sentences
from annotator.store.migrations import KnownFile, known_files
from annotator.store.project import Project
from annotator.store.records import Document
from annotator.store.repositories.exports import ExportStatus
from annotator.workflow import preferences
from annotator.workflow.jobs.failures import EXPECTED_ERRORS
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project import access, versions
from annotator.workflow.project.merge import merging
from annotator.workflow.project.sync.renames import fingerprints
from resources.text import tr

_MAX_PROJECTS = 30  # of those opened most recently, which are only read


class Offer(NamedTuple):
    document: int
    file: Path
    earlier: Path  # the document or export that it looks like
    project: Path | None  # that knows `earlier`, if it is another

    def __str__(self) -> str:
        if self.project:
            return tr(
                "{file} looks like {earlier}, whose decisions are in {project}.",
                file=self.file.name,
                earlier=self.earlier,
                project=self.project,
            )
        return tr(
            "{file} looks like a version of {earlier}.",
            file=self.file.name,
            earlier=self.earlier.name,
        )


def remember_project(path: Path) -> None:
    preferences.put_first("projects", str(path))


def look_for_earlier_work(project: Project, new: Sequence[Document], monitor: Monitor) -> None:
    """Note an offer for each new document that resembles a known one.

    Version 1 could keep a file's work in another folder's project. That is the very same file,
    so its work is copied without asking.
    """
    continued_in = list(map(Path, project.settings().continued_in))
    if not (new or continued_in):
        return
    offers = {offer.document: offer for offer in _within_project(project, new)}
    recent = preferences.get("projects", [])[:_MAX_PROJECTS]
    for other in dict.fromkeys([*continued_in, *map(Path, recent)]):
        known = _files_of(other) if other != project.path else []
        by_path = {file.path: file for file in known if not file.is_export}
        for document in project.documents.all() if other in continued_in else new:
            if document.path in by_path:
                _carry_over(
                    project, Offer(document.id, document.path, document.path, other), monitor
                )
        for offer in _in_other_project(other, known, [d for d in new if d.path not in by_path]):
            offers.setdefault(offer.document, offer)
    if continued_in:
        project.update_settings(continued_in=[])
    if offers:
        _save(project, [*pending(project), *offers.values()])


def pending(project: Project) -> list[Offer]:
    """Return the offers that the user has not answered."""
    stored = preferences.get("offers", {}).get(str(project.path), [])
    documents = {document.uid: document for document in project.documents.all()} if stored else {}
    return [
        Offer(documents[uid].id, documents[uid].path, Path(earlier), other and Path(other))
        for uid, earlier, other in stored
        if uid in documents
    ]


def answer(path: Path, documents: Collection[int], accept: bool, monitor: Monitor) -> None:
    """Carry the earlier work over to these documents, or stop offering to."""
    with access.connect(path) as project:
        for offer in pending(project):
            if offer.document in documents:
                try:
                    if accept:
                        _carry_over(project, offer, monitor)
                finally:
                    _save(project, [other for other in pending(project) if other != offer])


def _carry_over(project: Project, offer: Offer, monitor: Monitor) -> None:
    monitor.progress(tr("Merging"), 0)
    with access.reading(offer.project) if offer.project else nullcontext(project) as source:
        count = merging.carry_over(project, offer.document, source, offer.earlier)
    monitor.notice(
        tr(
            "Carried over to {file}: {decisions}.",
            file=project.name_of(offer.file),
            decisions=tr("%n decision(s)", None, count),
        )
    )


def _save(project: Project, offers: Sequence[Offer]) -> None:
    """Store the offers with the user's preferences, since they name other projects."""
    uids = {document.id: document.uid for document in project.documents.all()}
    rows = [(uids[o.document], str(o.earlier), o.project and str(o.project)) for o in offers]
    stored = preferences.get("offers", {}) | {str(project.path): rows}
    preferences.put_if_possible("offers", {path: own for path, own in stored.items() if own})


def _within_project(project: Project, new: Sequence[Document]) -> Iterator[Offer]:
    """Compare new documents with exports, and with sentences whose file has lost them."""
    ids = {document.id for document in new}
    logged = project.words.documents_with_decisions()
    worked = {d.id: d for d in project.documents.all() if d.id in logged or d.totals.voted}
    exports = [e for e in project.exports.all() if e.document_id in worked]
    by_digest = {e.digest: e.path for e in exports if e.digest != worked[e.document_id].digest}
    gone_exports = {
        e.document_id: e.path
        for e in exports
        if e.status == ExportStatus.CURRENT and not e.path.exists()
    }
    texts = {document.path.with_suffix("") for document in new if document.text_path}
    lost: list[tuple[Path, set[int]]] = []
    for document in worked.values():
        if document.id in ids:
            continue
        stem = document.path.with_suffix("")
        is_older_split = any(text.name.startswith(f"{stem.name}-") for text in texts)
        if document.id in gone_exports or not document.path.exists() or is_older_split:
            path = gone_exports.get(document.id, document.path)
            lost.append((path, fingerprints(versions.read_document(project, document.id))))
        elif removed := project.sentences.removed(document.id):
            stored = project.sentences.by_id(removed).values()
            lost.append((document.path, fingerprints(map(versions.parse, stored))))
    holders: dict[int, int] = {print_: n for n, (_, prints) in enumerate(lost) for print_ in prints}
    for document in new:
        earlier = by_digest.get(document.digest)
        if lost and not earlier:
            own = fingerprints(versions.read_document(project, document.id))
            related = [lost[n] for n in {holders[print_] for print_ in own if print_ in holders}]
            best = max(related, key=lambda pair: len(own & pair[1]), default=None)
            earlier = best[0] if best and share_most_sentences(own, best[1]) else None
        if earlier:
            yield Offer(document.id, document.path, earlier, None)


def _in_other_project(
    other: Path, known: list[KnownFile], new: Sequence[Document]
) -> Iterator[Offer]:
    """Find files that are another project's exports, or have left its folder."""
    sources = {file.digest for file in known if not file.is_export}
    exports = [file for file in known if file.is_export and file.digest not in sources]
    gone = [file for file in known if not file.is_export and not file.path.exists()] if new else []
    matches: dict[object, Path] = {file.path.name: file.path for file in gone}
    matches |= {file.path: file.path for file in exports}
    matches |= {file.digest: file.path for file in (*exports, *gone)}
    for document in new:
        keys = (document.path, document.digest, document.path.name)
        if earlier := next((matches[key] for key in keys if key in matches), None):
            yield Offer(document.id, document.path, earlier, other)


def _files_of(project: Path) -> list[KnownFile]:
    with suppress(*EXPECTED_ERRORS):
        return known_files(project, access.folder_of(project))
    return []
