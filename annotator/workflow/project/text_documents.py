"""The documents that a project makes from plain text files."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property, lru_cache
from pathlib import Path

from annotator.corpus import files
from annotator.corpus.alignment import Outline, Version, align
from annotator.corpus.reader import MAX_SENTENCE_WORDS, read_file
from annotator.corpus.sentence import Sentence
from annotator.errors import FileError
from annotator.store.project import Project
from annotator.store.records import Document, Layer
from annotator.workflow import packs
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project import access, revisions, versions
from annotator.workflow.project.merge import merging
from annotator.workflow.project.sync import sources
from annotator.workflow.project.sync.renames import digest_or_none
from annotator.workflow.tagging import raw_text
from annotator.workflow.tagging.language_check import foreign_files, sample_of_text
from annotator.workflow.tagging.raw_text import SplitOptions
from engines.packs.pack import Pack
from engines.text.layout import clean_lines
from resources.text import tr


def files_to_open(below: Sequence[Path]) -> list[Path]:
    """Choose among a folder's files. Texts count if it has no CoNLL-U, or some made from them."""
    conllu = [file for file in below if files.is_conllu(file)]
    texts = [file for file in below if files.is_text(file)]
    if conllu and not any(map(_has_been_split, texts)):
        return conllu
    return texts + conllu


def texts_to_split(paths: Sequence[Path]) -> list[Path]:
    """Return the plain texts among files and folders that have no CoNLL-U file yet."""
    found = (f for p in paths for f in (files_to_open(files.walk(p)) if p.is_dir() else [p]))
    texts = (file for file in found if files.is_text(file) and file.is_file())
    return [text for text in texts if raw_text.is_raw(text) and not _has_been_split(text)]


def splitting_pack(project: Project | None, monitor: Monitor) -> Pack:
    """Return the project's pack, or the default one if that cannot split text."""
    pack = packs.pack_of(project) if project else None
    return pack if pack and pack.has_tokenizer else packs.open_pack(None, monitor)


