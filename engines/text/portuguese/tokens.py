"""Splitting a paragraph into surface tokens."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import regex

from engines.text.portuguese.abbreviations import ALSO_WORDS, OTHERS, TITLES
from engines.text.vocabulary import Vocabulary

_TOKEN = regex.compile(
    r"""
      (?P<link> (?i:https?://|ftp://|www\.) (?: [^\s<>"“”«»()…] | \([^\s()]*\) )*
        (?<![.,;:!?'’\]])
      | (?<![\w.+-]) [\w.+-]{1,64} @ [\w-]+ (?:\.[\w-]+)+
      | (?:[\w-]{1,63}\.){1,5} (?:com|org|net|gov|edu|br|pt|ly|io) / [^\s<>"“”«»()…]*
        (?<![.,;:!?'’\]]) )
    | (?P<money> \p{L}{1,2} \$ )
    | (?P<emoticon> (?<![^\s\p{L}!?.]|https?)
        (?: [:;=] ['-]? (?:\)+|\(+|[|*]|/(?!/)) | \^_*\^ | -_- ) (?![\w(])
      | (?<!\S) (?: [:;=]-?[DPpOoS] | <3+ | \\o/ | [oO][._][oO] ) (?!\w) )
    | (?P<tag> (?<!\w) (?: [#@] | \$(?=\p{L}) ) \w+ (?: [&.](?=\p{Lu}{2}) \w+ )? )
    | (?P<word> (?: [cpqs]/ | [CPQS]/ | s/n | n[.]?[º°] ) (?!\w) | [cpq]/ (?=\w{2})
      | [\p{L}\p{N}] (?: [\w\p{N}°]
        | (?<=\d) [.,:/] (?=\d)
        | (?<=\w) [-‑] (?=[\p{L}\p{N}])
        | (?<=\p{L}) ['’‘´] (?=\p{L})
        | (?<=\p{L}) [&] (?=\p{L})
        | (?<=\w) / (?=[\p{L}\p{N}])
        | (?<=\w) \. (?=[\p{L}\p{N}]) )* )
    | (?P<mark> \.{2,} | [-=]+>+ | <+-+ | -{2,} | _{2,} | \$+ | '' | (?=\S) \X )
    """,
    regex.VERBOSE,
)
_GLUED = regex.compile(  # a mark between two words, which lacks its spaces
    r"""( (?<=\p{Ll}{2}|\d) \. (?=\p{Lu}(?:\p{Ll}|$))
        | (?<=^\p{Lu}\p{L}+) \. (?=\p{Lu}\p{Ll}{2})
        | (?<=\p{Ll}{3}) / (?=\p{L}{3})
        | (?<=^\p{Ll}{5,}) (?<!super|inter|contra|ultra|extra|recém) - (?=\p{Lu}\p{Ll})
        | (?<=\p{L}\d*) - (?=\d+h\d*$) )""",
    regex.VERBOSE,
)
_LETTERED = ("anexo", "apêndice", "tipo", "classe", "grupo", "plano", "série", "vitamina")
_DOTTED = regex.compile(r"(?:\p{L}{1,2}\.)+\p{L}")  # S.A, a.C
_SPACED = regex.compile(r"[ad]\.C\.|\p{Lu}\.\p{Lu}\.|(?i:com\.ltda)\.")  # a. C., S. A.
_LETTERS_THEN_NUMBER = regex.compile(r"(\p{L}+)(\.)(\d.*)")  # art.5


class Surface(NamedTuple):
    form: str
    space_after: bool
    kind: str  # link, money, emoticon, tag, word, mark, title or abbreviation


def tokenize(text: str, vocabulary: Vocabulary, own: Collection[str]) -> list[Surface]:
    """Return the tokens of a text. `own` are the user's abbreviations, as the lists have them."""
    raw = [
        part
        for match in _TOKEN.finditer(text)
        for part in _parts(
            match[0], text[match.end() : match.end() + 1] in ("", " "), match.lastgroup or ""
        )
    ]
    tokens: list[Surface] = []
    for index, token in enumerate(raw):
        if (
            token.form == "."
            and tokens
            and tokens[-1].kind == "word"
            and not tokens[-1].space_after
        ):
            following = raw[index + 1].form if index + 1 < len(raw) else ""
            before = tokens[-2].form if len(tokens) > 1 else ""
            ahead = "".join(other.form for other in raw[index - 1 : index + 3])
            if kind := (
                "title"
                if _SPACED.fullmatch(ahead)
                else _abbreviation(before, tokens[-1].form, following, vocabulary, own)
            ):
                tokens[-1] = Surface(f"{tokens[-1].form}.", token.space_after, kind)
                continue
        tokens.append(token)
    return tokens


def _parts(form: str, space_after: bool, kind: str) -> Iterator[Surface]:
    """Yield a token, or its parts if it is words that lack a space between them."""
    parts = [form]
    if kind == "word" and not form.isalpha():
        glued = _LETTERS_THEN_NUMBER.fullmatch(form)
        parts = [*glued.groups()] if glued and glued[1].lower() in OTHERS else _GLUED.split(form)
    for number, part in enumerate(parts, 1):
        yield Surface(part, space_after and number == len(parts), "mark" if part in "./-" else kind)


def _abbreviation(
    before: str, word: str, following: str, vocabulary: Vocabulary, own: Collection[str]
) -> str | None:
    """Return the kind of abbreviation that a word is with the full stop after it, if any."""
    lower = word.lower()
    if lower in own:
        return "title" if word.istitle() else "abbreviation"
    if _DOTTED.fullmatch(word):
        return "title" if lower in TITLES else "abbreviation"
    if not word.isalpha():
        return None
    runs_on = following[:1].islower() or following in tuple(",;:")
    if len(word) == 1 and word.isupper():  # an initial, or as in vitamina C
        is_numbering = word == "I" and not before
        if (before.lower() in _LETTERED or is_numbering) and not runs_on:
            return None
        is_name = (
            not before
            or not vocabulary.is_common_word(before)
            or vocabulary.is_function_word(before)
        )
        is_unit = before[-1:].isdigit() or before in ("°", "º")
        opens = len(following) > 1 and vocabulary.opens_sentence(following)
        is_initial = following[:1].isalpha() and not (opens or is_unit)
        if runs_on or (is_initial and (is_name or not vocabulary.is_common_word(following))):
            return "title" if is_name else "abbreviation"
        return None
    if lower == "al" and before.lower() in ("et", "et."):
        return "abbreviation"
    is_listed = lower in TITLES or lower in OTHERS
    if not (lower in ALSO_WORDS if is_listed else vocabulary.is_common_word(word)):
        if lower in TITLES and (lower not in OTHERS or word.istitle()):
            return "title"
        is_unit = lower in ("km", "min", "seg", "h", "hs", "ft") or word.isupper()
        if lower in OTHERS and (not is_unit or runs_on or following[:1].isdigit()):
            return "abbreviation"
        is_shortened = len(word) <= 6 and lower[-1] not in "aeiouáéêóãsm" and not word.isupper()
        return "abbreviation" if runs_on and is_shortened else None
    if lower in TITLES and word.istitle() and following.istitle():
        return None if vocabulary.opens_sentence(following) else "title"
    if lower in OTHERS and (following[:1].isdigit() or following in tuple(",;:")):
        return "abbreviation"
    return None
