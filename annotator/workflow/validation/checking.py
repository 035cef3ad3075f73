"""Checking files, and the sentences of a project that have changed."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import batched, groupby
from operator import attrgetter
from pathlib import Path

from annotator.corpus import files
from annotator.corpus.patterns import syntax
from annotator.corpus.patterns.matching import Matcher
from annotator.corpus.reader import read_file
from annotator.corpus.sentence import Sentence
from annotator.errors import FileError
from annotator.store.project import Project
from annotator.store.records import StoredSentence
from annotator.store.repositories.problems import REPEATED_ID, Problem
from annotator.workflow import packs
from annotator.workflow.jobs import process_pool
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project import access, versions
from annotator.workflow.project.patching import as_exported
from annotator.workflow.search.patterns import matches_in
from annotator.workflow.validation import portuguese, ud_validator
from annotator.workflow.validation.findings import (
    SAVED_RULE,
    STALE_DEPS,
    Finding,
    is_advice,
    message,
)
from resources.text import tr

_BATCH_SENTENCES = 600  # for one run of the validator
_MAX_RUNS = 4  # at once
_SENTENCES_AT_ONCE = 20  # a reviewer's key press never waits long for them
_MAX_ALIKE = 3  # findings with one code in one sentence


class Checker:
    def __init__(
        self, language: str | None, rules: Mapping[str, str], ud_only: bool = False
    ) -> None:
        self._language = language
        self._rules = {name: Matcher(syntax.parse(text)) for name, text in rules.items()}
        self._dictionary = packs.built_in().morphology if language == "pt" and not ud_only else None

    def check(self, sentences: Sequence[Sentence]) -> list[Finding]:
        """Return the findings in the order of the text."""
        starts = range(0, len(sentences), _BATCH_SENTENCES)
        with ThreadPoolExecutor(_MAX_RUNS) as pool:
            batches = (sentences[start : start + _BATCH_SENTENCES] for start in starts)
            runs = [pool.submit(ud_validator.validate, batch, self._language) for batch in batches]
            found = list(self._advice(sentences))
        for start, run in zip(starts, runs, strict=True):
            found += [
                finding._replace(sentence=start + finding.sentence) for finding in run.result()
            ]
        alike: Counter[tuple[int, str]] = Counter()
        kept = []
        for finding in sorted(set(found)):
            alike[finding.sentence, finding.code] += 1
            if alike[finding.sentence, finding.code] <= _MAX_ALIKE:
                kept.append(finding)
        return kept

    def _advice(self, sentences: Sequence[Sentence]) -> Iterator[Finding]:
        for at, sentence in enumerate(sentences if self._dictionary else ()):
            for word, code, detail in portuguese.check(sentence, self._dictionary or {}):
                yield Finding(at, sentence.row_lines[word], code, detail)
        for name, matcher in self._rules.items():
            for at, word in matches_in(matcher, sentences):
                yield Finding(at, sentences[at].row_lines[word], SAVED_RULE + name, "")


def _pages[T](items: Iterable[T]) -> Iterator[tuple[T, ...]]:
    return batched(items, _BATCH_SENTENCES * min(_MAX_RUNS, process_pool.cores()))


def check_files(
    paths: Sequence[Path], language: str | None, ud_only: bool, monitor: Monitor
) -> Iterator[str]:
    """Yield `FILE:LINE: cause` for each finding. By default the language is Portuguese, or none."""
    found = files.find(paths)
    detector = packs.built_in().detector
    for path, report in zip(found, monitor.parts(tr("Validating"), len(found)), strict=False):
        checker = None
        seen: set[str | None] = set()
        done = 0
        try:
            for page in _pages(read_file(path)):
                report(done / max(1, path.stat().st_size))
                done += sum(len(sentence.raw) for sentence in page)
                if checker is None:
                    is_foreign = detector.is_foreign(Counter(f for s in page for f in s.forms))
                    checker = Checker(language or (None if is_foreign else "pt"), {}, ud_only)
                findings = checker.check(page)
                for at, sentence in enumerate(page):
                    if (name := sentence.sent_id) and name in seen:
                        findings.append(Finding(at, 0, REPEATED_ID, name))
                    seen.add(name)
                for at, line, code, detail in sorted(findings):
                    yield _line(path, page[at].line + line, code, detail)
        except FileError as error:
            yield str(error)


def _line(path: Path, line: int, code: str, detail: str) -> str:
    return f"{path}:{line}: {message(code, detail)} [{code}]"


def check_changed(path: Path, monitor: Monitor) -> None:
    """Check the project's sentences that have changed since their last check, or have had none."""
    with access.connect(path) as project:
        settings = project.settings()
        checker = Checker(settings.language, settings.rules)
        waiting = project.problems.unchecked([document.id for document in project.documents.all()])
        done = 0
        for page in _pages(waiting):
            report = partial(monitor.progress, tr("Validating"), done / len(waiting))
            done += len(page)
            _check_page(project, checker, page, report)


