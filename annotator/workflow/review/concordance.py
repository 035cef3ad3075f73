"""Searching a project, and showing words in their lines."""

import math
import time
from collections import Counter
from collections.abc import Collection, Sequence
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import regex

from annotator.errors import VereditoError
from annotator.store.cell import Word
from annotator.store.project import Project
from annotator.store.repositories.search import Term
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project import access
from engines.text.forms import key
from resources.text import marked, tr

_REACH = 9  # words of context on each side
_MAX_PATTERN_WORDS = 12
_PATTERN_SECONDS = 2
_MAX_REPEATS = 50_000  # compiling unrolls them, and cannot be stopped


class By(StrEnum):
    FORM = marked("By form")
    TAG = marked("By tag")
    LEMMA = marked("By lemma")
    REGEX = marked("By regular expression")


class Hit(NamedTuple):
    word_id: int
    tag: str | None


class Line(NamedTuple):
    left: str
    word: Word
    right: str


class Inconsistency(NamedTuple):
    keys: tuple[str, ...]  # a word between its neighbours
    tags: list[tuple[str, int]]  # the middle word's, the commonest first

    @property
    def query(self) -> str:
        return "{} [{}] {}".format(*(word.replace(" ", "\N{OPEN BOX}") for word in self.keys))


def search(project: Project, text: str, by: By, documents: Collection[int]) -> list[Hit]:
    """Return the hits, grouped by tag, the commonest tag first.

    Spaces separate the words of a sequence (␣ is a space within a word). The hit is the word in
    [brackets], or else the last. A form or lemma may be narrowed to a tag: `que/SCONJ`.
    """
    parts = [part.replace("\N{OPEN BOX}", " ") for part in text.split(" ") if part]
    if not parts:
        return []
    if len(parts) > _MAX_PATTERN_WORDS:
        raise VereditoError(
            tr("A search takes up to {max_words} words.", max_words=_MAX_PATTERN_WORDS)
        )
    centre = len(parts) - 1
    if by != By.REGEX:
        marked = (i for i, p in enumerate(parts) if len(p) > 2 and p[0] + p[-1] == "[]")
        if (index := next(marked, None)) is not None:
            centre = index
            parts[index] = parts[index][1:-1]
    pattern = [_term(project, part, by) for part in parts]
    hits = list(map(Hit._make, project.search.matches(pattern, centre, documents)))
    rank = {tag: n for n, (tag, _) in enumerate(Counter(hit.tag for hit in hits).most_common())}
    return sorted(hits, key=lambda hit: rank[hit.tag])


def _term(project: Project, part: str, by: By) -> Term:
    tags = project.settings().tags
    if by == By.TAG:
        return Term(tag=part.upper() if part.upper() in tags else part)
    if by == By.REGEX:
        return Term(keys=_matching(part, project.search.keys()))
    stem, _, ending = part.rpartition("/")
    word, tag = (stem, ending) if stem and ending in tags else (part, None)
    return Term(lemma=word, tag=tag) if by == By.LEMMA else Term(keys=[key(word)], tag=tag)


def _matching(expression: str, keys: list[str]) -> list[str]:
    deadline = time.monotonic() + _PATTERN_SECONDS
    repeats = regex.findall(r"\{0*(\d{1,9})", expression)
    try:
        if math.prod(max(1, int(count)) for count in repeats) > _MAX_REPEATS:
            raise TimeoutError
        matches = regex.compile(expression, regex.IGNORECASE).fullmatch
        return [k for k in keys if matches(k, timeout=max(1e-6, deadline - time.monotonic()))]
    except (regex.error, ValueError) as error:
        raise VereditoError(tr("Not a regular expression: {error}", error=error)) from None
    except (TimeoutError, MemoryError, RecursionError):
        raise VereditoError(
            tr("That regular expression takes too long, and was stopped.")
        ) from None


def lines(project: Project, word_ids: Sequence[int]) -> list[Line]:
    words = project.words.by_id(word_ids)
    context = project.search.context(word_ids, _REACH)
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
