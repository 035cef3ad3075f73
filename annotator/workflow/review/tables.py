"""Decisions from a tab-separated table, as scripts and spreadsheets write them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import batched
from pathlib import Path
from typing import NamedTuple

from annotator.corpus import files
from annotator.corpus.sentence import COLUMNS, STANDARD_COLUMNS
from annotator.errors import FileError
from annotator.store import arcs
from annotator.store.cell import Word
from annotator.store.project import Project
from annotator.store.records import Action, Change, Layer
from annotator.workflow.review import tree_edits
from annotator.workflow.review.choices import Chooser
from annotator.workflow.search import concordance

MAX_TABLE_BYTES = 200_000_000
HEAD = ("file", "sentence", "word", "left", "form", "right", "column", "value", "risk")
_PAGE = 2_000
_REQUIRED = ("file", "sentence", "word", "column", "value")
_TREE = COLUMNS[Layer.TREE]
_DECIDED = [column for columns in COLUMNS.values() for column in columns]
_MARKS = {"FLAG": Action.FLAG, "SKIP": Action.SKIP}
_FEATURE = r"[^\s|=]+=[^\s|=]+"
_FEATS = re.compile(rf"_|{_FEATURE}(\|{_FEATURE})*")


class Row(NamedTuple):
    line: int
    file: str
    sentence: str
    word: str
    column: str
    value: str
    form: str | None


class _BadRow(Exception):
    """The cause alone; the caller adds the file and line."""


def read_table(path: Path) -> list[Row]:
    """Read a table's rows. Blank rows and unknown columns are ignored."""
    if path.is_file() and path.stat().st_size > MAX_TABLE_BYTES:
        raise FileError(path, f"over the limit of {MAX_TABLE_BYTES:,} bytes; split the table")
    lines = [
        (number, text.split("\t"))
        for number, text in enumerate(files.read_text(path).split("\n"), 1)
        if text.strip()
    ]
    header_line, header = lines[0] if lines else (1, [])
    names = [name.strip().strip('"').lower() for name in header]
    for name in (*_REQUIRED, "form"):
        if names.count(name) > 1:
            raise FileError(path, f"two columns are named {name}", header_line)
    if absent := [name for name in _REQUIRED if name not in names]:
        hint = "; columns must be separated by tabs" if len(header) == 1 else ""
        raise FileError(path, f"the header lacks {', '.join(absent)}{hint}", header_line)
    all_quoted = header[0].startswith('"')
    rows = []
    for number, cells in lines[1:]:
        if any(map(str.strip, cells[len(names) :])):
            raise FileError(path, f"{len(cells)} columns where the header has {len(names)}", number)
        values = dict(zip(names, (_unquoted(cell, all_quoted) for cell in cells), strict=False))
        file, sentence, word, column, value = (values.get(name, "") for name in _REQUIRED)
        if value and files.escape_formula(value[1:]) == value:  # as Veredito's own tables write it
            value = value[1:]
        if column.upper() == "FEATS":  # UD wants them in this order
            value = "|".join(sorted(value.split("|"), key=lambda f: f.partition("=")[0].lower()))
        rows.append(Row(number, file, sentence, word, column.upper(), value, values.get("form")))
    return rows


def changes_of(
    project: Project, chooser: Chooser, table: Path, rows: list[Row], reviewer: str
) -> list[Change]:
    """Check every row, and return the decisions of them all. The first bad row raises."""
    finder = _WordFinder(project)
    given: dict[tuple[int, str], Row] = {}  # by word and column
    marks: dict[int, Change] = {}
    words: dict[int, Word] = {}
    for row in rows:
        try:
            word, columns = finder.find(row)
            if row.column in _MARKS:
                marks[word.id] = Change(word.id, _MARKS[row.column], note=row.value or None)
            else:
                _check_value(row, columns, chooser.tags)
                earlier = given.setdefault((word.id, row.column), row)
                if earlier.value != row.value:
                    raise _BadRow(f"line {earlier.line} gives this cell another value")
                words[word.id] = word
            if word.id in marks and (word.id, "UPOS") in given:
                raise _BadRow("a word cannot be given a tag and a flag or skip in one table")
        except _BadRow as cause:
            raise FileError(table, f"{cause}. Nothing was decided.", row.line) from None
    choices = [
        (words[word], Layer(column.lower()), row.value)
        for (word, column), row in given.items()
        if column not in _TREE
    ]
    by_sentence: defaultdict[int, dict[tuple[int, str], Row]] = defaultdict(dict)
    for (id_, column), row in given.items():
        if column in _TREE:
            by_sentence[words[id_].sentence_id][words[id_].position, column] = row
    for id_, stored in project.sentences.by_id(by_sentence).items():
        choices += _arcs(project.words.of([stored])[0], by_sentence[id_], table)
    return [*chooser.changes(choices, reviewer), *marks.values()]


def find_word(project: Project, file: str, sentence: str, word: str) -> Word:
    try:
        return _WordFinder(project).find(Row(0, file, sentence, word, "", "", None))[0]
    except _BadRow as cause:
        raise FileError(project.path, str(cause)) from None


