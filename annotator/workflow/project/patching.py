"""A document's sentences as they are exported: their own bytes, with the cells that differ."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from annotator.corpus.rules import Tree
from annotator.corpus.sentence import Sentence
from annotator.store.project import Project
from annotator.store.records import Outcomes, StoredSentence
from annotator.workflow.project.importing import parse


@dataclass
class Patched:
    document: int
    raw: bytes = b""
    origins: Counter[str] = field(default_factory=Counter)
    new_ids: list[int] = field(default_factory=list)  # the words whose tag is not the file's
    new_tags: list[str] = field(default_factory=list)
    faults: list[tuple[int, int, str, str]] = field(default_factory=list)
    """What UD now objects to: the word's id, its line in `raw` from 0, its form, and why."""


def patch(project: Project, page: Sequence[StoredSentence]) -> Patched:
    result, language = Patched(page[0].document_id), project.settings.get("language")
    parts, line = [], 0
    for stored, words in zip(page, project.words.outcomes(page), strict=True):
        sentence = parse(stored)
        parts.append(sentence.patched(_cells(sentence, words)))
        result.origins.update(words.origins)
        pairs = enumerate(zip(words.tags, words.file_tags, strict=True))
        new = {index: tag for index, (tag, own) in pairs if tag and tag != own}
        result.new_ids += map(words.ids.__getitem__, new)
        result.new_tags += map(sys.intern, new.values())
        result.faults += [
            (words.ids[index], line + sentence.row_lines[index], sentence.forms[index], fault)
            for index, fault in _new_faults(sentence, words, new, language)
        ]
        line += stored.raw.count(b"\n")
    result.raw = b"".join(parts)
    return result


def patch_apart(path: Path, page: Sequence[StoredSentence]) -> Patched:
    """In a process that does not have the project open."""
    with Project(path) as project:
        return patch(project, page)


def _cells(sentence: Sentence, words: Outcomes) -> dict[tuple[int, str], str]:
    pairs = enumerate(zip(words.tags, sentence.tags, strict=True))
    cells = {(index, "UPOS"): tag or "_" for index, (tag, cell) in pairs if tag != cell}
    for name, values in (("LEMMA", words.lemmas), ("FEATS", words.feats)):
        present = sentence.column(name)
        if name in sentence.columns and list(values) != present:
            cells |= {(i, name): value for i, value in enumerate(values) if value != present[i]}
    return cells


def _new_faults(
    sentence: Sentence, words: Outcomes, new: dict[int, str], language: str | None
) -> Iterator[tuple[int, str]]:
    """A word that UD objected to as it came is no news."""
    if new and set(sentence.column("DEPREL")) != {"_"}:
        tree = Tree(sentence, language)
        for index, tag in new.items():
            if fault := tree.objection(index, tag, words.lemmas[index]):
                own = words.file_tags[index]
                if not (own and tree.objection(index, own)):
                    yield index, fault
