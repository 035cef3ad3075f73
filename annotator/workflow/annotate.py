"""Tagging files straight to files, with no project."""

import json
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from annotator.corpus import files
from annotator.corpus.reader import read_file
from annotator.corpus.sentence import Sentence
from annotator.errors import FileError
from annotator.workflow.monitor import EXPECTED_ERRORS, Monitor, describe
from annotator.workflow.packs import EngineChoice, open_pack, start_engines
from annotator.workflow.survey import survey
from annotator.workflow.voting import Answer, Question, vote
from engines.forms import key
from engines.pack import Pack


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
    """A file that cannot be read is listed in the outcome, and does not stop the others."""
    targets = _targets(request)
    pack = open_pack(request.pack, monitor)
    outcome = Outcome()
    sizes = _check(list(targets), pack, request.pack is None, outcome, monitor)
    if not sizes:
        return outcome
    ensemble = start_engines(pack, request.engines, monitor)
    names = dict(zip(targets, files.mirror(list(targets), Path(), request.inputs), strict=True))
    report, total = monitor.stage("Tagging"), max(1, sum(sizes.values()))
    writer = _Writer(request, pack, outcome)
    with ExitStack() as stack:
        votes = request.votes and stack.enter_context(files.replacing(request.votes))
        answered = vote(ensemble, request.engines.method, _questions(list(sizes)))
        for source, group in groupby(answered, lambda pair: pair[0].origin[0]):
            with files.replacing(targets[source]) as output:
                for number, (question, answers) in enumerate(group, 1):
                    sentence = question.origin[1]
                    output.write(writer.tagged(sentence, answers))
                    if votes:
                        votes.write(writer.votes(names[source], number, sentence, answers))
                    report(outcome.words / total)
            outcome.files += 1
    outcome.engines, outcome.device = ensemble.engines, ensemble.device
    return outcome


def _targets(request: Request) -> dict[Path, Path]:
    sources, output = files.find(request.inputs), request.output
    if len(request.inputs) == 1 and request.inputs[0].is_file() and not output.is_dir():
        targets = {sources[0]: output}
    else:
        if output.is_file():
            raise FileError(output, "is a file, but several inputs need a folder")
        if not any(path.resolve().is_relative_to(output.resolve()) for path in request.inputs):
            # What an earlier run left in a subfolder of the input is not input.
            sources = [s for s in sources if not s.resolve().is_relative_to(output.resolve())]
        if not sources:
            raise FileError(request.inputs[0], "no CoNLL-U files here but earlier results")
        targets = dict(zip(sources, files.mirror(sources, output, request.inputs), strict=True))
    inputs = {source.resolve() for source in sources}
    for source, target in targets.items():
        if target.resolve() in inputs and target.resolve() != source.resolve():
            raise FileError(target, f"is an input, and would be replaced by the tags of {source}")
    if request.votes and request.votes.resolve() in inputs | {
        t.resolve() for t in targets.values()
    }:
        raise FileError(request.votes, "is also an input or output; give --votes a file of its own")
    return targets


def _check(
    sources: list[Path], pack: Pack, check_language: bool, outcome: Outcome, monitor: Monitor
) -> dict[Path, int]:
    """Read every file through before any engine starts. Returns the sound ones' word counts."""
    sizes, report = {}, monitor.stage("Reading")
    for done, source in enumerate(sources):
        report(done / len(sources))
        try:
            found = survey(source, read_file(source), pack)
            if check_language:
                found.check_language(pack)
        except EXPECTED_ERRORS as error:
            outcome.failures.append(describe(error))
            continue
        sizes[source] = found.words
        for notice in found.notices:
            monitor.notice(notice)
    return sizes


def _questions(sources: list[Path]) -> Iterator[Question[tuple[Path, Sentence]]]:
    for source in sources:
        for sentence in read_file(source):
            yield Question(sentence.forms, sentence.tags, (source, sentence))


class _Writer:
    def __init__(self, request: Request, pack: Pack, outcome: Outcome) -> None:
        self._request, self._outcome = request, outcome
        self._ambiguous = frozenset(pack.manifest.ambiguous)

    def tagged(self, sentence: Sentence, answers: list[Answer]) -> bytes:
        outcome, cells = self._outcome, {}
        outcome.words += len(answers)
        for word, _, ambiguous, existing, risk in self._in_scope(sentence, answers):
            if answers[word].tag != existing:
                if existing is None or self._request.retag:
                    cells[word, "UPOS"] = answers[word].tag
                else:
                    outcome.doubted += 1
            if ambiguous:
                outcome.errors_ambiguous += risk
            else:
                outcome.errors_other += risk
        outcome.changed += len(cells)
        return sentence.patched(cells)

    def votes(self, file: Path, number: int, sentence: Sentence, answers: list[Answer]) -> bytes:
        records = (
            {
                "file": file.as_posix(),
                "sentence": number,
                "word": word + 1,
                "form": form,
                "existing": existing,
                "tag": answers[word].tag,
                "risk": round(risk, 7),
                "votes": dict(zip(answers[word].engines, answers[word].ballots, strict=True)),
            }
            for word, form, _, existing, risk in self._in_scope(sentence, answers)
        )
        text = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
        return text.translate(_LINE_SEPARATORS).encode(errors="backslashreplace")

    def _in_scope(
        self, sentence: Sentence, answers: list[Answer]
    ) -> Iterator[tuple[int, str, bool, str | None, float]]:
        """Index, form, whether ambiguous, existing tag, and the risk of the tag to be written."""
        words = zip(sentence.forms, sentence.tags, answers, strict=True)
        for index, (form, existing, answer) in enumerate(words):
            ambiguous = key(form) in self._ambiguous
            if ambiguous or not self._request.ambiguous_only:
                risk = None if self._request.retag else answer.file_risk
                yield index, form, ambiguous, existing, answer.risk if risk is None else risk


# Some readers of JSON Lines break lines at these, which JSON itself leaves unescaped.
_LINE_SEPARATORS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
