"""Tagging files straight to files, with no project."""

import dataclasses
import json
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

from annotator.corpus import files
from annotator.corpus.reader import read_file
from annotator.corpus.sentence import Sentence
from annotator.errors import FileError
from annotator.store.vote import NOT_ASKED
from annotator.workflow.jobs.failures import EXPECTED_ERRORS, describe
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.packs import EngineChoice, open_pack
from annotator.workflow.tagging import raw_text
from annotator.workflow.tagging.checkpoint import Checkpoint
from annotator.workflow.tagging.engine_pool import engines_for
from annotator.workflow.tagging.input_checks import check_input
from annotator.workflow.tagging.voting import VoteRequest, WordVote, vote
from engines.packs.pack import Pack
from engines.text.forms import key
from resources.text import tr


@dataclass(frozen=True)
class Request:
    inputs: Sequence[Path]
    output: Path
    pack: Path | None = None
    engines: EngineChoice = field(default_factory=EngineChoice)
    ambiguous_only: bool = False
    retag: bool = False
    votes: Path | None = None


@dataclass
class Outcome:
    files: int = 0
    words: int = 0
    changed: int = 0
    doubted: int = 0  # tags that were kept, though the vote is for another
    errors_ambiguous: float = 0  # expected
    errors_other: float = 0
    engines: tuple[str, ...] = ()
    device: str = ""
    failures: list[str] = field(default_factory=list)


def annotate(request: Request, monitor: Monitor) -> Outcome:
    """Tag the files. One that cannot be read is listed in the outcome, and stops no other."""
    with tempfile.TemporaryDirectory() as scratch:
        return _annotate(request, Path(scratch), monitor)


def _annotate(request: Request, scratch: Path, monitor: Monitor) -> Outcome:
    targets = _targets(request)
    pack = open_pack(request.pack, monitor)
    conllu = {
        s: scratch / f"{n}.conllu" if raw_text.is_raw(s) else s for n, s in enumerate(targets)
    }
    outcome = Outcome()
    sizes = _check(conllu, pack, request.pack is None, outcome, monitor)
    if not sizes:
        return outcome
    names = dict(zip(targets, files.mirror(list(targets), Path(), request.inputs), strict=True))
    with Checkpoint(
        request.output if len(targets) > 1 else None, _settings(request, pack)
    ) as checkpoint:
        todo = [source for source in sizes if not checkpoint.has(source, targets[source])]
        if resumed := len(sizes) - len(todo):
            monitor.notice(f"Resuming: {tr('%n file(s)', None, resumed)} had been finished before.")
        total = sum(sizes[source] for source in todo)
        writer = _Writer(request, pack, outcome)
        with engines_for(pack, request.engines, total, monitor, request.ambiguous_only) as ensemble:
            report = monitor.stage("Tagging")
            answered = vote(
                ensemble,
                request.engines.method,
                _questions({source: conllu[source] for source in todo}),
                bool(request.votes),
            )
            for source, group in groupby(answered, lambda pair: pair[0].origin[0]):
                with checkpoint.writing(source, targets[source]) as (output, votes):
                    for number, (question, answers) in enumerate(group, 1):
                        output.write(writer.tagged(question.origin[1], question, answers))
                        if request.votes:
                            votes.write(writer.votes(names[source], number, question, answers))
                        report(outcome.words / max(1, total))
                outcome.files += 1
            outcome.engines = ensemble.engines
            outcome.device = ensemble.device
        checkpoint.finish(list(sizes), request.votes)
    return outcome


def _settings(request: Request, pack: Pack) -> str:
    """Return all the settings that affect the output, as text."""
    choice = dataclasses.replace(request.engines, cluster=None)
    return repr((pack.label, choice, request.ambiguous_only, request.retag, bool(request.votes)))


