"""A sentence taken apart, so that its words can change. Its rows refer to each other by key."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Self

from annotator.corpus.reader import parse_sentence
from annotator.corpus.sentence import STANDARD_COLUMNS, Sentence

ROOT = "@0"
_TEXT = re.compile(r"(\ufeff?#\s*text\s*=\s*)(.*)")


def word_key(uid: int) -> str:
    return f"@{uid}"


@dataclass
class Row:
    """A word, a range or an empty node. HEAD and DEPS hold keys where they held IDs."""

    key: str
    cells: dict[str, str]
    uid: int | None = None  # of a word
    size: int = 0  # the number of words, of a range
    gap: str = " "  # in `# text`, after a token

    def get(self, column: str) -> str:
        return self.cells.get(column, "_")

    def deps(self) -> list[tuple[str, str]]:
        entries = (entry.partition(":") for entry in self.get("DEPS").split("|"))
        return [(head, relation) for head, _, relation in entries if relation]

    def set_deps(self, deps: Sequence[tuple[str, str]]) -> None:
        self.cells["DEPS"] = "|".join(map(":".join, dict.fromkeys(deps))) or "_"


@dataclass
class Draft:
    columns: tuple[str, ...] = STANDARD_COLUMNS
    before: list[str] = field(default_factory=list)  # the lines before the rows: comments, mostly
    rows: list[Row] = field(default_factory=list)
    after: list[str] = field(default_factory=list)  # blank lines, and "" after the last line break
    line_end: str = "\n"

    @classmethod
    def of(cls, sentence: Sentence, uids: Sequence[int]) -> Self:
        text = sentence.raw.decode()
        draft = cls(sentence.columns, line_end="\r\n" if "\r\n" in text else "\n")
        keys = {"0": ROOT}
        last = ROOT
        if text.startswith("\ufeff") and not text[1:].startswith("#"):
            draft.before.append("\ufeff")
            text = text[1:]
        for line in (line.rstrip("\r") for line in text.split("\n")):
            if not line.strip() or line.removeprefix("\ufeff").startswith("#"):
                is_after = draft.rows and (draft.after or not line.strip())
                (draft.after if is_after else draft.before).append(line)
                continue
            cells = dict(zip(sentence.columns, line.split("\t"), strict=True))
            id_ = cells.pop("ID")
            first, dash, end = id_.partition("-")
            if dash:
                row = Row(f"range{last}", cells, size=int(end) - int(first) + 1)
            elif "." in id_:
                row = Row(f"{last}.{id_.partition('.')[2]}", cells)
            else:
                uid = uids[int(id_) - 1]
                row = Row(last := word_key(uid), cells, uid)
            keys[id_] = row.key
            draft.rows.append(row)
        for row in draft.rows:
            row.cells["HEAD"] = keys.get(row.get("HEAD"), row.get("HEAD"))
            if deps := row.deps():
                row.set_deps([(keys.get(head, head), relation) for head, relation in deps])
        draft._read_gaps()
        return draft

    @property
    def words(self) -> list[Row]:
        return [row for row in self.rows if row.uid is not None]

    @property
    def uids(self) -> list[int]:
        return [row.uid for row in self.rows if row.uid is not None]

    def tokens(self) -> Iterator[tuple[Row, list[Row]]]:
        """Yield each surface token's row, with its words."""
        words = self.words
        seen = covered = 0
        for row in self.rows:
            if seen >= covered and (row.size or row.uid is not None):
                covered = seen + (row.size or 1)
                yield row, words[seen:covered]
            seen += row.uid is not None

    def update_text(self) -> None:
        """Make `# text` what the tokens say, if there is such a comment."""
        text = "".join(row.get("FORM") + row.gap for row, _ in self.tokens()).rstrip()
        self.before = [
            m[1] + text if (m := _TEXT.fullmatch(line)) else line for line in self.before
        ]

    def sentence(self) -> Sentence:
        """Number the rows, and return the sentence. An arc to a row that is gone is left blank."""
        ids = {ROOT: "0"}
        count = empty = 0
        for row in self.rows:
            count, empty = (
                (count + 1, 0) if row.uid is not None else (count, empty + (not row.size))
            )
            ids[row.key] = (
                f"{count + 1}-{count + row.size}"
                if row.size
                else f"{count}.{empty}".removesuffix(".0")
            )
        lines = ["\t".join(self._cells(row, ids)) for row in self.rows]
        text = self.line_end.join([*self.before, *lines, *self.after])
        return parse_sentence(
            text.replace(f"\ufeff{self.line_end}", "\ufeff", 1).encode(), self.columns
        )

    def _cells(self, row: Row, ids: dict[str, str]) -> Iterator[str]:
        cells = row.cells | {"ID": ids[row.key]}
        if (head := row.get("HEAD")).startswith("@"):
            cells |= {"HEAD": ids[head]} if head in ids else {"HEAD": "_", "DEPREL": "_"}
        if deps := row.deps():
            numbered = ((ids.get(head, head), relation) for head, relation in deps)
            cells["DEPS"] = format_deps(
                [entry for entry in numbered if not entry[0].startswith("@")]
            )
        return (cells.get(column, "_") for column in self.columns)

    def _read_gaps(self) -> None:
        """Take the spaces from `# text`, and from MISC where the two part."""
        text = next((m[2] for line in self.before if (m := _TEXT.fullmatch(line))), "")
        for row, _ in self.tokens():
            row.gap = "" if "SpaceAfter=No" in row.get("MISC").split("|") else " "
            rest = text.removeprefix(row.get("FORM")) if text.startswith(row.get("FORM")) else ""
            text = rest.lstrip()
            if text:
                row.gap = rest[: len(rest) - len(text)]


def format_deps(deps: Sequence[tuple[str, str]]) -> str:
    """Return DEPS, in the order that UD wants."""
    ordered = sorted(
        set(deps), key=lambda entry: ([*map(int, re.findall("[0-9]+", entry[0]))], entry)
    )
    return "|".join(map(":".join, ordered)) or "_"


def merged(base: Sequence[Draft], ours: Sequence[Draft], edited: list[Draft]) -> list[Draft]:
    """Return `edited`, with the cells and comments in which `ours` differs from their `base`."""
    was = {row.key: row for draft in base for row in draft.rows}
    now = {row.key: row for draft in ours for row in draft.rows}
    for row in (row for draft in edited for row in draft.rows if row.key in was and row.key in now):
        for columns in (("HEAD", "DEPREL"), *((c,) for c in row.cells)):
            if any(was[row.key].get(c) != now[row.key].get(c) for c in columns):
                row.cells |= {column: now[row.key].get(column) for column in columns}
    old, new = ([line for draft in side for line in draft.before] for side in (base, ours))
    for draft in edited:
        draft.before = [
            line for line in draft.before if line in new or line not in old or _TEXT.match(line)
        ]
        draft.line_end = ours[0].line_end
    first = edited[0].before
    for place, line in enumerate(new):
        if line not in old and line not in first and not _TEXT.match(line):
            first.insert(min(place, len(first)), line)
    edited[-1].after = ours[-1].after
    return edited
