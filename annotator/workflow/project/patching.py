"""A document's sentences as they are exported: their own bytes, with the cells that differ."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from annotator.corpus.reader import parse_sentence
from annotator.corpus.rules import Tree
from annotator.corpus.sentence import Sentence
from annotator.store.project import Project
from annotator.store.records import Layer, StoredSentence
from annotator.store.repositories.words import Outcome
from annotator.workflow.project.versions import parse, uids_for, with_values


@dataclass
class Patched:
    document: int
    raw: bytes = b""
    sources: Counter[str] = field(default_factory=Counter)  # of the tags
    written: dict[Layer, dict[int, str]] = field(default_factory=dict)
    """The values that are not the file's own, by word uid."""
    faults: list[tuple[int, int, str, str]] = field(default_factory=list)
    """What UD now objects to: the word's id, its line in `raw` from 0, its form, and why."""


def patch(project: Project, language: str | None, page: Sequence[StoredSentence]) -> Patched:
    result = Patched(page[0].document_id)
    written: defaultdict[Layer, dict[int, str]] = defaultdict(dict)
    parts = []
    sources: list[str] = []
    line = 0
    outcomes = project.words.outcomes(page)
    uids = uids_for(project, page, outcomes)
    for stored, cells in zip(page, outcomes, strict=True):
        sentence = parse(stored)
        values = _values(cells)
        for _, _, layer, value, own, source, uid, _ in cells:
            if value and value != own:
                written[layer][uid] = sys.intern(value)
            if layer == "upos":
                sources.append(source)
        if len(tags := values[Layer.UPOS]) < len(sentence.rows):
            others = (tag for index, tag in enumerate(sentence.tags) if index not in tags)
            sources += ["file" if tag else "untagged" for tag in others]
        parts.append(with_values(sentence, values, uids[stored.id]))
        result.faults += [
            (word, line + sentence.row_lines[index], sentence.forms[index], fault)
            for word, index, fault in _new_faults(sentence, parts[-1], cells, language)
        ]
        line += stored.raw.count(b"\n")
    result.raw = b"".join(parts)
    result.sources.update(sources)
    result.written = dict(written)
    return result


def as_exported(project: Project, page: Sequence[StoredSentence]) -> list[Sentence]:
    """Return the sentences as an export would write them."""
    outcomes = project.words.outcomes(page)
    uids = uids_for(project, page, outcomes)
    sentences = []
    for stored, cells in zip(page, outcomes, strict=True):
        raw = with_values(sentence := parse(stored), _values(cells), uids[stored.id])
        sentences.append(sentence if raw == stored.raw else parse_sentence(raw, sentence.columns))
    return sentences


def _values(cells: Sequence[Outcome]) -> defaultdict[Layer, dict[int, str | None]]:
    values: defaultdict[Layer, dict[int, str | None]] = defaultdict(dict)
    for cell in cells:
        values[cell[2]][cell[1]] = cell[3]
    return values


def patch_in_worker(path: Path, language: str | None, page: Sequence[StoredSentence]) -> Patched:
    """Run `patch` in a process that does not have the project open."""
    with Project(path) as project:
        return patch(project, language, page)


def _new_faults(
    before: Sentence, raw: bytes, cells: list[Outcome], language: str | None
) -> Iterator[tuple[int, int, str]]:
    """Yield the words with a new tag or arc that UD forbids, unless it objected before as well."""
    changed = {c[1]: c[7] for c in cells if c[2] in ("upos", "tree") and c[3] and c[3] != c[4]}
    if changed and (any(before.relations) or any(cell[2] == "tree" for cell in cells)):
        after = parse_sentence(raw, before.columns)
        own = {cell[1]: cell[4] for cell in cells if cell[2] == "upos"}
        old = Tree(before, language)
        new = Tree(after, language)
        old_tags = before.tags
        for index, tag in enumerate(after.tags):
            if tag and index in changed and (fault := new.objection(index, tag)):
                was = own.get(index, old_tags[index])
                if not (was and old.objection(index, was)):
                    yield changed[index], index, fault
