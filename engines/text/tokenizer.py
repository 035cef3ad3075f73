"""What every tokenizer is."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol


class Token(NamedTuple):
    form: str
    words: tuple[str, ...]  # several for a contraction
    space_after: bool


class Tokenizer(Protocol):
    def sentences(self, paragraph: str) -> Iterator[list[Token]]:
        """Split a paragraph that is in NFC, with single spaces and no line break."""


def recased(form: str, words: Sequence[str]) -> tuple[str, ...]:
    """Return a token's words in its letter case, or the token itself if there are none."""
    if not words:
        return (form,)
    if form.isupper() and len(form) > 1:
        return tuple(word.upper() for word in words)
    return (words[0].capitalize() if form[0].isupper() else words[0], *words[1:])
