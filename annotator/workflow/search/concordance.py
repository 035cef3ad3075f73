"""Searching a project, and showing words in their lines."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from annotator.corpus.patterns import syntax
from annotator.corpus.patterns.matching import compiled
from annotator.errors import VereditoError
from annotator.store import arcs
from annotator.store.cell import Cell, Word
from annotator.store.project import Project
from annotator.store.records import Layer
from annotator.store.repositories.search import Term
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project import access
from annotator.workflow.search import patterns
from engines.text.forms import key
from resources.text import marked, tr

CONTEXT_WORDS = 9  # on each side
_MAX_CHUNKS_TO_INDEX = 3
_HITS_AT_ONCE = 5_000
_EXPRESSION = re.compile(r"\.[*+]|\w[*|]|\*\w|\\\w|\^\w")


class By(StrEnum):
    FORM = marked("By form or pattern")
    TAG = marked("By tag")
    LEMMA = marked("By lemma")
    REGEX = marked("By regular expression")


class Column(StrEnum):
    """What hits are grouped and counted by."""

    UPOS = marked("Tag")
    KEY = marked("Form")
    LEMMA = marked("Lemma")
    FEATS = marked("Features")
    TREE = marked("Relation")
    DOCUMENT_ID = marked("File")


class Hit(NamedTuple):
    word_id: int
    value: str | None  # in the column that the hits are grouped by


class Line(NamedTuple):
    left: str
    word: Word
    right: str
    layer: str = Layer.UPOS  # that it is shown in

    @property
    def cell(self) -> Cell:
        return self.word.cell(Layer(self.layer))


class Inconsistency(NamedTuple):
    keys: tuple[str, ...]  # a word between its neighbours
    tags: list[tuple[str, int]]  # the middle word's, the commonest first

    @property
    def query(self) -> str:
        return "{} [{}] {}".format(*(word.replace(" ", "\N{OPEN BOX}") for word in self.keys))


def search(
    path: Path, text: str, by: By, documents: Collection[int], column: Column, monitor: Monitor
) -> list[Hit]:
    """Return each word that is found once, grouped by a column, its commonest value first."""
    with access.connect(path) as project:
        return _grouped(project, find(project, text, by, documents, monitor), column, monitor)


def needs_indexing(project: Project, text: str, by: By, documents: Collection[int]) -> bool:
    """Tell whether a search must first index so much that it is worth a process of its own."""
    if by != By.FORM or not syntax.is_pattern(text):
        return False
    chunks = project.search_index.chunks(documents).values()
    return sum(not is_stored for is_stored in chunks) > _MAX_CHUNKS_TO_INDEX


def find(
    project: Project, text: str, by: By, documents: Collection[int], monitor: Monitor
) -> list[int]:
    """Return a word for each match of a Grew-match pattern, or of a simple search."""
    if by == By.FORM and syntax.is_pattern(text):
        return patterns.matches(project, text, documents, monitor)
    terms, centre = parse(text, project.settings().tags, by, project.search.keys)
    report = monitor.stage(tr("Searching"))
    found = project.search.matches(terms, centre, documents, report) if terms else []
    if not found and by != By.REGEX:
        check_words(text)
    return found


def check_words(text: str) -> None:
    """Raise for a simple search that found nothing, if it was hardly meant as words."""
    if text.count("[") != text.count("]"):
        raise VereditoError(tr("A bracket lacks its pair, and no word is spelled so."))
    if part := next(filter(_EXPRESSION.search, text.split()), None):
        raise VereditoError(
            tr(
                "No word is spelled so. As a regular expression, write: {pattern}",
                pattern=f'N [form=re"{part[:60]}"]',
            )
        )


def parse(
    text: str, tags: Collection[str], by: By = By.FORM, keys: Callable[[], list[str]] = list
) -> tuple[list[Term], int]:
    """Return the words of a simple search, and which of them is the hit.

    Spaces separate the words of a sequence (␣ is a space within a word). The hit is the word in
    [brackets], or else the last. A word may be a tag, or narrowed to one: `que/SCONJ`.
    """
    parts = [part.replace("\N{OPEN BOX}", " ") for part in text.strip("\n").split(" ") if part]
    if len(parts) > syntax.MAX_NODES:
        raise VereditoError(
            tr("A search takes up to {max_words} words.", max_words=syntax.MAX_NODES)
        )
    centre = len(parts) - 1
    if by == By.REGEX:
        return [Term(keys=list(filter(compiled(part, True), keys()))) for part in parts], centre
    marked = (i for i, p in enumerate(parts) if len(p) > 2 and p[0] + p[-1] == "[]")
    if (index := next(marked, None)) is not None:
        centre = index
        parts[index] = parts[index][1:-1]
    return [_term(part, tags, by) for part in parts], centre


def _term(part: str, tags: Collection[str], by: By) -> Term:
    if by == By.TAG or part in tags:
        return Term(tag=part.upper() if part.upper() in tags else part)
    stem, _, ending = part.rpartition("/")
    if (
        stem.isalpha()
        and ending.isupper()
        and len(ending) > 2
        and stem.islower()
        and ending not in tags
    ):
        raise VereditoError(tr("“{name}” is not a tag.", name=ending))
    word, tag = (stem, ending) if stem and ending in tags else (part, None)
    return Term(lemma=word, tag=tag) if by == By.LEMMA else Term(keys=[key(word)], tag=tag)


def _grouped(project: Project, ids: Sequence[int], column: Column, monitor: Monitor) -> list[Hit]:
    values: dict[int, str | None] = {}
    for start in range(0, len(ids), _HITS_AT_ONCE):
        monitor.progress(tr("Searching"), 1)
        values |= project.search_index.values(
            ids[start : start + _HITS_AT_ONCE], column.name.lower()
        )
    if column == Column.TREE:
        values = {id_: arc and arcs.relation_of(arc) for id_, arc in values.items()}
    elif column == Column.DOCUMENT_ID:
        names = project.documents.paths()
        values = {id_: names[int(document or 0)] for id_, document in values.items()}
    hits = [Hit(id_, values[id_]) for id_ in dict.fromkeys(ids)]
    rank = {value: n for n, (value, _) in enumerate(Counter(h.value for h in hits).most_common())}
    return sorted(hits, key=lambda hit: rank[hit.value])


def lines(project: Project, word_ids: Sequence[int]) -> list[Line]:
    words = project.words.by_id(word_ids)
    context = project.search.context(word_ids, CONTEXT_WORDS)
    result = []
    for word in map(words.__getitem__, word_ids):
        left = " ".join(form for at, form in context[word.id] if at < word.position)
        right = " ".join(form for at, form in context[word.id] if at > word.position)
        result.append(Line(left, word, right))
    return result


def inconsistencies(path: Path, documents: Sequence[int], monitor: Monitor) -> list[Inconsistency]:
    """Find the sequences of three words whose middle one is tagged in more than one way."""
    seen: Counter[tuple[tuple[str, ...], str]] = Counter()
    with access.connect(path) as project:
        report = monitor.stage(tr("Looking for inconsistencies"))
        total = max(1, project.documents.totals(documents).words)
        done = 0
        for document in documents:
            for page in project.sentences.pages(document):
                report(done / total)
                for words in project.words.of(page):
                    done += len(words)
                    triples = zip(words, words[1:], words[2:], strict=False)
                    seen.update(((a.key, b.key, c.key), b.tag) for a, b, c in triples if b.tag)
    ways = Counter(keys for keys, _ in seen)
    found: dict[tuple[str, ...], list[tuple[str, int]]] = {}
    for (keys, tag), count in seen.most_common():
        if ways[keys] > 1:
            found.setdefault(keys, []).append((tag, count))
    # A lone exception to a large majority is the likeliest slip.
    ranked = sorted(found.items(), key=lambda item: -item[1][0][1] / item[1][1][1])
    return [Inconsistency(keys, tags) for keys, tags in ranked]