def _check_page(
    project: Project, checker: Checker, ids: Sequence[int], report: Callable[[], None]
) -> None:
    """Check some sentences. `report` precedes each use of the project, and may pause the job."""
    parts = list(batched(ids, _SENTENCES_AT_ONCE))
    read: dict[int, tuple[StoredSentence, Sentence]] = {}
    for part in parts:
        report()
        read |= {stored.id: (stored, sentence) for stored, sentence in _read(project, part)}
    if not read:
        return
    stored, sentences = zip(*read.values(), strict=True)
    findings = checker.check(sentences)
    findings += [f for at, pair in enumerate(read.values()) for f in _stale_deps(at, *pair)]
    by_sentence = {
        stored[at].id: [*own] for at, own in groupby(sorted(findings), attrgetter("sentence"))
    }
    for part in parts:
        report()
        with project.transaction():
            now = _read(project, part)
            same = {
                s.id: sentence
                for s, sentence in now
                if s.id in read and sentence.raw == read[s.id][1].raw
            }
            faulty = [read[id_][0] for id_ in same if id_ in by_sentence]
            problems = [
                Problem(own.id, words[_word_at(same[own.id], line)].id, line, code, detail)
                for own, words in zip(faulty, project.words.of(faulty), strict=True)
                for _, line, code, detail in by_sentence[own.id]
                if words
            ]
            project.problems.store(
                {id_: sentence.sent_id for id_, sentence in same.items()}, problems
            )


def _read(project: Project, ids: Sequence[int]) -> list[tuple[StoredSentence, Sentence]]:
    with project.database.reading():
        found = project.sentences.by_id(ids).values()
        page = sorted((s for s in found if s.number), key=attrgetter("document_id", "number"))
        return list(zip(page, as_exported(project, page), strict=True))


def _word_at(sentence: Sentence, line: int) -> int:
    """Return the index of the word on a line, or of the next one."""
    return next((word for word, own in enumerate(sentence.row_lines) if own >= line), 0)


def _stale_deps(at: int, stored: StoredSentence, sentence: Sentence) -> Iterator[Finding]:
    if sentence.raw != stored.raw and set(deps := sentence.column("DEPS")) != {"_"}:
        for word, (old, new) in enumerate(
            zip(versions.parse(stored).arcs, sentence.arcs, strict=True)
        ):
            if new and new != old and f"|{new[0]}:{new[1]}" not in f"|{deps[word]}":
                yield Finding(at, sentence.row_lines[word], STALE_DEPS, "")


def check_project(path: Path, ud_only: bool, monitor: Monitor) -> Iterator[str]:
    """Yield `FILE:LINE: cause` for each problem, with the lines that an export would have."""
    check_changed(path, monitor)
    with access.connect(path) as project:
        for document in project.documents.all():
            problems = project.problems.all([document.id])
            starts = {}
            line = 1
            for page in project.sentences.pages(document.id) if problems else ():
                for stored in page:
                    starts[stored.id] = line
                    line += stored.raw.count(b"\n")
            words = project.words.by_id(problem.word_id for problem in problems)
            for sentence, word_id, at, code, detail in problems:
                if not (ud_only and is_advice(code)):
                    word = words[word_id]
                    place = f"sentence {word.number}, word {word.position} “{word.form}”"
                    yield f"{_line(document.path, starts[sentence] + at, code, detail)} ({place})"


def save_rule(project: Project, name: str, pattern: str | None) -> None:
    """Make a pattern's matches problems, or with None stop doing so."""
    rules = {other: text for other, text in project.settings().rules.items() if other != name}
    if pattern is not None:
        Matcher(syntax.parse(pattern))
        rules[name] = pattern
    with project.transaction():
        project.update_settings(rules=rules, validates=True)
        project.problems.check_again()
