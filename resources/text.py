"""What the user reads, in the user's language.

`tr` is the name that Qt's lupdate looks for. Qt itself stays in `annotator.ui`, which puts a
`Language` in use; without one, as on the command line, all is in English.
"""

import string
from typing import Any


class Language:
    """English. It is pickled to each process that works for the window."""

    separators = ",."  # of thousands, and of decimals

    def translate(self, text: str) -> str:
        return text


_language = Language()


def use(language: Language) -> None:
    global _language
    _language = language


def in_use() -> Language:
    return _language


def tr(text: str, /, **values: object) -> str:
    """The text, translated and then filled in as by `str.format`."""
    text = _language.translate(text)
    return _Filler().format(text, **values) if values else text


def marked(text: str) -> str:
    """A text for lupdate to list, which goes through `tr` later."""
    return text


def number(value: float, form: str = ",") -> str:
    return format(value, form).translate(str.maketrans(",.", _language.separators))


def counted(count: int, noun: str) -> str:
    """`noun` is the singular and the plural, as `word|words`."""
    return f"{number(count)} {noun.split('|')[count != 1]}"


class _Filler(string.Formatter):
    def format_field(self, value: Any, form: str) -> str:
        return number(value, form) if isinstance(value, int | float) else format(value, form)
