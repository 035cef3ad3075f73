"""A search of files or a project, as the rows of a table."""

from collections.abc import Iterator, Sequence
from itertools import batched
from pathlib import Path
from typing import NamedTuple

from annotator.corpus import files
from annotator.corpus.patterns import syntax
from annotator.corpus.patterns.matching import Matcher
from annotator.store import arcs
from annotator.store.records import Layer
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project import access
from annotator.workflow.project.sync import sources
from annotator.workflow.search import concordance, patterns
from annotator.workflow.search.concordance import CONTEXT_WORDS, By
from resources import ud

_PAGE = 2_000


class Row(NamedTuple):
    file: str
    sentence: int
    word: int
    form: str
    left: str
    right: str
    lemma: str
    upos: str
    feats: str
    deprel: str


def search(text: str, paths: Sequence[Path], monitor: Monitor) -> Iterator[Row]:
    if project := access.project_among(paths):
        return _in_project(text, project, monitor)
    return _in_files(text, paths, monitor)


def _in_project(text: str, path: Path, monitor: Monitor) -> Iterator[Row]:
    with access.connect(access.writable(path)) as project:
        sources.synchronize(project, monitor)
        names = project.documents.paths()
        documents = [document.id for document in project.documents.all()]
        ids = concordance.find(project, text, By.FORM, documents, monitor)
        for page in batched(ids, _PAGE):
            for left, word, right, _ in concordance.lines(project, page):
                place = names[word.document_id], word.number or 0, word.position
                relation = arcs.relation_of(word.value(Layer.TREE) or "") or "_"
                values = word.lemma, word.tag or "_", word.feats, relation
                yield Row(*place, word.form, left, right, *values)


def _in_files(text: str, paths: Sequence[Path], monitor: Monitor) -> Iterator[Row]:
    is_simple = not syntax.is_pattern(text)
    terms, centre = concordance.parse(text, ud.TAGS) if is_simple else ([], 0)
    matcher = Matcher(patterns.as_pattern(terms, centre) if terms else syntax.parse(text))
    found = files.find(paths)
    named = zip(
        found,
        files.mirror(found, Path(), paths),
        monitor.parts("Searching", len(found)),
        strict=False,
    )
    has_matches = False
    for path, name, _ in named:
        for number, sentence, at in patterns.matches_in_file(matcher, path):
            has_matches = True
            forms = sentence.forms
            left = " ".join(forms[max(0, at - CONTEXT_WORDS) : at])
            right = " ".join(forms[at + 1 : at + 1 + CONTEXT_WORDS])
            cells = dict(zip(sentence.columns, sentence.rows[at], strict=True))
            values = (cells.get(column, "_") for column in ("LEMMA", "UPOS", "FEATS", "DEPREL"))
            yield Row(name.as_posix(), number, at + 1, forms[at], left, right, *values)
    if not has_matches:
        matcher.check_names()
        if is_simple:
            concordance.check_words(text)
