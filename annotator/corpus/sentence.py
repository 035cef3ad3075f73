"""A sentence as its file holds it, and the one way that its bytes are ever changed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from conllu.parser import parse_comment_line

STANDARD_COLUMNS = (
    "ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC",
)  # fmt: skip
COLUMNS = {"upos": ("UPOS",), "lemma": ("LEMMA",), "feats": ("FEATS",), "tree": ("HEAD", "DEPREL")}
"""Those of each layer."""


@dataclass(frozen=True, slots=True)
class Range:
    """A surface token, such as `do`, that stands for the words `first` to `last` (their IDs)."""

    first: int
    last: int
    form: str
    misc: str


@dataclass(slots=True)
class Sentence:
    """The bytes of a sentence, with the lines around it, and the cells of its words.

    The `raw` of all of a file's sentences, joined, is the file. Only a file with no words at all
    gives a sentence with no words.
    """

    line: int
    columns: tuple[str, ...] = STANDARD_COLUMNS
    raw: bytes = b""
    rows: list[list[str]] = field(default_factory=list)
    row_lines: list[int] = field(default_factory=list)  # counted from 0 within `raw`
    ranges: list[Range] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)

    def column(self, name: str) -> list[str]:
        """Return one cell per word; `_` throughout if a CoNLL-U Plus file lacks the column."""
        if name not in self.columns:
            return ["_"] * len(self.rows)
        index = self.columns.index(name)
        return [row[index] for row in self.rows]

    @property
    def forms(self) -> list[str]:
        return self.column("FORM")

    @property
    def tags(self) -> list[str | None]:
        return [None if tag.strip() in ("", "_") else tag for tag in self.column("UPOS")]

    @property
    def lemmas(self) -> list[str | None]:
        return [None if lemma == "_" else lemma for lemma in self.column("LEMMA")]

    @property
    def feats(self) -> list[str | None]:
        """Return FEATS. In a sentence with any, a tagged word's `_` is a value: no features."""
        column = self.column("FEATS")
        if column.count("_") == len(column):
            return [None] * len(column)
        return [
            feats if tag or feats != "_" else None
            for feats, tag in zip(column, self.tags, strict=True)
        ]

    @property
    def heads(self) -> list[int | None]:
        """Return each HEAD that is 0 or another word's ID, and None for any other."""
        ids = {str(number): number for number in range(len(self.rows) + 1)}
        heads = map(ids.get, self.column("HEAD"))
        return [None if head == own else head for own, head in enumerate(heads, 1)]

    @property
    def relations(self) -> list[str | None]:
        return [None if relation == "_" else relation for relation in self.column("DEPREL")]

    @property
    def arcs(self) -> list[tuple[int, str] | None]:
        """Return each word's head and relation, or None unless it has both."""
        pairs = zip(self.heads, self.relations, strict=True)
        return [None if head is None or name is None else (head, name) for head, name in pairs]

    @property
    def sent_id(self) -> str | None:
        pairs = (pair for comment in self.comments for pair in parse_comment_line(comment))
        return next((value for key, value in pairs if key == "sent_id"), None)

    def tokens(self) -> Iterator[tuple[str, tuple[str, ...], bool]]:
        """Yield each surface token's form, its words, and whether a space follows."""
        ranges = {span.first: span for span in self.ranges}
        forms = self.forms
        covered = 0
        for number, (form, misc) in enumerate(zip(forms, self.column("MISC"), strict=True), 1):
            if number > covered:
                span = ranges.get(number) or Range(number, number, form, misc)
                covered = span.last
                yield (
                    span.form,
                    tuple(forms[number - 1 : covered]),
                    "SpaceAfter=No" not in span.misc.split("|"),
                )

    def text(self) -> str:
        """Return the sentence as it was written."""
        return "".join(form + " " * space for form, _, space in self.tokens()).removesuffix(" ")

    def patched(self, cells: Mapping[tuple[int, str], str]) -> bytes:
        """Return the bytes with some cells replaced, each named by word (from 0) and column."""
        if not cells:
            return self.raw
        lines = self.raw.split(b"\n")
        places = {name: column for column, name in enumerate(self.columns)}
        for (word, name), value in cells.items():
            column = places[name]
            line = self.row_lines[word]
            row = lines[line].split(b"\t", column + 1)
            if 0 < column < len(places) - 1:
                row[column] = value.encode()
            else:  # a byte-order mark may lead the first cell, and a carriage return trail the last
                stop = len(row[column].rstrip(b"\r"))
                start = stop - len(self.rows[word][column].encode())
                row[column] = row[column][:start] + value.encode() + row[column][stop:]
            lines[line] = b"\t".join(row)
        return b"\n".join(lines)
