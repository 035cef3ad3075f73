"""What the user reads, in the user's language.

`tr` is the name that Qt's lupdate looks for. Qt itself stays in `annotator.ui`, which puts a
`Language` in use; without one, as on the command line, all is in English.
"""

import string
from typing import Any


class Language:
    """English. It is pickled to each process that works for the window."""

    separators = ",."  # of thousands, and of decimals

    def translate(self, text: str, n: int | None = None) -> str:
        return text if n is None else text.replace("(s)", "" if n == 1 else "s")


_language = Language()


def use(language: Language) -> None:
    global _language
    _language = language


def in_use() -> Language:
    return _language


def tr(text: str, comment: None = None, n: int | None = None, /, **values: object) -> str:
    """Translate a text, and fill it in as `str.format` does.

    A plural is written as in Qt: `tr("%n word(s)", None, count)`.
    """
    text = _language.translate(text, n)
    if n is not None:
        text = text.replace("%n", number(n))
    return _Filler().format(text, **values) if values else text


def marked(text: str) -> str:
    """Mark a text for lupdate to list. It goes through `tr` later."""
    return text


def number(value: float, form: str = ",") -> str:
    return format(value, form).translate(str.maketrans(",.", _language.separators))


class _Filler(string.Formatter):
    def format_field(self, value: Any, form: str) -> str:
        return number(value, form) if isinstance(value, int | float) else format(value, form)
