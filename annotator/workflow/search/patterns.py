"""Matching patterns in a project, and any search in files."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import batched, groupby
from operator import itemgetter
from pathlib import Path

import regex

from annotator.corpus.patterns import syntax
from annotator.corpus.patterns.matching import Matcher
from annotator.corpus.patterns.syntax import Clause, Node, Order, Pattern, Test
from annotator.corpus.patterns.table import Words, WordTable
from annotator.corpus.reader import read_file
from annotator.corpus.sentence import Sentence
from annotator.errors import FileError
from annotator.store import arcs
from annotator.store.project import Project
from annotator.store.repositories.search import Term
from annotator.store.repositories.search_index import Row
from annotator.workflow.jobs.monitor import Monitor
from resources.text import tr

_SENTENCES_AT_ONCE = 1_000


def matches(project: Project, text: str, documents: Collection[int], monitor: Monitor) -> list[int]:
    """Return the id of the first node's word in each match, in the order of the text."""
    matcher = Matcher(syntax.parse(text))
    ids = []
    chunks = project.search_index.chunks(documents)
    for chunk, _ in zip(chunks, monitor.parts(tr("Searching"), len(chunks)), strict=False):
        table = _table(project, chunk)
        ids += table.ids[matcher.matches(table)].tolist()
    if not ids:
        matcher.check_names(project.settings().tags)
    return project.search_index.in_text_order(ids, documents)


def _table(project: Project, chunk: int) -> WordTable:
    index = project.search_index
    if encoded := index.get(chunk):
        return WordTable.decode(encoded)

    def read() -> WordTable:
        return WordTable.of(
            _words(list(own)) for _, own in groupby(index.words(chunk), itemgetter(0))
        )

    with suppress(FileError), project.transaction():  # a project may be read-only
        table = read()
        index.put(chunk, table.encode())
        return table
    return read()


def _words(rows: Sequence[Row]) -> Words:
    _, ids, uids, forms, tags, lemmas, feats, values = zip(*rows, strict=True)
    numbers = arcs.ids_by_uid(uids)
    heads, relations = zip(
        *(arcs.decode(value, numbers) or (0, "_") for value in values), strict=True
    )
    filled = ([cell or "_" for cell in column] for column in (lemmas, tags, feats))
    return Words(ids, heads, forms, *filled, relations)  # type: ignore[call-arg]


def matches_in(matcher: Matcher, sentences: Sequence[Sentence]) -> Iterator[tuple[int, int]]:
    """Yield the index of each match's sentence, and of its first node's word."""
    table = WordTable.of(Words.of(sentence, 0) for sentence in sentences)
    rows = matcher.matches(table)
    owners = table.starts.searchsorted(rows, "right") - 1
    return zip(owners.tolist(), table.ids[rows].tolist(), strict=True)


def matches_in_file(matcher: Matcher, path: Path) -> Iterator[tuple[int, Sentence, int]]:
    """Yield each match's sentence, with its number, and the index of its first node's word."""
    sentences = read_file(path)
    first = 1
    for page in batched(sentences, _SENTENCES_AT_ONCE):
        yield from ((first + at, page[at], word) for at, word in matches_in(matcher, page))
        first += len(page)


def as_pattern(terms: Sequence[Term], centre: int) -> Pattern:
    """Return the pattern of a simple search by form."""
    clauses: list[Clause] = []
    for at in sorted(range(len(terms)), key=lambda at: at != centre):
        keys, tag, _ = terms[at]
        tests = [Test("form", expressions=(f"(?i){regex.escape(key)}",)) for key in keys or ()]
        tests += [Test("upos", frozenset({tag}))] if tag else []
        clauses.append(Node(f"N{at}", (tuple(tests),)))
    return Pattern(
        [*clauses, *(Order(f"N{at}", f"N{at + 1}", True) for at in range(len(terms) - 1))], []
    )
