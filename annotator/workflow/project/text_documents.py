"""The documents that a project makes from plain text files."""

import tempfile
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property, lru_cache
from pathlib import Path

from annotator.corpus import files
from annotator.corpus.alignment import Outline, Version, align
from annotator.corpus.reader import read_file
from annotator.errors import FileError
from annotator.store.project import Project
from annotator.store.records import Document, Layer
from annotator.workflow import packs
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project import access, versions
from annotator.workflow.project.merge import merging
from annotator.workflow.project.sync import sources
from annotator.workflow.project.sync.renames import digest_or_none
from annotator.workflow.tagging.raw_text import paragraphs, tokenize
from engines.packs.pack import Pack
from resources.text import tr


def files_to_open(below: Sequence[Path]) -> list[Path]:
    """Choose among a folder's files. Texts count if it has no CoNLL-U, or some made from them."""
    conllu = [file for file in below if files.is_conllu(file)]
    texts = [file for file in below if files.is_text(file)]
    if conllu and not any(map(_has_been_split, texts)):
        return conllu
    return texts + conllu


class TextDocuments:
    """Finds or makes the document of a text file, and keeps it up to date with the text."""

    def __init__(self, project: Project, documents: Sequence[Document], monitor: Monitor) -> None:
        self._project = project
        self._monitor = monitor
        self._by_text = {d.text_path: d for d in documents if d.text_path}
        self._renamed = {d.text_digest: d for text, d in self._by_text.items() if not text.exists()}

    def open(self, text: Path, add: Callable[[Path], int]) -> int:
        """Return the text's document. `add` returns that of a CoNLL-U file, importing it if new."""
        project = self._project
        digest = files.digest(text)
        earlier = self._by_text.get(text) or self._renamed.pop(digest, None)
        if earlier and earlier.text_digest == digest:
            if earlier.text_path != text:
                project.documents.update(earlier.id, text_path=text)
            return earlier.id
        if earlier and not earlier.edited:
            self._split_again(text, earlier)
            project.documents.update(earlier.id, text_digest=digest, edited=False)
            return earlier.id
        path, is_as_split = self._find_or_split(text)
        document = add(path)
        with project.transaction():
            if earlier and earlier.id != document:  # its file holds outside edits, and stays
                merging.carry_over(project, document, project, earlier.path)
                project.documents.update(earlier.id, text_path=None)
            project.documents.update(
                document, text_path=text, text_digest=digest, edited=not is_as_split
            )
        return document

    @cached_property
    def _pack(self) -> Pack:
        """Return the project's pack, or the default one if that cannot split text."""
        pack = packs.pack_of(self._project)
        return pack if pack.has_tokenizer else packs.open_pack(None, self._monitor)

    def _find_or_split(self, text: Path) -> tuple[Path, bool]:
        """Return a CoNLL-U file of the text, and whether it is just as the tokenizer wrote it."""
        folder = text.parent
        if not access.is_writable(access.in_folder(folder)):
            folder = access.in_user_data(folder).with_suffix("")
            sources.trust([folder])
        letters = _letters("".join(paragraphs(text)))
        for path in files.numbered_names(folder / f"{text.stem}.conllu"):
            if not path.exists():
                break
            with suppress(FileError):
                if _letters("".join(sentence.text() for sentence in read_file(path))) == letters:
                    with self._split(text) as fresh:
                        return path, files.digest(fresh) == files.digest(path)
        tokenize(text, path, self._pack, self._monitor)
        self._monitor.notice(
            tr(
                "{source} was split into sentences and words, in {target}.",
                source=text.name,
                target=path,
            )
        )
        return path, True

    def _split_again(self, text: Path, document: Document) -> None:
        """Rewrite a document's file from its changed text. Unchanged words keep their values."""
        project = self._project
        versions.store_base(project, document.id)
        document = project.documents.get(document.id)
        if digest_or_none(document.path) not in (None, document.digest):
            raise FileError(document.path, tr("has changes that could not be reloaded"))
        with self._split(text) as fresh:
            new = list(read_file(fresh))
        old = versions.StoredVersion(project, document.id)
        outlines = [Outline.of(sentence.sent_id, sentence.forms) for sentence in new]
        alignment = align(old.version, Version(outlines, lambda n: new[n].forms), old.present)
        values_of = lru_cache(8)(
            lambda o: versions.word_values(versions.parse(old.sentences([o])[o]))
        )
        with files.replacing(document.path) as stream:
            for n, sentence in enumerate(new):
                places = {i: p for i in range(len(sentence.rows)) if (p := alignment.source(n, i))}
                values = {
                    layer: {i: values_of(o)[word][column] for i, (o, word) in places.items()}
                    for column, layer in enumerate(Layer)
                }
                stream.write(versions.with_values(sentence, values))
        sources.reload_documents(project, [document], self._monitor)

    @contextmanager
    def _split(self, text: Path) -> Iterator[Path]:
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch, "split.conllu")
            tokenize(text, path, self._pack, self._monitor)
            yield path


def _has_been_split(text: Path) -> bool:
    """Tell whether the CoNLL-U file of the same name was made from this text."""
    with suppress(FileError, OSError):
        first = next(read_file(text.with_suffix(".conllu")))
        return first.sent_id == f"{files.safe_name(text.stem)}-1" and "# newpar" in first.comments
    return False


def _letters(text: str) -> str:
    return unicodedata.normalize("NFC", "".join(text.split()))
