"""A document's sentences as they are exported: their own bytes, with the cells that differ."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from annotator.corpus.rules import Tree
from annotator.corpus.sentence import Sentence
from annotator.store.project import Project
from annotator.store.records import Layer, StoredSentence
from annotator.store.repositories.words import Outcome
from annotator.workflow.project.versions import parse, with_values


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
    for stored, cells in zip(page, project.words.outcomes(page), strict=True):
        sentence = parse(stored)
        values: defaultdict[Layer, dict[int, str | None]] = defaultdict(dict)
        for _, index, layer, value, own, source, uid, _ in cells:
            values[layer][index] = value
            if value and value != own:
                written[layer][uid] = sys.intern(value)
            if layer == "upos":
                sources.append(source)
        if len(tags := values[Layer.UPOS]) < len(sentence.rows):
            others = (tag for index, tag in enumerate(sentence.tags) if index not in tags)
            sources += ["file" if tag else "untagged" for tag in others]
        parts.append(with_values(sentence, values))
        result.faults += [
            (word, line + sentence.row_lines[index], sentence.forms[index], fault)
            for word, index, fault in _new_faults(sentence, cells, values[Layer.LEMMA], language)
        ]
        line += stored.raw.count(b"\n")
    result.raw = b"".join(parts)
    result.sources.update(sources)
    result.written = dict(written)
    return result


def patch_in_worker(path: Path, language: str | None, page: Sequence[StoredSentence]) -> Patched:
    """Run `patch` in a process that does not have the project open."""
    with Project(path) as project:
        return patch(project, language, page)


def _new_faults(
    sentence: Sentence, cells: list[Outcome], lemmas: dict[int, str | None], language: str | None
) -> Iterator[tuple[int, int, str]]:
    """Yield the new tags that UD forbids, unless it objected to the file's tag as well."""
    if cells and set(sentence.column("DEPREL")) != {"_"}:
        tree = Tree(sentence, language)
        for _, index, layer, tag, own, _, _, word in cells:
            if layer == "upos" and tag and tag != own:
                fault = tree.objection(index, tag, lemmas.get(index))
                if fault and not (own and tree.objection(index, own)):
                    yield word, index, fault