def _targets(request: Request) -> dict[Path, Path]:
    output = request.output
    # What an earlier run left in a subfolder of the input is not input.
    is_inside = not any(path.resolve().is_relative_to(output.resolve()) for path in request.inputs)
    sources = files.find(request.inputs, output.resolve() if is_inside else None)
    if len(request.inputs) == 1 and request.inputs[0].is_file() and not output.is_dir():
        targets = {sources[0]: output}
    else:
        if output.is_file():
            raise FileError(output, "is a file, but several inputs need a folder")
        targets = dict(zip(sources, files.mirror(sources, output, request.inputs), strict=True))
        targets |= {s: t.with_suffix(".conllu") for s, t in targets.items() if raw_text.is_raw(s)}
    inputs = {source.resolve() for source in sources}
    for target, count in Counter(targets.values()).items():
        if count > 1:
            raise FileError(target, "would be the output of two inputs")
    for source, target in targets.items():
        if target.resolve() in inputs and target.resolve() != source.resolve():
            raise FileError(target, f"is an input, and would be replaced by the tags of {source}")
    if request.votes and request.votes.resolve() in {*inputs, *map(Path.resolve, targets.values())}:
        raise FileError(request.votes, "is also an input or output; give --votes a file of its own")
    return targets


def _check(
    sources: dict[Path, Path], pack: Pack, check_language: bool, outcome: Outcome, monitor: Monitor
) -> dict[Path, int]:
    """Read every file through before any engine starts. Returns the sound ones' word counts."""
    sizes = {}
    report = monitor.stage("Reading")
    for done, (source, conllu) in enumerate(sources.items()):
        report(done / len(sources))
        try:
            if conllu != source:
                raw_text.tokenize(source, conllu, pack, monitor)
            found = check_input(source, read_file(conllu), pack)
            if check_language:
                found.check_language(pack)
        except EXPECTED_ERRORS as error:
            outcome.failures.append(describe(error))
            continue
        sizes[source] = found.words
        for notice in found.notices:
            monitor.notice(notice)
    return sizes


def _questions(sources: dict[Path, Path]) -> Iterator[VoteRequest[tuple[Path, Sentence]]]:
    for source, conllu in sources.items():
        for sentence in read_file(conllu):
            yield VoteRequest(sentence.forms, sentence.tags, (source, sentence))


class _Writer:
    def __init__(self, request: Request, pack: Pack, outcome: Outcome) -> None:
        self._retag = request.retag
        self._outcome = outcome
        ambiguous = frozenset(pack.manifest.ambiguous)
        self._is_ambiguous = lru_cache(100_000)(lambda form: key(form) in ambiguous)
        self._all_words = not request.ambiguous_only

    def tagged(
        self, sentence: Sentence, question: VoteRequest[Any], answers: list[WordVote]
    ) -> bytes:
        outcome = self._outcome
        cells = {}
        outcome.words += len(answers)
        for word, _, ambiguous, existing, risk in self._in_scope(question, answers):
            if answers[word].tag != existing:
                if existing is None or self._retag:
                    cells[word, "UPOS"] = answers[word].tag
                else:
                    outcome.doubted += 1
            if ambiguous:
                outcome.errors_ambiguous += risk
            else:
                outcome.errors_other += risk
        outcome.changed += len(cells)
        return sentence.patched(cells)

    def votes(
        self, file: Path, number: int, question: VoteRequest[Any], answers: list[WordVote]
    ) -> bytes:
        lines = []
        name = file.as_posix()
        for word, form, _, existing, risk in self._in_scope(question, answers):
            cast = dict(zip(answers[word].engines, answers[word].ballots, strict=True))
            record: dict[str, object] = {
                "file": name,
                "sentence": number,
                "word": word + 1,
                "form": form,
            }
            record |= {"existing": existing, "tag": answers[word].tag, "risk": round(risk, 7)}
            record["votes"] = {engine: tag for engine, tag in cast.items() if tag != NOT_ASKED}
            if spared := [engine for engine, tag in cast.items() if tag == NOT_ASKED]:
                record["not_asked"] = spared
            lines.append(json.dumps(record, ensure_ascii=False) + "\n")
        return "".join(lines).translate(_LINE_SEPARATORS).encode(errors="backslashreplace")

    def _in_scope(
        self, question: VoteRequest[Any], answers: list[WordVote]
    ) -> Iterator[tuple[int, str, bool, str | None, float]]:
        """Yield each word's index, form, ambiguity, existing tag, and the written tag's risk."""
        words = zip(question.forms, question.tags, answers, strict=True)
        for index, (form, existing, answer) in enumerate(words):
            ambiguous = self._is_ambiguous(form)
            if ambiguous or self._all_words:
                risk = None if self._retag else answer.file_risk
                yield index, form, ambiguous, existing, answer.risk if risk is None else risk


# Some readers of JSON Lines break lines at these, which JSON itself leaves unescaped.
_LINE_SEPARATORS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
