"""A document's stored version, and its base: the bytes last read or written at its path.

An export over the source leaves the stored bytes as they are, and records the values that it
wrote. `store_base` brings the bytes up to date when they are about to be compared.
"""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from annotator.corpus import files
from annotator.corpus.alignment import Outline, Version
from annotator.corpus.draft import format_deps
from annotator.corpus.reader import parse_sentence
from annotator.corpus.sentence import COLUMNS, STANDARD_COLUMNS, Sentence
from annotator.store import arcs
from annotator.store.cell import Word
from annotator.store.project import Project
from annotator.store.records import Document, Layer, StoredSentence
from annotator.store.repositories.exports import WrittenLookup
from annotator.store.repositories.words import Outcome

Values = tuple[str | None, ...]  # of one word, in the order of `Layer`


def parse(stored: StoredSentence) -> Sentence:
    columns = tuple(stored.columns.split()) if stored.columns else STANDARD_COLUMNS
    return parse_sentence(stored.raw, columns)


def read_document(project: Project, document: int) -> Iterator[Sentence]:
    """Yield the stored sentences as `read_file` gave them."""
    line = 1
    for page in project.sentences.pages(document):
        for stored in page:
            sentence = parse(stored)
            sentence.line = line
            line += stored.raw.count(b"\n")
            yield sentence


def column_values(sentence: Sentence, layer: Layer, uids: Sequence[int]) -> Sequence[str | None]:
    """Return a layer's values. `uids` are those of the sentence's words."""
    if layer == Layer.TREE:
        return [arc and arcs.encode(arc, uids) for arc in sentence.arcs]
    if layer == Layer.UPOS:
        return sentence.tags
    return sentence.lemmas if layer == Layer.LEMMA else sentence.feats


def word_values(sentence: Sentence, uids: Sequence[int]) -> list[Values]:
    return list(zip(*(column_values(sentence, layer, uids) for layer in Layer), strict=True))


def is_same(value: str | None, other: str | None) -> bool:
    """Tell whether two values are written alike, as no features and a blank cell are."""
    return (value or "_") == (other or "_")


def with_values(
    sentence: Sentence, values: Mapping[Layer, Mapping[int, str | None]], uids: Sequence[int]
) -> bytes:
    """Return the sentence's bytes with these values, given by layer and word index."""
    cells: dict[tuple[int, str], str] = {}
    for layer, by_index in values.items():
        if by_index and set(COLUMNS[layer]) <= set(sentence.columns):
            present = column_values(sentence, layer, uids)
            ids = arcs.ids_by_uid(uids) if layer == Layer.TREE else {}
            for index, value in by_index.items():
                if not is_same(value, present[index]):
                    parts = (arcs.decode(value, ids) or ("_", "_")) if ids else (value or "_",)
                    cells |= {
                        (index, c): str(p) for c, p in zip(COLUMNS[layer], parts, strict=True)
                    }
    if values.get(Layer.TREE) and "DEPS" in sentence.columns:
        cells |= _following_deps(sentence, cells)
    return sentence.patched(cells)


def _following_deps(
    sentence: Sentence, cells: Mapping[tuple[int, str], str]
) -> dict[tuple[int, str], str]:
    """Return the DEPS of the words whose arc changes, where an entry mirrors that arc.

    A word that had no arc gets such an entry, if its sentence has DEPS.
    """
    column = sentence.column("DEPS")
    followed = {}
    for index, (deps, old) in enumerate(zip(column, sentence.arcs, strict=True)):
        if (index, "HEAD") not in cells or column.count("_") == len(column):
            continue
        head = cells[index, "HEAD"]
        relation = cells[index, "DEPREL"]
        entries = [(h, r) for h, _, r in (entry.partition(":") for entry in deps.split("|")) if r]
        mirrors = [
            e
            for e in entries
            if old and e[0] == str(old[0]) and f"{e[1]}:".startswith(f"{old[1]}:")
        ]
        if mirrors or not old:
            entries = [entry for entry in entries if entry not in mirrors[:1]]
            label = mirrors[0][1] if old and old[1] == relation else relation
            followed[index, "DEPS"] = format_deps([*entries, *[(head, label)] * (head != "_")])
    return followed


def uids_for(
    project: Project, page: Sequence[StoredSentence], outcomes: Sequence[Sequence[Outcome]]
) -> Mapping[int, Sequence[int]]:
    """Return the uids of those sentences that have arcs to write; any other has none."""
    pairs = zip(page, outcomes, strict=True)
    with_arcs = [stored.id for stored, cells in pairs if any(c[2] == "tree" for c in cells)]
    return project.sentences.uids(with_arcs) if with_arcs else defaultdict(list)


