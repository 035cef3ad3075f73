"""Writing one file's tags and votes, and counting what was done."""

import json
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO

from annotator.corpus.sentence import Sentence
from annotator.store.vote import NOT_ASKED
from annotator.workflow.tagging.layer_writer import LayerCounts, fill_layers
from annotator.workflow.tagging.voting import Answer, WordVote
from engines.text.forms import key
from engines.voting.consistency import MIN_RISK, Consistency

# Some readers of JSON Lines break lines at these, which JSON itself leaves unescaped.
_LINE_SEPARATORS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
_BYTES_IN_MEMORY = 1 << 22


@dataclass
class Outcome:
    files: int = 0
    words: int = 0
    changed: int = 0
    doubted: int = 0  # tags that were kept, though the vote is for another
    errors_ambiguous: float = 0  # expected
    errors_other: float = 0
    layers: LayerCounts = field(default_factory=LayerCounts)  # besides UPOS
    engines: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()  # of the engines
    device: str = ""
    failures: list[str] = field(default_factory=list)

    def expect(self, errors: float, ambiguous: bool) -> None:
        if ambiguous:
            self.errors_ambiguous += errors
        else:
            self.errors_other += errors


@dataclass(frozen=True)
class Scope:
    """Which words are tagged, and which are recorded."""

    is_ambiguous: Callable[[str], bool]
    ambiguous_only: bool
    retag: bool
    with_votes: bool
    layers: tuple[str, ...]
    encoders: Mapping[str, str]  # by engine


class FileWriter:
    """Tags one file's sentences. Kept tags' risks depend on the whole file: `finish` gives them."""

    def __init__(self, name: Path, scope: Scope, outcome: Outcome) -> None:
        self._name = name.as_posix()
        self._scope = scope
        self._outcome = outcome
        self._sentences = 0
        self._consistency = Consistency()
        self._doubts: Counter[tuple[str, str, str, float]] = Counter()  # form, vote, tag, risk
        self._votes = tempfile.SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115

    def tagged(self, sentence: Sentence, voted: Answer[Any]) -> bytes:
        """Return the sentence as it is to be written."""
        outcome = self._outcome
        layers = self._scope.layers
        answers = voted.words
        cells = {}
        others: dict[tuple[int, str], str] = {}
        records: list[dict[str, Any]] = []
        if voted.layers:
            known = voted.request.known
            others, records = fill_layers(sentence, known, voted.layers, outcome.layers)
        self._sentences += 1
        outcome.words += len(answers)
        for word, form, ambiguous, existing, answer in self._in_scope(sentence, answers):
            risk = answer.risk
            kept = None if self._scope.retag and "upos" in layers else existing
            if kept:
                risk = answer.file_risk or 0
                outcome.doubted += answer.tag != kept
                self._consistency.add(key(form), answer.tag, answer.risk, kept)
            elif answer.tag != existing and "upos" in layers:
                cells[word, "UPOS"] = answer.tag
            if kept and risk >= MIN_RISK:
                self._doubts[form, answer.tag, kept, round(risk, 4)] += 1
            else:
                outcome.expect(risk, ambiguous)
            if self._scope.with_votes:
                record = self._record(word, form, existing, answer, risk)
                self._votes.write(_line(record | {"layers": records[word]} if records else record))
        outcome.changed += len(cells)
        return sentence.patched(cells | others)

    def finish(self, votes: BinaryIO) -> None:
        for (form, vote, tag, risk), count in self._doubts.items():
            errors = count * self._consistency.weighed(key(form), vote, tag, risk)
            self._outcome.expect(errors, self._scope.is_ambiguous(form))
        with self._votes as unweighed:
            unweighed.seek(0)
            if self._doubts:
                votes.writelines(map(self._weighed_line, unweighed))
            else:
                shutil.copyfileobj(unweighed, votes)

    def _in_scope(
        self, sentence: Sentence, answers: list[WordVote]
    ) -> Iterator[tuple[int, str, bool, str | None, WordVote]]:
        words = zip(sentence.forms, sentence.tags, answers, strict=True)
        for index, (form, existing, answer) in enumerate(words):
            ambiguous = self._scope.is_ambiguous(form)
            if ambiguous or not self._scope.ambiguous_only:
                yield index, form, ambiguous, existing, answer

    def _record(
        self, word: int, form: str, existing: str | None, answer: WordVote, risk: float
    ) -> dict[str, object]:
        cast = dict(zip(answer.engines, answer.ballots, strict=True))
        record: dict[str, object] = {
            "file": self._name,
            "sentence": self._sentences,
            "word": word + 1,
            "form": form,
            "existing": existing,
            "tag": answer.tag,
            "risk": round(risk, 7),
            "votes": {engine: tag for engine, tag in cast.items() if tag != NOT_ASKED},
        }
        if encoders := {e: self._scope.encoders[e] for e in cast if e in self._scope.encoders}:
            record["encoders"] = encoders
        if spared := [engine for engine, tag in cast.items() if tag == NOT_ASKED]:
            record["not_asked"] = spared
        return record

    def _weighed_line(self, line: bytes) -> bytes:
        record = json.loads(line)
        if not record["existing"] or record["risk"] < MIN_RISK:
            return line
        risk = self._consistency.weighed(
            key(record["form"]), record["tag"], record["existing"], record["risk"]
        )
        return _line(record | {"risk": round(risk, 7)})


def _line(record: dict[str, object]) -> bytes:
    text = json.dumps(record, ensure_ascii=False) + "\n"
    return text.translate(_LINE_SEPARATORS).encode(errors="backslashreplace")
