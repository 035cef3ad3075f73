"""Importing a file's sentences into a project."""

import hashlib
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path

from annotator.corpus.reader import read_file
from annotator.corpus.sentence import STANDARD_COLUMNS, Sentence
from annotator.store.project import Project
from annotator.store.records import Layer, NewSentence, NewWord
from annotator.store.repositories.sentences import new_word_uids
from annotator.workflow.project.versions import column_values
from engines.text.forms import key

SMALL_FILE_BYTES = 500_000  # several such files share a transaction
_WORDS_PER_TRANSACTION = 50_000


class DocumentImporter:
    """Lays sentences out as rows, by one project's tag set and list of ambiguous words."""

    def __init__(self, project: Project) -> None:
        settings = project.settings()
        self._project = project
        self.ambiguous = frozenset(settings.ambiguous)
        self._key = lru_cache(50_000)(key)
        self._uids = new_word_uids()
        self.tags = frozenset(settings.tags)

    def new_uids(self, count: int) -> list[int]:
        return list(islice(self._uids, count))

    def words(self, sentence: Sentence, uids: Sequence[int]) -> list[NewWord]:
        keys = list(map(self._key, sentence.forms))
        ambiguous = map(self.ambiguous.__contains__, keys)
        values = (column_values(sentence, layer, uids) for layer in Layer)
        return list(map(NewWord._make, zip(sentence.forms, keys, ambiguous, *values, strict=True)))

    def add(self, path: Path, report: Callable[[float], None], reference: bool = False) -> int:
        """Import a file as a new document, and return its id."""
        project = self._project
        size = max(1, path.stat().st_size)
        document = project.documents.begin(path, reference)
        digest = hashlib.sha256()
        batch: list[NewSentence] = []
        bytes_read = words = 0
        for number, sentence in enumerate(read_file(path), 1):
            digest.update(sentence.raw)
            uids = self.new_uids(len(sentence.rows))
            new = self.words(sentence, uids)
            batch.append(NewSentence(number, columns_of(sentence), sentence.raw, new, uids))
            bytes_read += len(sentence.raw)
            words += len(sentence.rows)
            if words >= _WORDS_PER_TRANSACTION:
                project.sentences.add(document, batch, self.tags)
                batch = []
                words = 0
                report(min(1, bytes_read / size))
        with project.transaction():
            project.sentences.add(document, batch, self.tags)
            project.documents.update(document, digest=digest.hexdigest())
        return document


def columns_of(sentence: Sentence) -> str | None:
    """Return a sentence's columns as they are stored."""
    return None if sentence.columns == STANDARD_COLUMNS else " ".join(sentence.columns)