def values_on_disk(
    project: Project, words: Collection[Word], export: WrittenLookup | None = None
) -> dict[int, Values]:
    """Return the words' values, by id, in an export or else in their stored sentences."""
    if export:
        uids = [word.uid for word in words]
        written = zip(*(export.find(layer, uids) for layer in Layer), strict=True)
        return {
            word.id: tuple(v or word.file_value(layer) for layer, v in zip(Layer, own, strict=True))
            for word, own in zip(words, written, strict=True)
        }
    stored = project.sentences.by_id({word.sentence_id for word in words})
    uids_of = project.sentences.uids(stored)
    values = {id_: word_values(parse(sentence), uids_of[id_]) for id_, sentence in stored.items()}
    return {word.id: values[word.sentence_id][word.position - 1] for word in words}


def store_base(project: Project, document: int) -> None:
    """Make the stored bytes those of the last export over the source, if there has been one."""
    with project.transaction():
        export = project.documents.get(document).export_id
        if export is None:
            return
        digest = hashlib.sha256()
        for page in _exported_pages(project, document, export):
            digest.update(b"".join(raw for _, raw in page))
            project.sentences.replace_bytes(
                (s.columns, raw, s.id) for s, raw in page if raw != s.raw
            )
        project.documents.update(document, digest=digest.hexdigest(), export_id=None)
        project.exports.supersede(export)


def verify_migrated_exports(project: Project) -> None:
    """Keep a version 1 export as a document's base only if it came after the stored bytes."""
    if project.settings().unverified_exports:
        for document in project.documents.all():
            if document.export_id and not _is_base(project, document, document.export_id):
                with project.transaction():
                    project.exports.supersede(document.export_id)
                    project.documents.update(document.id, export_id=None)
        project.update_settings(unverified_exports=False)


def _is_base(project: Project, document: Document, export: int) -> bool:
    with suppress(OSError):
        if files.digest(document.path) == document.digest:
            return False
    digest = hashlib.sha256()
    for page in _exported_pages(project, document.id, export):
        digest.update(b"".join(raw for _, raw in page))
    return digest.hexdigest() == document.base_digest


def _exported_pages(
    project: Project, document: int, export: int
) -> Iterator[list[tuple[StoredSentence, bytes]]]:
    """Yield the stored sentences, each with the bytes that an export gave it."""
    lookup = project.exports.lookup(export)
    for page in project.sentences.pages(document):
        outcomes = project.words.outcomes(page)
        uids = [outcome[6] for sentence in outcomes for outcome in sentence]
        written = {layer: dict(zip(uids, lookup.find(layer, uids), strict=True)) for layer in Layer}
        uids_of = uids_for(project, page, outcomes)
        patched = []
        for stored, cells in zip(page, outcomes, strict=True):
            values: dict[Layer, dict[int, str | None]] = {}
            for _, index, layer, _, own, _, uid, _ in cells:
                values.setdefault(layer, {})[index] = written[layer][uid] or own
            raw = with_values(parse(stored), values, uids_of[stored.id]) if values else stored.raw
            patched.append((stored, raw))
        yield patched


class StoredVersion:
    """A document's sentences, for aligning: those in the file, then the removed ones."""

    def __init__(self, project: Project, document: int) -> None:
        self._project = project
        self.ids: list[int] = []
        self.outlines: list[Outline] = []
        for page in project.sentences.pages(document):
            self._extend(page)
        self.present = len(self.ids)
        self.removed = project.sentences.removed(document)  # the words' ids, by sentence
        self.partly_removed: dict[int, list[int]] = {}  # sentence ids, by fingerprint
        for id_, word_ids in self.removed.items():
            [stored] = project.sentences.by_id([id_]).values()
            forms = parse(stored).forms
            if len(forms) == len(word_ids):
                if any(word.number for word in project.words.by_id(word_ids).values()):
                    self.partly_removed.setdefault(Outline.of(None, forms).fingerprint, []).append(
                        id_
                    )
                else:
                    self._extend([stored])

    @property
    def version(self) -> Version:
        return Version(self.outlines, lambda index: parse(self.sentences([index])[index]).forms)

    def sentences(self, indices: Collection[int]) -> dict[int, StoredSentence]:
        stored = self._project.sentences.by_id(self.ids[index] for index in indices)
        return {index: stored[self.ids[index]] for index in indices}

    def words(self, indices: Collection[int]) -> dict[int, list[Word]]:
        """Return the words of the sentences with these indices."""
        words = self._project.words
        present = self.sentences([i for i in indices if self.ids[i] not in self.removed])
        found = dict(zip(present, words.of(list(present.values())), strict=True))
        gone = {i: self.removed[self.ids[i]] for i in indices if i not in present}
        loaded = words.by_id(id_ for ids in gone.values() for id_ in ids)
        return found | {index: [loaded[id_] for id_ in ids] for index, ids in gone.items()}

    def _extend(self, some: Iterable[StoredSentence]) -> None:
        for stored in some:
            sentence = parse(stored)
            self.ids.append(stored.id)
            self.outlines.append(Outline.of(sentence.sent_id, sentence.forms))
