"""Reloading a file that has changed. Decisions follow their words, and outside edits stand."""

import hashlib
import os
import sys
import tempfile
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping
from itertools import batched
from pathlib import Path
from typing import IO, Any

from annotator.corpus.alignment import Alignment, Outline, Version, align
from annotator.corpus.reader import parse_sentence, read_file
from annotator.corpus.sentence import Sentence
from annotator.store import arcs
from annotator.store.cell import Word
from annotator.store.project import Project
from annotator.store.records import OUTSIDE, Change, Document, Layer, NewSentence, NewWord
from annotator.store.review_state import overriding
from annotator.workflow.project import revisions, versions
from annotator.workflow.project.importing import SMALL_FILE_BYTES, DocumentImporter, columns_of
from annotator.workflow.project.versions import StoredVersion, Values

_PAGE = 200  # sentences


def reload(
    project: Project,
    document: Document,
    importer: DocumentImporter,
    own_digests: Collection[str] = (),
    report: Callable[[float], None] = lambda done: None,
) -> None:
    """Replace a document's bytes with its file's, comparing them with its base cell by cell.

    `own_digests` are those of its exports. A file that cannot be read changes nothing.
    """
    with tempfile.SpooledTemporaryFile(SMALL_FILE_BYTES) as buffer:
        new = _Snapshot(document.path, buffer)
        is_revised = bool(project.revisions.all(document.id))
        aligned = None if is_revised else _aligned(project, document.id, new)
        with project.transaction():
            now = project.documents.get(document.id)
            if (now.digest, now.export_id) != (document.digest, document.export_id):
                return  # another process has reloaded or exported it meanwhile
            versions.store_base(project, document.id)
            if aligned is None or project.revisions.all(document.id):
                revisions.return_to_base(project, document.id)
                aligned = _aligned(project, document.id, new)
            update = _Update(project, document.id, importer, aligned[0], new, aligned[1])
            update.apply(new.digest in own_digests, report)
            vote_due = now.vote_due or (update.needs_vote and now.totals.voted > 0)
            project.documents.update(document.id, digest=new.digest, vote_due=vote_due, edited=True)
            revisions.reconcile(project, document.id)


def _aligned(project: Project, document: int, new: "_Snapshot") -> tuple[StoredVersion, Alignment]:
    old = StoredVersion(project, document)
    return old, align(old.version, new.version, old.present)


class _Snapshot:
    """A file as it was read, whatever happens to it next. Only the outlines are in memory."""

    def __init__(self, path: Path, buffer: IO[bytes]) -> None:
        self._buffer = buffer
        self._offsets = array("q", [0])
        self._columns: list[tuple[str, ...]] = []
        self.outlines: list[Outline] = []
        digest = hashlib.sha256()
        for sentence in read_file(path):
            digest.update(sentence.raw)
            self._offsets.append(self._offsets[-1] + buffer.write(sentence.raw))
            self._columns.append(sentence.columns)
            self.outlines.append(Outline.of(sentence.sent_id, sentence.forms))
        self.digest = digest.hexdigest()

    @property
    def version(self) -> Version:
        return Version(self.outlines, lambda i: list(map(sys.intern, self.sentence(i).forms)))

    def unparsed(self, index: int) -> Sentence:
        """Return a sentence with just its bytes and columns."""
        self._buffer.seek(self._offsets[index], os.SEEK_SET)
        raw = self._buffer.read(self._offsets[index + 1] - self._offsets[index])
        return Sentence(0, self._columns[index], raw)

    def sentence(self, index: int) -> Sentence:
        return parse_sentence(self.unparsed(index).raw, self._columns[index])


