"""Between a file's sentences and a project's: importing them, and reading them back."""

import hashlib
from collections.abc import Callable, Iterator
from pathlib import Path

from annotator.corpus.reader import parse_sentence, read_file
from annotator.corpus.sentence import STANDARD_COLUMNS, Sentence
from annotator.store.project import Project
from annotator.store.records import NewSentence, NewWord, StoredSentence
from engines.text.forms import key

_WORDS_PER_TRANSACTION = 50_000


class Importer:
    """Lays sentences out as rows, by one project's tag set and list of ambiguous words."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._ambiguous = frozenset(project.settings.get("ambiguous", []))
        self.valid_tags = frozenset([None, *project.settings.get("tags", [])])

    def rows(self, sentence: Sentence) -> NewSentence:
        cells = sentence.forms, sentence.column("LEMMA"), sentence.column("FEATS"), sentence.tags
        ambiguous, valid = self._ambiguous, self.valid_tags
        words = [
            NewWord(form, (k := key(form)), lemma, feats, tag, k in ambiguous, tag not in valid)
            for form, lemma, feats, tag in zip(*cells, strict=True)
        ]
        columns = None if sentence.columns == STANDARD_COLUMNS else " ".join(sentence.columns)
        return NewSentence(columns, sentence.raw, words)

    def add(self, path: Path, report: Callable[[float], None], reference: bool = False) -> int:
        documents = self._project.documents
        document, digest = documents.begin(path, reference), hashlib.sha256()
        size, read, number, words = max(1, path.stat().st_size), 0, 1, 0
        batch: list[NewSentence] = []
        for sentence in read_file(path):
            digest.update(sentence.raw)
            batch.append(self.rows(sentence))
            read, words = read + len(sentence.raw), words + len(sentence.rows)
            if words >= _WORDS_PER_TRANSACTION:
                documents.append(document, number, batch)
                number, words, batch = number + len(batch), 0, []
                report(min(1, read / size))
        documents.append(document, number, batch, digest.hexdigest())
        return document


def parse(stored: StoredSentence) -> Sentence:
    columns = tuple(stored.columns.split()) if stored.columns else STANDARD_COLUMNS
    return parse_sentence(stored.raw, columns)


def read_document(project: Project, document: int) -> Iterator[Sentence]:
    """The document as `read_file` gave it."""
    line = 1
    for page in project.documents.pages(document):
        for stored in page:
            sentence = parse(stored)
            sentence.line = line
            line += stored.raw.count(b"\n")
            yield sentence
