"""Finding where sentences end in a paragraph's tokens."""

from collections.abc import Iterator, Sequence

import regex

from engines.text.portuguese.tokens import Surface
from engines.text.vocabulary import Vocabulary

_TERMINAL = regex.compile(r"[.!?…]+")
_CLOSING = frozenset(")]}»”’›")
_STRAIGHT_QUOTES = frozenset(("'", '"', "''"))
_OPENING = frozenset(("(", "[", "«", "“", "‘", "‹", "-", "--", "–", "—", "•", *_STRAIGHT_QUOTES))
_EMOJI = regex.compile(r"\p{Extended_Pictographic}|\p{Regional_Indicator}")
_NUMBERING = regex.compile(
    r"(?:(?i:arts?\.?|artigo|§|figura|fig\.|tabela|quadro|gráfico|capítulo|anexo|passo) )?"
    r"(?:\d{1,3}(?:[.-]\d{1,3})*[º°o]?|[IVXivx]{1,5}|\p{L}) \."
)
_ITEM_NUMBER = regex.compile(r"(?:\d|[ivx]{1,4}|[a-h]) \.")
_CITATION = regex.compile(r"\( [^()]* (?:1[5-9]|20)\d\d[a-z]? [^()]*\) \.")
_MAX_PARENTHESIS = 30  # tokens; a longer one may hold whole sentences


def split_sentences(tokens: Sequence[Surface], vocabulary: Vocabulary) -> Iterator[list[Surface]]:
    inside = _in_parentheses(tokens)
    start = index = 0
    while index < len(tokens):
        last = tokens[index]
        stop = index + 1
        if last.kind == "abbreviation" or _TERMINAL.fullmatch(last.form):
            while stop < len(tokens) and _closes(tokens[stop - 1], tokens[stop]):
                stop += 1
            is_numbering = _is_numbering(tokens[max(start, stop - 4) : stop], stop - start <= 3)
            if (
                stop < len(tokens)
                and not (is_numbering or stop in inside)
                and _ends_sentence(
                    tokens[index:stop],
                    tokens[stop : stop + _MAX_PARENTHESIS],
                    vocabulary,
                )
            ):
                yield list(tokens[start:stop])
                start = stop
        index = stop
    if start < len(tokens):
        yield list(tokens[start:])


def _is_numbering(last: Sequence[Surface], is_whole_sentence: bool) -> bool:
    """Tell whether a full stop closes the number of a list's item, a section or a figure."""
    forms = [token.form for token in last]
    if is_whole_sentence and _NUMBERING.fullmatch(" ".join(forms)):
        return True
    return forms[-3:-2] in ([":"], [";"]) and bool(_ITEM_NUMBER.fullmatch(" ".join(forms[-2:])))


def _is_citation(tokens: Sequence[Surface]) -> bool:
    """Tell whether the tokens start with a source in parentheses and a full stop."""
    text = " ".join(token.form for token in tokens) if tokens[0].form == "(" else ""
    return bool(_CITATION.match(text))


def _closes(before: Surface, token: Surface) -> bool:
    """Tell whether a token after a sentence's final mark still belongs to that sentence."""
    return bool(
        _TERMINAL.fullmatch(token.form)
        or token.form in _CLOSING
        or (token.form in _STRAIGHT_QUOTES and not before.space_after)
        or token.kind == "emoticon"
        or _EMOJI.match(token.form)
    )


def _ends_sentence(
    ending: Sequence[Surface],
    following: Sequence[Surface],
    vocabulary: Vocabulary,
) -> bool:
    first = next((token for token in following if token.form not in _OPENING), following[0])
    marks = [token.form for token in ending if _TERMINAL.fullmatch(token.form)]
    if _is_citation(following):
        return False
    if not marks:  # an abbreviation's full stop can end a sentence too
        return vocabulary.opens_sentence(first.form) or (
            ending[0].form == "etc." and first.form[0].isupper()
        )
    if first.form[0].isupper():
        return True
    if first.form[0] in ",;:" or marks[-1] not in (".", "!", "?"):
        return False
    if first.form[0].islower():  # as in posts; but not in “Vem!” disse, or — Vem? — disse
        is_plain = first is following[0] and ending[-1].form == marks[-1]
        return is_plain and first.kind not in ("link", "abbreviation")
    return marks[-1] == "." or first.kind == "word"


def _in_parentheses(tokens: Sequence[Surface]) -> set[int]:
    inside: set[int] = set()
    opened: list[int] = []
    for index, token in enumerate(tokens):
        if token.form in ("(", "["):
            opened.append(index)
        elif token.form in (")", "]") and opened:
            first = opened.pop()
            if index - first <= _MAX_PARENTHESIS:
                inside.update(range(first + 1, index + 1))
    return inside