def rows_of(project: Project, word_ids: Sequence[int], layer: Layer) -> Iterator[list[object]]:
    """Yield the rows, under `HEAD`, that would confirm these cells. An arc takes two."""
    names = project.documents.paths()
    for page in batched(word_ids, _PAGE):
        lines = concordance.lines(project, page)
        uids = project.sentences.uids({word.sentence_id for _, word, *_ in lines})
        for left, word, right, _ in lines:
            cell = word.cell(layer)
            values: Sequence[object] = [cell.value or "_"]
            if layer == Layer.TREE:
                values = arcs.decode(cell.value, arcs.ids_by_uid(uids[word.sentence_id])) or "__"
            place = names[word.document_id], word.number, word.position, left, word.form, right
            for column, value in zip(COLUMNS[layer], values, strict=True):
                yield [*place, column, value, f"{cell.risk or 0:.4f}"]


def _arcs(
    words: list[Word], rows: dict[tuple[int, str], Row], table: Path
) -> list[tuple[Word, Layer, str]]:
    """Return one sentence's new arcs, from its rows by position and column."""
    new = {}
    try:
        for position in dict.fromkeys(position for position, _ in rows):
            head, relation = (rows.get((position, column)) for column in _TREE)
            new[position] = tree_edits.completed(
                words,
                position,
                head and _number(head.value, "head", 0),
                relation and relation.value,
            )
        tree_edits.check(words, new)
    except tree_edits.TreeError as error:
        line = next(row.line for (position, _), row in rows.items() if position == error.position)
        raise FileError(table, f"{error}. Nothing was decided.", line) from None
    uids = [word.uid for word in words]
    return [(words[at - 1], Layer.TREE, arcs.encode(arc, uids)) for at, arc in new.items()]


def _unquoted(cell: str, all_quoted: bool) -> str:
    """Remove the quotes that a spreadsheet puts around a cell that holds a quotation mark."""
    cell = cell.strip(" ")
    is_quoted = re.fullmatch(r'"([^"]|"")*"', cell) and (all_quoted or '""' in cell[1:-1])
    return cell[1:-1].replace('""', '"') if is_quoted else cell


def _check_value(row: Row, columns: tuple[str, ...], tags: list[str]) -> None:
    if row.column not in _DECIDED:
        known = ", ".join([*_DECIDED, *_MARKS])
        raise _BadRow(f"the column {row.column!r} cannot be decided; use one of {known}")
    if absent := [c for c in (_TREE if row.column in _TREE else [row.column]) if c not in columns]:
        raise _BadRow(f"{row.file} has no {absent[0]} column")
    if not row.value:
        raise _BadRow("the value is empty; leave the row out, or write _ for no lemma or features")
    if "\0" in row.value:
        raise _BadRow("the value holds a NUL character")
    if row.column == "HEAD":
        _number(row.value, "head", 0)
    if row.column == "UPOS" and row.value not in tags:
        raise _BadRow(f"{row.value!r} is not in the tag set")
    if row.column == "FEATS" and not _FEATS.fullmatch(row.value):
        raise _BadRow(f"{row.value!r} is not a list of features, such as Gender=Fem|Number=Sing")


class _WordFinder:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._documents = {_nfc(project.name_of(d.path)): d.id for d in project.documents.all()}
        self._sentence = lru_cache(1_000)(self._load)

    def find(self, row: Row) -> tuple[Word, tuple[str, ...]]:
        """Return a row's word, and the columns of its sentence."""
        document = next(filter(None, map(self._documents.get, _spellings(row.file))), None)
        if document is None:
            raise _BadRow(
                f"the project has no file {row.file!r}; `veredito status` lists its files"
            )
        words, columns = self._sentence(document, _number(row.sentence, "sentence"))
        position = _number(row.word, "word")
        if not words:
            raise _BadRow(f"{row.file} has no sentence {row.sentence} here")
        if position > len(words):
            raise _BadRow(f"sentence {row.sentence} has no word {row.word}")
        word = words[position - 1]
        form = _nfc(word.form.strip(" "))
        if row.form and _nfc(row.form) not in (
            form,
            f'"{form}"',
            f"'{form}",
            _unquoted(form, False),
        ):
            raise _BadRow(
                f"word {row.word} of sentence {row.sentence} is {word.form!r}, not {row.form!r}"
            )
        return word, columns

    def _load(self, document: int, number: int) -> tuple[list[Word], tuple[str, ...]]:
        for stored in self._project.sentences.between(document, number, number):
            [words] = self._project.words.of([stored])
            return words, tuple(stored.columns.split()) if stored.columns else STANDARD_COLUMNS
        return [], ()


def _spellings(file: str) -> Iterator[str]:
    yield _nfc(file)
    yield _nfc(file).replace("\\", "/").removeprefix("./")


def _number(text: str, name: str, least: int = 1) -> int:
    """Parse a whole number, which some programs write as `3.0`."""
    found = re.fullmatch(r"0*([0-9]{1,10})([.,]0+)?", text)
    if not found or int(found[1]) < least:
        raise _BadRow(f"the {name} must be a whole number from {least}, not {text!r}")
    return int(found[1])


def _nfc(text: str) -> str:
    return unicodedata.normalize("NFC", text)