class TextDocuments:
    """Finds or makes the document of a text file, and keeps it up to date with the text."""

    def __init__(
        self,
        project: Project,
        documents: Sequence[Document],
        opened: Sequence[Path],
        options: SplitOptions | None,
        split_again: bool,
        monitor: Monitor,
    ) -> None:
        """The `options` are for new texts, or with `split_again` for all the `opened` ones."""
        self._project = project
        self._opened = opened
        self._options = options or SplitOptions()
        self._splits_again = split_again
        self._monitor = monitor
        self._by_text = {d.text_path: d for d in documents if d.text_path}
        self._renamed = {d.text_digest: d for text, d in self._by_text.items() if not text.exists()}

    def open(self, text: Path, add: Callable[[Path], int]) -> int:
        """Return the text's document. `add` returns that of a CoNLL-U file, importing it if new."""
        documents = self._project.documents
        digest = files.digest(text)
        earlier = self._by_text.get(text) or self._renamed.pop(digest, None)
        if earlier and earlier.text_digest == digest and not self._splits_again:
            if earlier.text_path != text:
                documents.update(earlier.id, text_path=text)
            return earlier.id
        if not earlier and text in self._foreign:
            raise self._foreign[text]
        options = self._options
        if earlier and earlier.text_options and not self._splits_again:
            options = SplitOptions(*earlier.text_options)
        source = {"text_path": text, "text_digest": digest, "text_options": options}
        if earlier and not earlier.edited:
            self._split_again(text, earlier, options)
            documents.update(earlier.id, **source, edited=False)
            return earlier.id
        path, is_as_split = self._find_or_split(
            text, options, exactly=bool(earlier) and self._splits_again
        )
        if not earlier and not documents.all():  # a project that starts on raw text has every layer
            self._project.update_settings(layers=list(self._pack.manifest.layers))
        document = add(path)
        with self._project.transaction():
            if earlier and earlier.id != document:  # its file holds outside edits, and stays
                merging.carry_over(self._project, document, self._project, earlier.path)
                documents.update(earlier.id, text_path=None)
                self._monitor.notice(
                    tr(
                        "{earlier} was edited outside Veredito, so it stays as it is. Its "
                        "decisions were copied to {name}.",
                        earlier=earlier.path.name,
                        name=path.name,
                    )
                )
            documents.update(document, **source, edited=not is_as_split)
        return document

    @cached_property
    def _pack(self) -> Pack:
        return splitting_pack(self._project, self._monitor)

    @cached_property
    def _foreign(self) -> dict[Path, FileError]:
        """Return the new texts that the pack's rules would split wrongly."""
        if self._project.settings().pack_by_name and packs.pack_of(self._project).has_tokenizer:
            return {}
        samples = {}
        for file in self._opened:
            with suppress(FileError, OSError):  # it is reported when its turn comes
                if file not in self._by_text and raw_text.is_raw(file):
                    samples[file] = sample_of_text(file)
        return foreign_files(samples, self._pack)

    def _find_or_split(self, text: Path, options: SplitOptions, exactly: bool) -> tuple[Path, bool]:
        """Return a CoNLL-U file of the text, and whether it is just as the tokenizer wrote it.

        An existing file will do if it has the same letters, unless it must be `exactly` that.
        """
        folder = text.parent
        if not access.is_writable(access.in_folder(folder)):
            folder = access.in_user_data(folder).with_suffix("")
            sources.trust([folder])
        letters = _letters(raw_text.read(text))
        for path in files.numbered_names(folder / f"{text.stem}.conllu"):
            if not path.exists():
                break
            with suppress(FileError):
                if _letters("".join(sentence.text() for sentence in read_file(path))) == letters:
                    with self._split(text, options) as fresh:
                        is_as_split = files.digest(fresh) == files.digest(path)
                    if is_as_split or not exactly:
                        return path, is_as_split
        raw_text.tokenize(text, path, self._pack, options, self._monitor)
        self._monitor.notice(
            tr(
                "{source} was split into sentences and words, in {target}.",
                source=text.name,
                target=path,
            )
        )
        return path, True

    def _split_again(self, text: Path, document: Document, options: SplitOptions) -> None:
        """Rewrite a document's file from its text. Unchanged words keep their values."""
        project = self._project
        versions.store_base(project, document.id)
        document = project.documents.get(document.id)
        if digest_or_none(document.path) not in (None, document.digest):
            raise FileError(document.path, tr("has changes that could not be reloaded"))
        with self._split(text, options) as fresh:
            new = list(read_file(fresh))
        with project.transaction():
            # The text has none of the revisions, so they are applied to its new sentences.
            for state in project.revisions.all(document.id):
                project.revisions.save(state._replace(in_base=False))
            revisions.return_to_base(project, document.id)
            self._write_with_values(document, new)
            if files.digest(document.path) != document.digest:
                sources.reload_documents(project, [document], self._monitor)
            revisions.reconcile(project)

    def _write_with_values(self, document: Document, new: list[Sentence]) -> None:
        """Write new sentences over a document's file, with the values of their unchanged words."""
        project = self._project
        old = versions.StoredVersion(project, document.id)
        outlines = [Outline.of(sentence.sent_id, sentence.forms) for sentence in new]
        alignment = align(old.version, Version(outlines, lambda n: new[n].forms), old.present)

        def old_uid(sentence: int, word: int) -> int:
            return sentence * MAX_SENTENCE_WORDS + word + 1

        @lru_cache(8)
        def values_of(o: int) -> list[versions.Values]:
            sentence = versions.parse(old.sentences([o])[o])
            return versions.word_values(
                sentence, [old_uid(o, w) for w in range(len(sentence.rows))]
            )

        with files.replacing(document.path) as stream:
            for n, sentence in enumerate(new):
                places = {i: p for i in range(len(sentence.rows)) if (p := alignment.source(n, i))}
                values = {
                    layer: {i: values_of(o)[word][column] for i, (o, word) in places.items()}
                    for column, layer in enumerate(Layer)
                }
                uids = [
                    old_uid(*places[i]) if i in places else -1 for i in range(len(sentence.rows))
                ]
                stream.write(versions.with_values(sentence, values, uids))

    @contextmanager
    def _split(self, text: Path, options: SplitOptions) -> Iterator[Path]:
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch, "split.conllu")
            raw_text.tokenize(text, path, self._pack, options, self._monitor)
            yield path


def _has_been_split(text: Path) -> bool:
    """Tell whether the CoNLL-U file of the same name was made from this text."""
    with suppress(FileError, OSError):
        first = next(read_file(text.with_suffix(".conllu")))
        return first.sent_id == f"{files.safe_name(text.stem)}-1" and "# newpar" in first.comments
    return False


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, "".join(clean_lines(text))))
