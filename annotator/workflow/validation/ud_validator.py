"""UD's own validator, which is under the GPL and so is run as a separate process."""

import re
import subprocess
import tempfile
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

from annotator.corpus.sentence import STANDARD_COLUMNS, Sentence
from annotator.errors import VereditoError
from annotator.workflow.validation.findings import NOT_VALIDATED, Finding
from resources import programs
from resources.text import tr

_ERROR = re.compile(r"^\[Line (\w+) Sent .*?\]: \[L\d \w+ (\S+)\] (.*)", re.MULTILINE)
_MAX_DETAIL = 300


def validate(sentences: Sequence[Sentence], language: str | None) -> list[Finding]:
    """Return the errors of levels 1 to 5, or without a language of levels 1 to 3.

    Repeated sentence ids are left to the caller, who sees the whole file.
    """
    texts = list(map(_as_conllu, sentences))
    is_whole = [text.endswith((b"\n\n", b"\n\r\n")) for text in texts]
    texts[:-1] = [
        t if whole else t.rstrip() + b"\n\n" for t, whole in zip(texts[:-1], is_whole, strict=False)
    ]
    output = _run(b"".join(texts), language)
    if not re.search(r"^\*\*\* (PASSED|FAILED)", output, re.MULTILINE):
        return _after_a_crash(sentences, language, output)
    starts = list(accumulate((text.count(b"\n") for text in texts), initial=0))
    found = [
        Finding(at, 0, "missing-empty-line", "Missing empty line after the last sentence.")
        for at, whole in enumerate(is_whole[:-1])
        if not whole
    ]
    for number, code, detail in _ERROR.findall(output):
        line = max(0, int(number) - 1) if number.isdecimal() else 0
        at = min(bisect_right(starts, line), len(sentences)) - 1
        found.append(Finding(at, line - starts[at], code, detail.strip()[:_MAX_DETAIL]))
    return found


def _run(data: bytes, language: str | None) -> str:
    options = ["--lang", language or "ud", "--level", "5" if language else "3", "--max-err", "0"]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "sentences.conllu")
        path.write_bytes(data)
        command = [*programs.command("ud-validator", "-m", "udtools.cli"), str(path), *options]
        done = subprocess.run(
            [*command, "--no-warnings", "--exclude", "non-unique-sent-id"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
            creationflags=programs.NO_CONSOLE,
        )
    return (done.stdout + done.stderr).decode(errors="replace")


def _after_a_crash(
    sentences: Sequence[Sentence], language: str | None, output: str
) -> list[Finding]:
    """Find the sentences that the validator fails on, by halving."""
    cause = output.strip().rpartition("\n")[2][:_MAX_DETAIL]
    if "***" not in _run(b"", language):
        raise VereditoError(tr("UD's validator cannot run: {cause}", cause=cause))
    if len(sentences) == 1:
        return [Finding(0, 0, NOT_VALIDATED, cause)]
    half = len(sentences) // 2
    later = validate(sentences[half:], language)
    return validate(sentences[:half], language) + [
        f._replace(sentence=f.sentence + half) for f in later
    ]


def _as_conllu(sentence: Sentence) -> bytes:
    """Return a sentence in the ten standard columns, on the same lines."""
    if sentence.columns == STANDARD_COLUMNS:
        return sentence.raw

    def standard(line: str) -> str:
        cells = dict(zip(sentence.columns, line.split("\t"), strict=False))
        is_row = len(cells) == len(sentence.columns) and not line.startswith("#")
        return "\t".join(cells.get(name, "_") for name in STANDARD_COLUMNS) if is_row else line

    return "\n".join(map(standard, sentence.raw.decode().replace("\r", "").split("\n"))).encode()