class _Update:
    """Applies an alignment to the stored document, a page of sentences at a time."""

    def __init__(
        self,
        project: Project,
        document: int,
        importer: DocumentImporter,
        old: StoredVersion,
        new: _Snapshot,
        alignment: Alignment,
    ) -> None:
        self._project = project
        self._document = document
        self._importer = importer
        self._old = old
        self._new = new
        self._alignment = alignment
        self._kept = {n: o for n, o in alignment.sentences.items() if o < old.present}
        self._overrides: list[Change] = []
        self._taken: set[int] = set()  # words that have a place in an added sentence
        self._aligned: set[int] = set()  # words that the alignment gives one
        self._copies = Counter(outline.fingerprint for outline in new.outlines)
        self._has_scores = project.scores.any()  # which an edited sentence loses
        self.needs_vote = False

    def apply(self, is_own_export: bool, report: Callable[[float], None]) -> None:
        project = self._project
        old = self._old
        twins = self._read_twins()
        staying = set(self._kept.values())
        leaving = [old.ids[o] for o in range(old.present) if o not in staying]
        for some in batched(leaving, _PAGE):
            project.sentences.remove(self._document, some)
        if leaving:
            old.removed = project.sentences.removed(self._document)
        self._aligned = {old.removed[old.ids[o]][w] for o, w in self._alignment.words.values()}
        count = len(self._new.outlines)
        for start in range(0, count, _PAGE):
            report(start / count)
            page = range(start, min(count, start + _PAGE))
            compared = self._update_kept([n for n in page if n in self._kept])
            compared += self._add([n for n in page if n not in self._kept], twins)
            self._apply_edits(compared, is_own_export)
        project.log.record(OUTSIDE, self._overrides)

    def _read_twins(self) -> dict[int, list[tuple[Word, Values]]]:
        words = self._old.words(set(self._alignment.twins.values()))
        base = versions.values_on_disk(self._project, [w for some in words.values() for w in some])
        return {o: [(word, base[word.id]) for word in some] for o, some in words.items()}

    def _update_kept(self, indices: list[int]) -> list[tuple[Word, Values, Values]]:
        """Store sentences with the same words. Returns words with their base and new values."""
        stored = self._old.sentences([self._kept[n] for n in indices])
        numbers = {}
        changed = []
        rows = []
        for n in indices:
            was = stored[self._kept[n]]
            now = self._new.unparsed(n)
            if was.number != n + 1:
                numbers[was.id] = n + 1
            if (was.columns, was.raw) != (columns_of(now), now.raw):
                rows.append((columns_of(now), now.raw, was.id))
                uids = self._project.sentences.uids([was.id])[was.id]
                base = versions.word_values(versions.parse(was), uids)
                if base != (values := versions.word_values(self._new.sentence(n), uids)):
                    changed.append((was, base, values))
        self._project.sentences.renumber(numbers)
        self._project.sentences.replace_bytes(rows)
        words = self._project.words.of([was for was, _, _ in changed])
        return [
            triple
            for some, (_, base, values) in zip(words, changed, strict=True)
            for triple in zip(some, base, values, strict=True)
        ]

    def _add(
        self, indices: list[int], twins: dict[int, list[tuple[Word, Values]]]
    ) -> list[tuple[Word, Values, Values]]:
        """Store new and edited sentences. Returns moved words with their base and new values."""
        if not indices:
            return []
        added = []
        moved = []
        returned = []
        respelled = {}
        for n in indices:
            sentence = self._new.sentence(n)
            earlier = self._earlier_version(n)
            returned += [earlier] if earlier else []
            known = self._known_words(n, len(sentence.rows), earlier)
            uids = self._importer.new_uids(len(sentence.rows))
            uids = [known[index].uid if index in known else uid for index, uid in enumerate(uids)]
            words: list[NewWord | int] = list(self._importer.words(sentence, uids))
            values = versions.word_values(sentence, uids)
            for index, word in known.items():
                if isinstance(new := words[index], NewWord) and new.form != word.form:
                    respelled[word.id] = new  # a revision had changed it
                words[index] = word.id
                moved.append((word, values[index]))
            twin = twins.get(self._alignment.twins.get(n, -1), ())
            own_uids = {word.uid: uid for (word, _), uid in zip(twin, uids, strict=False)}
            for index, (word, base) in enumerate(twin):
                if isinstance(new := words[index], NewWord):
                    words[index] = _like_twin(new, word, base, own_uids)
            self.needs_vote |= self._has_scores or any(isinstance(w, NewWord) for w in words)
            added.append(NewSentence(n + 1, columns_of(sentence), sentence.raw, words, uids))
        bases = versions.values_on_disk(self._project, [word for word, _ in moved])
        self._project.sentences.add(self._document, added, self._importer.tags)
        self._project.sentences.discard_empty(returned)
        self._project.words.respell(respelled)
        self.needs_vote |= bool(respelled)
        if with_arcs := [word.id for word, _ in moved if Layer.TREE in word.cells]:
            self._project.log.recompute_states(with_arcs)  # their heads may be gone, or back
        return [(word, bases[word.id], values) for word, values in moved]

    def _earlier_version(self, n: int) -> int | None:
        """Return the id of the removed sentence that has come back as sentence `n`, if any."""
        if n in self._alignment.sentences:
            return self._old.ids[self._alignment.sentences[n]]
        fingerprint = self._new.outlines[n].fingerprint
        candidates = self._old.partly_removed.get(fingerprint, [])
        return candidates[0] if len(candidates) == self._copies[fingerprint] == 1 else None

    def _known_words(self, n: int, length: int, earlier: int | None) -> dict[int, Word]:
        """Return the stored words that are in an added sentence, by their index there."""
        old = self._old
        ids = {}
        for index in range(length):
            if source := self._alignment.words.get((n, index)):
                ids[index] = old.removed[old.ids[source[0]]][source[1]]
            elif earlier and (word := old.removed[earlier][index]) not in self._aligned:
                ids[index] = word
        words = self._project.words.by_id(ids.values()) if ids else {}
        free = {i: words[w] for i, w in ids.items() if not (words[w].number or w in self._taken)}
        self._taken.update(word.id for word in free.values())
        return free

    def _apply_edits(
        self, compared: list[tuple[Word, Values, Values]], is_own_export: bool
    ) -> None:
        """Make each value that differs from the base the file's own."""
        edits: dict[tuple[int, str], str | None] = {}
        own: defaultdict[Layer, dict[int, str | None]] = defaultdict(dict)
        for word, base, values in compared:
            if base == values:
                continue
            for layer, was, value in zip(Layer, base, values, strict=True):
                cell = word.cell(layer)
                if not versions.is_same(value, was):
                    if not (is_own_export and cell.source == "machine" and cell.value == value):
                        own[layer][word.id] = edits[word.id, layer] = value
                elif value is None and cell.file_value == "_":
                    own[layer][word.id] = None  # its sentence has lost all its features
                elif (
                    edits.get((word.id, Layer.UPOS))
                    and not cell.verdict
                    and (cell.chosen or not cell.run_id)
                    and value != cell.file_value
                ):
                    # Whoever changed the tag kept this lemma or these features with it.
                    own[layer][word.id] = value
        for layer, by_word in own.items():
            self._project.words.set_file_values(layer, by_word, self._importer.tags)
        if edited := {word for by_word in own.values() for word in by_word}:
            self._overrides += overriding(self._project.log.history(edited), edits)
            self._project.log.recompute_states(edited)


def _like_twin(new: NewWord, twin: Word, base: Values, uids: Mapping[int, int]) -> NewWord:
    """Return a new word without the values that this project guessed for an identical sentence."""
    own: dict[str, Any] = {}
    for layer, written in zip(Layer, base, strict=True):
        if layer == Layer.TREE and written:
            written = arcs.translated(written, uids)
        cell = twin.cell(layer)
        if cell.source == "machine" and getattr(new, f"file_{layer}") == written:
            own[f"file_{layer}"] = None if layer == Layer.TREE else cell.file_value
    return new._replace(**own)
