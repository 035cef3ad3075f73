"""What each export must contain, worked out with no database, alignment or digest.

Every word has a form of its own, so a cell is named by its word's form and its column. Votes and
derived values are inputs here: the oracle says only when they are to be written.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

LEMMA = 2
UPOS = 3
FEATS = 5
COLUMNS = {"upos": UPOS, "lemma": LEMMA, "feats": FEATS}


def parse(text):
    """Return the values of a file's cells, each word's tag first."""
    rows = (line.split("\t") for line in text.split("\n") if line[:1].isdigit())
    return {(row[1], column): row[column] for row in rows for column in COLUMNS.values()}


def patched(text, values):
    rows = [line.split("\t") for line in text.split("\n")]
    for row in (row for row in rows if row[0].isdigit()):
        for column in COLUMNS.values():
            row[column] = values.get((row[1], column), row[column])
    return "\n".join("\t".join(row) for row in rows)


class Event(NamedTuple):
    time: int
    reviewer: str
    kind: str  # step, undo or redo
    step: int  # the time of the step


@dataclass
class Choice:
    step: int
    reviewer: str
    kind: str  # choice, ruling or derived
    value: str
    contradicted: bool = False  # by an outside edit


class Document:
    def __init__(self, text):
        self.base = text  # last read or written at its path
        self.last_seen = parse(text)  # there, also for words that have left the file
        self.own = parse(text)  # the same, without what Veredito wrote
        self.choices = {}
        self.votes = {}
        self.exported = set()

    def reload(self, text, undone):
        """Every cell that differs from the base is an outside edit."""
        edits = {}
        kept = {}
        for (form, column), value in parse(text).items():
            cell = form, column
            if value != self.last_seen.get(cell):
                if not (text in self.exported and value == self.guess(cell, undone)):
                    edits[cell] = value
            elif edits.get((form, UPOS), "_") != "_" and not self.standing(cell, undone):
                kept[cell] = value  # whoever changed the tag kept this with it
        self.own |= edits | kept
        for cell in edits:
            self.contradict(cell, self.choices.get(cell, []))
        self.saw(text)

    def contradict(self, cell, choices):
        for choice in choices:
            choice.contradicted |= self.file_value(cell) not in (None, choice.value)

    def saw(self, text):
        self.base = text
        self.last_seen |= parse(text)

    def file_value(self, cell):
        return None if (cell[1], self.own[cell]) == (UPOS, "_") else self.own[cell]

    def stands(self, cell, choice):
        return not choice.contradicted or self.file_value(cell) in (None, choice.value)

    def made(self, cell, undone, kind):
        some = (c for c in self.choices.get(cell, []) if c.kind == kind and c.step not in undone)
        return sorted(some, key=lambda choice: choice.step)

    def standing(self, cell, undone):
        """Return the last ruling, or else each reviewer's last choice."""
        ruling = [c for c in self.made(cell, undone, "ruling")[-1:] if self.stands(cell, c)]
        latest = {choice.reviewer: choice for choice in self.made(cell, undone, "choice")}
        return ruling or [choice for choice in latest.values() if self.stands(cell, choice)]

    def is_in_conflict(self, cell, undone):
        return len({choice.value for choice in self.standing(cell, undone)}) > 1

    def chosen(self, cell, undone):
        if self.made(cell, undone, "choice") or self.made(cell, undone, "ruling"):
            choices = self.standing(cell, undone)
            return choices[0].value if choices and not self.is_in_conflict(cell, undone) else None
        tag = cell[0], UPOS
        steps = [] if self.is_in_conflict(tag, undone) else self.standing(tag, undone)
        derived = [
            c for c in self.made(cell, undone, "derived") if c.step in [s.step for s in steps]
        ]
        return derived[-1].value if derived and self.stands(cell, derived[-1]) else None

    def guess(self, cell, undone):
        if cell in self.votes and not (self.chosen(cell, undone) or self.file_value(cell)):
            return self.votes[cell]
        return None

    def value(self, cell, undone):
        return self.chosen(cell, undone) or self.guess(cell, undone) or self.own[cell]

    def export(self, undone):
        text = patched(self.base, {cell: self.value(cell, undone) for cell in parse(self.base)})
        self.exported.add(text)
        return text


@dataclass
class Project:
    documents: dict = field(default_factory=dict)  # by a name that no renaming changes
    events: set = field(default_factory=set)
    packets: set = field(default_factory=set)

    @property
    def undone(self):
        last = {event.step: event.kind for event in sorted(self.events)}
        return {step for step, kind in last.items() if kind == "undo"}

    def to_undo(self, reviewer):
        steps = {e.step for e in self.events if e.reviewer == reviewer}
        return max(steps - self.undone, default=None)

    def to_redo(self, reviewer):
        for event in sorted((e for e in self.events if e.reviewer == reviewer), reverse=True):
            if event.kind == "step":
                break
            if event.kind == "undo" and event.step in self.undone:
                return event.step
        return None
