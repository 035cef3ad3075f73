"""Recognizing documents whose files were renamed, moved or swapped, by their unchanged bytes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from annotator.corpus import files
from annotator.corpus.alignment import Outline, share_most_sentences
from annotator.corpus.reader import read_file
from annotator.corpus.sentence import Sentence
from annotator.errors import FileError
from annotator.store.project import Project
from annotator.store.records import Document
from annotator.store.repositories.exports import ExportStatus


def find_renames(
    project: Project,
    documents: Sequence[Document],
    digests: Mapping[Path, str | None],
    candidates: Iterable[Path] = (),
) -> dict[int, Path]:
    """Return the new path of each document whose bytes are now in exactly one other file.

    `digests` has each document's file as it is now, or None if it is gone. The folders that hold
    documents are searched, and the `candidates`.
    """
    stale = [d for d in documents if digests[d.path] != d.base_digest]
    if not stale:
        return {}
    exported = {e.path for e in project.exports.all() if e.status != ExportStatus.SUPERSEDED}
    others = {*candidates, *_neighbours(project, documents)} - digests.keys() - exported
    paths: defaultdict[str | None, list[Path]] = defaultdict(list)
    for document in stale:
        paths[digests[document.path]].append(document.path)
    for path in sorted(others):
        paths[digest_or_none(path)].append(path)
    owners: defaultdict[str | None, list[Document]] = defaultdict(list)
    for document in stale:
        owners[document.base_digest].append(document)
    renames = {}
    for document in stale:
        found = paths[document.base_digest]
        rivals = owners[document.base_digest]
        if len(found) > 1 or len(rivals) > 1:
            found = [path for path in found if path.name == document.path.name]
            rivals = [other for other in rivals if other.path.name == document.path.name]
        if len(found) == len(rivals) == 1:
            now = digests[document.path]
            if now is None or now in owners or not _is_edited_version(document.path, found[0]):
                renames[document.id] = found[0]
    return renames


def apply_renames(
    project: Project, documents: Sequence[Document], renames: Mapping[int, Path]
) -> None:
    """Move documents. One whose file was overwritten by another's is given a free name."""
    taken = set(renames.values())
    used = taken | {document.path for document in documents}
    with project.transaction():
        for document in documents:
            path = renames.get(document.id)
            if path is None and document.path in taken:
                names = files.numbered_names(document.path.with_stem(f"{document.path.stem}.old"))
                path = next(name for name in names if name not in used and not name.exists())
            if path:
                project.documents.update(document.id, path=path)
                if document.export_id:
                    project.exports.move(document.export_id, path)


def digest_or_none(path: Path) -> str | None:
    with suppress(OSError):
        if path.is_file():
            return files.digest(path)
    return None


def fingerprints(sentences: Iterable[Sentence]) -> set[int]:
    return {Outline.of(None, sentence.forms).fingerprint for sentence in sentences if sentence.rows}


def _neighbours(project: Project, documents: Collection[Document]) -> list[Path]:
    folders = {project.folder, *(document.path.parent for document in documents)}
    found = []
    for folder in folders:
        with suppress(OSError):
            if folder.resolve().is_relative_to(project.folder):
                found += [p for p in folder.iterdir() if files.is_conllu(p) and p.name[0] != "."]
    return [path for path in found if not path.is_symlink()]


def _is_edited_version(path: Path, original: Path) -> bool:
    """Tell a file that was copied and then edited from one that was renamed and then replaced."""
    try:
        return share_most_sentences(*(fingerprints(read_file(file)) for file in (path, original)))
    except (FileError, OSError):
        return True
