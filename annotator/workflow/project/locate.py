"""Finding the project that already knows a file, wherever the file has been opened from."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from annotator.corpus.reader import read_file
from annotator.corpus.sentence import Sentence
from annotator.errors import VereditoError
from annotator.store.project import Project
from annotator.store.records import Document
from annotator.workflow import preferences
from annotator.workflow.project import backups
from annotator.workflow.project.importing import read_document

PROJECT_SUFFIX = ".veredito"
PACKET_SUFFIX = ".veredito-packet"
_PROJECT_NAME = f"review{PROJECT_SUFFIX}"
_SAMPLE_SENTENCES = 200


class Relation(Enum):
    SAME = auto()  # the document's source or one of its exports, unchanged
    CHANGED = auto()  # its source, edited
    MOVED = auto()  # its source under another path, edited or not
    EDITED_EXPORT = auto()


class Match(NamedTuple):
    project: Path
    document: Document
    relation: Relation


def beside(folder: Path) -> Path:
    return folder / _PROJECT_NAME


def elsewhere(folder: Path) -> Path:
    """The project of a folder that cannot be written to."""
    return Path(f"{preferences.place_for('projects', folder)}{PROJECT_SUFFIX}")


def remember(project: Path) -> None:
    preferences.put_first("projects", str(project))


class Catalogue:
    """The documents of the projects that lie above some files, and of all that were opened."""

    def __init__(self, files: Sequence[Path]) -> None:
        self._sources: dict[Path, tuple[Path, Document]] = {}
        self._export_paths: dict[Path, tuple[Path, Document]] = {}
        self._export_digests: dict[str, tuple[Path, Document]] = {}
        self._leading: set[Path] = set()
        self._versions: set[tuple[Path, int, str]] = set()
        self._samples: dict[tuple[Path, int], set[tuple[str, ...]]] = {}
        folders = dict.fromkeys(folder for file in files for folder in file.parents)
        self._near = [path for f in folders for path in (elsewhere(f), beside(f)) if path.is_file()]
        for path in dict.fromkeys([*self._near, *map(Path, preferences.get("projects", []))]):
            try:
                self._add(path)
            except VereditoError:
                # It is empty, and has no backup, if Veredito was killed while making it.
                if path in self._near and (path.stat().st_size or backups.listed(path)):
                    raise  # going on would hide the work that it holds
        self._orphans = [entry for entry in self._sources.values() if not entry[1].path.exists()]

    def _add(self, path: Path) -> None:
        with Project(path) as project:
            if project.packets_out():
                self._leading.add(path)
            # Work that went on in another project is found there, unless that project is gone.
            documents = {
                document.id: document
                for document in project.documents.all()
                if not (document.moved_to and document.moved_to.is_file())
            }
            exports = [e for e in reversed(project.exports.all()) if e.document_id in documents]
        for document in documents.values():
            self._sources.setdefault(document.path, (path, document))
            self._versions.add((path, document.id, document.digest))
        for export in exports:
            entry = (path, documents[export.document_id])
            self._export_paths.setdefault(export.path, entry)
            self._export_digests.setdefault(export.digest, entry)
            self._versions.add((path, export.document_id, export.digest))

    def best_project(self, matches: Sequence[Match]) -> Path | None:
        """The one that knows the most of the files; but first, one that packets will return to."""
        counts = Counter(match.project for match in matches)
        return max(counts, key=lambda path: (path in self._leading, counts[path]), default=None)

    def project_of_folder(self, folder: Path) -> Path | None:
        """The project that holds other files of this folder."""
        return next(
            (p for source, (p, _) in self._sources.items() if source.parent == folder), None
        )

    def match(self, file: Path, digest: str) -> Match | None:
        for known, changed in (
            (self._sources, Relation.CHANGED),
            (self._export_paths, Relation.EDITED_EXPORT),
        ):
            if file in known:
                project, document = known[file]
                if (project, document.id, digest) in self._versions:
                    return Match(project, document, Relation.SAME)
                if changed == Relation.CHANGED or (
                    digest not in self._export_digests and self._likeness(file, project, document)
                ):
                    return Match(project, document, changed)
        for project, document in self._orphans:
            if document.digest == digest:
                return self._adopt(project, document)
        if digest in self._export_digests:
            project, document = self._export_digests[digest]
            if (project, document) in self._orphans:
                return self._adopt(project, document)
            # An export that changed nothing is just a copy, and copies are documents of their own.
            if digest != document.digest:
                return Match(project, document, Relation.SAME)
        return next(self._moved_and_edited(file), None)

    def is_version(self, match: Match, digest: str) -> bool:
        return (match.project, match.document.id, digest) in self._versions

    def _adopt(self, project: Path, document: Document) -> Match:
        self._orphans.remove((project, document))
        return Match(project, document, Relation.MOVED)

    def _moved_and_edited(self, file: Path) -> Iterator[Match]:
        for project, document in self._orphans:
            plausible = project in self._near or document.path.name == file.name
            if plausible and self._likeness(file, project, document):
                yield self._adopt(project, document)

    def _likeness(self, file: Path, project: Path, document: Document) -> bool:
        """Do the two open with mostly the same sentences?"""
        if (project, document.id) not in self._samples:
            with Project(project) as opened:
                self._samples[project, document.id] = _sample(read_document(opened, document.id))
        if (file, 0) not in self._samples:
            self._samples[file, 0] = _sample(read_file(file))
        ours, theirs = self._samples[project, document.id], self._samples[file, 0]
        return len(ours & theirs) >= max(len(ours), len(theirs)) / 2


def _sample(sentences: Iterator[Sentence]) -> set[tuple[str, ...]]:
    return {tuple(sentence.forms) for sentence in islice(sentences, _SAMPLE_SENTENCES)}
