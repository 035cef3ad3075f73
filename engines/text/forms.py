"""Words as engines see them, and sentences cut and grouped to sizes that engines can take."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

SPREADSHEET_QUOTE = '""""'
_MAX_FORM_LENGTH = 60


def clean(forms: Iterable[str]) -> tuple[str, ...]:
    """Return forms as engines see them: normalized, and without the middle of very long ones."""
    composed = map(normalize, forms)
    half = _MAX_FORM_LENGTH // 2
    return tuple(f if len(f) <= _MAX_FORM_LENGTH else f[:half] + f[-half:] for f in composed)


def key(form: str) -> str:
    """Return the spelling under which a word is listed, counted and looked up."""
    return normalize(form).lower()


def normalize(form: str) -> str:
    """Return a form in NFC, without stray spaces or a spreadsheet's quotes around a quote."""
    form = unicodedata.normalize("NFC", form).strip(" ") or form
    return '"' if form == SPREADSHEET_QUOTE else form


def shape(form: str) -> str:
    """Return `Xxxx` for *Lula*, `dd,d` for *10,5*. Runs are cut at four, so shapes recur."""
    marks: list[str] = []
    for char in form:
        mark = "d" if char.isdigit() else "X" if char.isupper() else "x" if char.isalpha() else char
        if marks[-4:] != [mark] * 4:
            marks.append(mark)
    return "".join(marks)


class Window(NamedTuple):
    """Items `start:stop` are read together; the results for `keep_start:keep_stop` are used."""

    start: int
    stop: int
    keep_start: int
    keep_stop: int

    @property
    def kept(self) -> slice:
        return slice(self.keep_start - self.start, self.keep_stop - self.start)


def windows(length: int, limit: int) -> Iterator[Window]:
    """Yield overlapping windows that keep each item once, away from any cut."""
    margin = limit // 6
    done = 0
    while done < length:
        start = max(0, min(done - margin, length - limit))
        stop = min(length, start + limit)
        keep_stop = length if stop == length else stop - margin
        yield Window(start, stop, done, keep_stop)
        done = keep_stop


def by_length(lengths: Sequence[float], budget: int) -> Iterator[list[int]]:
    """Yield indices in groups of similar length, each within `budget` items once padded."""
    group: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if group and (len(group) + 1) * lengths[index] > budget:
            yield group
            group = []
        group.append(index)
    if group:
        yield group
