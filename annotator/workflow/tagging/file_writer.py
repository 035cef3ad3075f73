"""Filling files' sentences, writing them with their votes, and counting what was done."""

import json
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, BinaryIO, NamedTuple

from annotator.corpus.reader import parse_sentence
from annotator.corpus.sentence import Sentence
from annotator.store.vote import NOT_ASKED
from annotator.workflow.tagging.layer_writer import (
    LayerCounts,
    fill_layers,
    layer_records,
    own_values,
)
from annotator.workflow.tagging.voting import Answer, VoteRequest, WordVote, answers_to
from engines.text.forms import key
from engines.voting.consistency import MIN_RISK, Consistency
from engines.voting.ensemble import Ensemble

# Some readers of JSON Lines break lines at these, which JSON itself leaves unescaped.
_LINE_SEPARATORS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
_BYTES_IN_MEMORY = 1 << 22

_Doubt = tuple[str, str, str, float]  # a key, the vote, the tag that was kept, and its risk
_key = lru_cache(100_000)(key)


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

    def add(self, part: "Outcome") -> None:
        self.words += part.words
        self.changed += part.changed
        self.doubted += part.doubted
        self.errors_ambiguous += part.errors_ambiguous
        self.errors_other += part.errors_other
        self.layers.update(part.layers)


@dataclass(frozen=True)
class Scope:
    """Which words are tagged, and which are recorded."""

    ambiguous: frozenset[str]
    ambiguous_only: bool
    retag: bool
    with_votes: bool
    method: str
    layers: tuple[str, ...]
    encoders: Mapping[str, str]  # by engine


class Numbered(NamedTuple):
    """A sentence of an input."""

    name: str  # the file's, in the votes
    number: int
    sentence: Sentence

    def __reduce__(self) -> tuple[Any, ...]:
        """Go to a worker as bytes, which it parses sooner than this process could pickle rows."""
        return _parsed, (self.name, self.number, self.sentence.raw, self.sentence.columns)


def _parsed(name: str, number: int, raw: bytes, columns: tuple[str, ...]) -> Numbered:
    return Numbered(name, number, parse_sentence(raw, columns))


@dataclass
class Part:
    """Some sentences of one file, ready to be written."""

    name: str
    text: bytearray = field(default_factory=bytearray)
    votes: bytearray = field(default_factory=bytearray)
    outcome: Outcome = field(default_factory=Outcome)
    consistency: Consistency = field(default_factory=Consistency)
    doubts: Counter[_Doubt] = field(default_factory=Counter)


def tag_batch(scope: Scope, ensemble: Ensemble, batch: Sequence[Numbered]) -> list[Part]:
    """Do all for some sentences that any process can, so that little is left to the writing one."""
    questions = []
    for each in batch:
        sentence = each.sentence
        is_constrained = scope.layers != ("upos",) or any(sentence.relations)
        known = own_values(sentence, scope.layers if scope.retag else ()) if is_constrained else ()
        questions.append(VoteRequest(sentence.forms, sentence.tags, each, known, sentence.ranges))
    prediction = ensemble.predict_batch([question.query for question in questions])
    parts = {name: Part(name) for name in dict.fromkeys(each.name for each in batch)}
    for answer in answers_to(questions, prediction, scope.method, ensemble.tags, scope.with_votes):
        _add_sentence(parts[answer.request.origin.name], scope, answer)
    return list(parts.values())


def _add_sentence(part: Part, scope: Scope, voted: Answer[Numbered]) -> None:
    request = voted.request
    sentence = request.origin.sentence
    outcome = part.outcome
    cells = {}
    others: dict[tuple[int, str], str] = {}
    records: list[dict[str, Any]] = []
    if voted.layers:
        others = fill_layers(sentence, request.known, voted.layers, outcome.layers)
        records = layer_records(sentence, request.known, voted.layers) if scope.with_votes else []
    outcome.words += len(voted.words)
    words = zip(map(_key, request.forms), request.tags, voted.words, strict=True)
    for word, (form_key, existing, answer) in enumerate(words):
        ambiguous = form_key in scope.ambiguous
        if scope.ambiguous_only and not ambiguous:
            continue
        risk = answer.risk
        kept = None if scope.retag and "upos" in scope.layers else existing
        if kept:
            risk = answer.file_risk or 0
            outcome.doubted += answer.tag != kept
            part.consistency.add(form_key, answer.tag, answer.risk, kept)
        elif answer.tag != existing and "upos" in scope.layers:
            cells[word, "UPOS"] = answer.tag
        if kept and risk >= MIN_RISK:
            part.doubts[form_key, answer.tag, kept, round(risk, 4)] += 1
        else:
            outcome.expect(risk, ambiguous)
        if scope.with_votes:
            record = _record(request, word, answer, risk, scope.encoders)
            part.votes += _line(record | {"layers": records[word]} if records else record)
    outcome.changed += len(cells)
    part.text += sentence.patched(cells | others)


def _record(
    request: VoteRequest[Numbered],
    word: int,
    answer: WordVote,
    risk: float,
    encoders: Mapping[str, str],
) -> dict[str, object]:
    cast = dict(zip(answer.engines, answer.ballots, strict=True))
    record: dict[str, object] = {
        "file": request.origin.name,
        "sentence": request.origin.number,
        "word": word + 1,
        "form": request.forms[word],
        "existing": request.tags[word],
        "tag": answer.tag,
        "risk": round(risk, 7),
        "votes": {engine: tag for engine, tag in cast.items() if tag != NOT_ASKED},
    }
    if used := {engine: encoders[engine] for engine in cast if engine in encoders}:
        record["encoders"] = used
    if spared := [engine for engine, tag in cast.items() if tag == NOT_ASKED]:
        record["not_asked"] = spared
    return record


def write_file(
    parts: Iterable[Part], scope: Scope, outcome: Outcome, output: BinaryIO, votes: BinaryIO
) -> Iterator[None]:
    """Write one file, yielding after each part. Kept tags' risks depend on the whole of it."""
    consistency = Consistency()
    doubts: Counter[_Doubt] = Counter()
    with tempfile.SpooledTemporaryFile(_BYTES_IN_MEMORY) as unweighed:
        for part in parts:
            output.write(part.text)
            unweighed.write(part.votes)
            outcome.add(part.outcome)
            consistency.update(part.consistency)
            doubts.update(part.doubts)
            yield
        for doubt, count in doubts.items():
            outcome.expect(count * consistency.weighed(*doubt), doubt[0] in scope.ambiguous)
        unweighed.seek(0)
        if doubts:
            votes.writelines(_weighed_line(line, consistency) for line in unweighed)
        else:
            shutil.copyfileobj(unweighed, votes)


def _weighed_line(line: bytes, consistency: Consistency) -> bytes:
    record = json.loads(line)
    if not record["existing"] or record["risk"] < MIN_RISK:
        return line
    doubt = key(record["form"]), record["tag"], record["existing"], record["risk"]
    return _line(record | {"risk": round(consistency.weighed(*doubt), 7)})


def _line(record: dict[str, object]) -> bytes:
    text = json.dumps(record, ensure_ascii=False) + "\n"
    return text.translate(_LINE_SEPARATORS).encode(errors="backslashreplace")
