"""Reads CoNLL-U and CoNLL-U Plus as a stream, keeping every byte.

It refuses what would leave in doubt which cell is a word's UPOS, or which words make a sentence.
Any other breach of the format is carried through.
"""

import io
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import BinaryIO

from conllu.exceptions import ParseException
from conllu.parser import parse_id_value

from annotator.corpus.sentence import STANDARD_COLUMNS, Range, Sentence
from annotator.errors import FileError
from resources.text import tr

MAX_LINE_BYTES = 1_000_000
MAX_SENTENCE_WORDS = 100_000
MAX_SENTENCE_LINES = 300_000
MAX_SENTENCE_BYTES = 32_000_000  # with comments and blank lines
_CONFLICT_MARKERS = ("<<<<<<<", "=======", ">>>>>>>", "|||||||")


class _BadLine(Exception):
    """The cause alone; the reader adds the file and line."""


def read_file(path: Path) -> Iterator[Sentence]:
    with path.open("rb") as stream:
        yield from read(stream, path)


def parse_sentence(raw: bytes, columns: tuple[str, ...]) -> Sentence:
    """Parse a sentence from the `raw` and `columns` that it was read with."""
    return next(read(io.BytesIO(raw), "stored sentence", columns))


def read(
    stream: BinaryIO, name: Path | str, columns: tuple[str, ...] = STANDARD_COLUMNS
) -> Iterator[Sentence]:
    sentence = Sentence(1, columns)
    rows = sentence.rows
    (width, id_at, form_at) = _layout(columns)
    lines: list[bytes] = []
    comments: list[str] = []  # those since the sentence ended: the next one's, if there is one
    end = 0  # how many of `lines` are the sentence's for certain; 0 until its blank line
    size = 0
    has_other_rows = False
    try:
        for raw in iter(partial(stream.readline, MAX_LINE_BYTES + 1), b""):
            text = _decode(raw)
            if not text or text.isspace():
                if rows and not end:
                    end = len(lines) + 1
            elif text[0] == "#":
                (comments if end else sentence.comments).append(text)
                if (end or not rows) and (declared := _declared_columns(text)):
                    if has_other_rows and not end and declared != columns:
                        raise _BadLine(tr("global.columns changes inside a sentence"))
                    columns = declared
                    (width, id_at, form_at) = _layout(declared)
            else:
                if end:
                    sentence.raw = b"".join(lines[:end])
                    yield sentence
                    size -= len(sentence.raw)
                    sentence = Sentence(sentence.line + end, comments=comments)
                    rows = sentence.rows
                    lines = lines[end:]
                    comments = []
                    end = 0
                    has_other_rows = False
                sentence.columns = columns
                cells = text.split("\t")
                if len(cells) == width and cells[id_at] == str(len(rows) + 1) and cells[form_at]:
                    rows.append(cells)
                    sentence.row_lines.append(len(lines))
                else:
                    _add_other_row(sentence, cells)
                    has_other_rows = True
            size += len(raw)
            if size > MAX_SENTENCE_BYTES or len(lines) >= MAX_SENTENCE_WORDS:
                _check_size(len(rows), len(lines) + 1, size)
            lines.append(raw)
    except _BadLine as cause:
        raise FileError(name, str(cause), sentence.line + len(lines)) from None
    sentence.raw = b"".join(lines)
    yield sentence


def _layout(columns: tuple[str, ...]) -> tuple[int, int, int]:
    return len(columns), columns.index("ID"), columns.index("FORM")


def _check_size(words: int, lines: int, size: int) -> None:
    if words > MAX_SENTENCE_WORDS:
        raise _BadLine(
            tr(
                "the sentence has more than the limit of {max_sentence_words:,} words",
                max_sentence_words=MAX_SENTENCE_WORDS,
            )
        )
    if lines > MAX_SENTENCE_LINES or size > MAX_SENTENCE_BYTES:
        raise _BadLine(
            tr(
                "the sentence, with its comments and blank lines, is over the limit of "
                "{max_sentence_lines:,} lines or {max_sentence_bytes:,} bytes",
                max_sentence_lines=MAX_SENTENCE_LINES,
                max_sentence_bytes=MAX_SENTENCE_BYTES,
            )
        )


def _decode(raw: bytes) -> str:
    try:
        text = raw.decode().rstrip("\r\n").removeprefix("\ufeff")
    except UnicodeDecodeError:
        if len(raw) <= MAX_LINE_BYTES:
            raise _BadLine(tr("not UTF-8 text; CoNLL-U files must be saved as UTF-8")) from None
        text = ""
    if "\r" in text:
        raise _BadLine(
            tr("a carriage return inside the line; save the file with LF or CRLF line ends")
        )
    if len(raw) > MAX_LINE_BYTES:
        raise _BadLine(
            tr(
                "the line is longer than the limit of {max_line_bytes:,} bytes",
                max_line_bytes=MAX_LINE_BYTES,
            )
        )
    if "\0" in text:
        raise _BadLine(tr("a NUL byte: this is a binary file or UTF-16, not UTF-8 text"))
    return text


def _declared_columns(comment: str) -> tuple[str, ...] | None:
    key, _, value = comment[1:].partition("=")
    if key.strip() != "global.columns":
        return None
    columns = tuple(value.split())
    for name in ("ID", "FORM", "UPOS"):
        if columns.count(name) != 1:
            raise _BadLine(tr("global.columns must name one {name} column", name=name))
    return columns


def _add_other_row(sentence: Sentence, cells: list[str]) -> None:
    """Add a range or pass over an empty node. Raise for any other row but the next word."""
    columns = sentence.columns
    if cells[0].startswith(_CONFLICT_MARKERS):
        raise _BadLine(tr("a Git conflict marker; resolve the conflict first"))
    if cells[0].removeprefix('"')[:1] in tuple("#0123456789") and cells[0][0] == '"':
        raise _BadLine(
            tr("a spreadsheet has put this line in quotes; save the file without quoting")
        )
    if len(cells) != len(columns):
        raise _BadLine(_column_fault(cells, len(columns)))
    identifier = cells[columns.index("ID")]
    form = cells[columns.index("FORM")]
    expected = len(sentence.rows) + 1
    if identifier == str(expected):
        raise _BadLine(tr("the FORM is empty"))
    try:
        parsed = parse_id_value(identifier)
    except (ParseException, ValueError):
        parsed = None
    if parsed is None:
        raise _BadLine(
            tr("{identifier!r} is not an ID such as 1, 2-3 or 4.1", identifier=identifier[:40])
        )
    if isinstance(parsed, int):
        hint = "; " + tr("is the blank line before this sentence missing?") if parsed == 1 else ""
        raise _BadLine(
            tr("word ID {parsed} where {expected} was expected", parsed=parsed, expected=expected)
            + hint
        )
    if parsed[1] == "-":
        misc = cells[columns.index("MISC")] if "MISC" in columns else "_"
        sentence.ranges.append(Range(parsed[0], parsed[2], form, misc))


def _column_fault(cells: list[str], expected: int) -> str:
    if len(cells) > 1:
        return tr(
            "{count} tab-separated columns where {expected} were expected",
            count=len(cells),
            expected=expected,
        )
    if cells[0][0].isdigit() and len(cells[0].split()) >= expected:
        return tr("the columns are separated by spaces; CoNLL-U needs tabs")
    return tr(
        "not CoNLL-U: expected a # comment or {expected} tab-separated columns", expected=expected
    )
