"""From a text file's lines to its paragraphs, undoing line wrapping and hyphenation."""

import unicodedata
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import groupby, pairwise

import regex

from engines.text.vocabulary import Vocabulary

_INVISIBLE = regex.compile(
    r"[\u200b\u200e\u200f\u2060\ufeff\u202a-\u202e\u2066-\u2069\x01-\x08\x0e-\x1b\x7f]"
    r"|\xad(?![ \t]*\r?\n)|(?<!\p{Arabic}|\p{M}|\p{S}|\p{Lo})[\u200c\u200d]"
)
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_FINAL = regex.compile(r"""[.!?…]["'”’»)\]]*$""")
_SENTENCE_BREAK = regex.compile(r"\p{Ll}{3}[.!?] (\p{L})")
_ITEM = regex.compile(
    r"[•▪◦●*§—–]|- |\(?(?:\d{1,3}(?:\.\d+)*[.)]|\d+(?:\.\d+)+|[a-z]\)) |[IVXL]+ ?[-–—.)] |Art\. "
)
_POST = regex.compile(r"(?<!\S)[@#$]\p{L}|https?://|\p{Emoji_Presentation}")
_HYPHENATED = regex.compile(r"(\p{L}+)[-\xad\u2010]$")
_WORD = regex.compile(r"\p{L}+(?:-\p{L}+)*")
_CLITIC = regex.compile(r"me|te|se|lhes?|nos|vos|[ln]?[oa]s?")
_VERB_ENDING = regex.compile(r".*(?:ou|eu|iu|[aei]r|[ae]m|ndo|[áêí])")
_PREFIXES = ("ex", "vice", "pré", "pós", "pró", "recém", "além", "aquém")
_MAX_POST_LENGTH = 600
_SHORT_LINE = 0.7  # of the usual width: wrapping would have put another word on it


class Split(StrEnum):
    AUTO = "auto"
    LINES = "lines"  # a line is a sentence
    TEXT = "text"  # running text, whose lines may be wrapped


def clean_lines(text: str) -> list[str]:
    """Return the lines in NFC, with single spaces and no invisible characters."""
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text).translate(_LIGATURES))
    return [" ".join(line.split()) for line in text.replace("\u2029", "\n\n").splitlines()]


def paragraphs(
    lines: Sequence[str], split: Split, vocabulary: Vocabulary
) -> tuple[list[str], bool]:
    """Return the paragraphs, and whether each is one sentence."""
    filled = [line for line in lines if line]
    if split == Split.TEXT or (split == Split.AUTO and _is_wrapped(lines, vocabulary)):
        return list(_Unwrapper(filled, vocabulary).paragraphs(lines)), False
    is_list = split == Split.LINES or _is_one_per_line(filled)
    return [line.replace("\xad", "") for line in filled], is_list


def _is_wrapped(lines: Sequence[str], vocabulary: Vocabulary) -> bool:
    """Tell whether it is punctuated prose in which sentences often run on to the next line."""
    filled = [line for line in lines if line]
    breaks = [pair for pair in pairwise(lines) if all(pair)]
    open_ = [(line, after) for line, after in breaks if not _FINAL.search(line)]
    running_on = [
        line for line, after in open_ if after[0].islower() or _is_dangling(line, vocabulary)
    ]
    if not running_on or len(running_on) < len(breaks) / 5 or _are_posts(filled):
        return False
    text = " ".join(filled)
    openers = [filled[0][0], *_SENTENCE_BREAK.findall(text)]
    endings = max(len(openers) - 1, sum(bool(_FINAL.search(line)) for line in filled))
    if endings < len(filled) / 12:
        return False
    dangling = sum(_is_dangling(line, vocabulary) for line in running_on) / len(running_on)
    if dangling >= 0.15:
        return True
    width = _usual_width(filled)
    full = sum(len(line) >= _SHORT_LINE * width for line in running_on) / len(running_on)
    is_prose = full >= 0.8 or endings >= len(filled) / 3
    return is_prose and sum(map(str.islower, openers)) < len(openers) / 2


def _is_one_per_line(lines: Sequence[str]) -> bool:
    """Tell whether the lines are posts, which a treebank keeps whole."""
    return len(lines) >= 5 and _are_posts(lines)


def _are_posts(lines: Sequence[str]) -> bool:
    marked = sum(len(line) <= _MAX_POST_LENGTH and bool(_POST.search(line)) for line in lines)
    return marked >= 0.4 * len(lines) > 0


def _is_dangling(line: str, vocabulary: Vocabulary) -> bool:
    """Tell whether a line ends where no sentence or heading can."""
    last = line.rpartition(" ")[2]
    return bool(_HYPHENATED.search(last)) or last[-1] == "," or vocabulary.leads_a_phrase(last)


def _usual_width(lines: Sequence[str]) -> int:
    return sorted(map(len, lines))[int(0.8 * len(lines))] if lines else 0


class _Unwrapper:
    def __init__(self, lines: Sequence[str], vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._width = _usual_width(lines)
        self._words = {word for line in lines for word in _WORD.findall(line.lower())}

    def paragraphs(self, lines: Sequence[str]) -> Iterator[str]:
        for block in (list(group) for filled, group in groupby(lines, bool) if filled):
            parts = []
            for line, after in pairwise([*block, ""]):
                if after and not self._ends_paragraph(line, after):
                    parts.append(self._joinable(line, after))
                else:
                    yield "".join([*parts, line]).replace("\xad", "")
                    parts = []

    def _ends_paragraph(self, line: str, after: str) -> bool:
        """Tell whether a line is a heading, an item of a list, or the last of a paragraph."""
        is_closed = _FINAL.search(line) or line.endswith((":", ";", "; e", "; ou"))
        if _ITEM.match(after) and (is_closed or _ITEM.match(line) or after[0] in "•▪◦●"):
            return True
        if after[0].islower() or _is_dangling(line, self._vocabulary):
            return False
        is_heading = line.isupper() and " " in line and not after.isupper()
        is_short = len(line) + len(after.partition(" ")[0]) < _SHORT_LINE * self._width
        is_title = self._vocabulary.opens_sentence(after.partition(" ")[0]) and not is_closed
        is_numbered = bool(_ITEM.match(line))
        fits = len(line) < _SHORT_LINE * self._width
        return is_heading or is_short or (is_title and (fits or is_numbered))

    def _joinable(self, line: str, after: str) -> str:
        """Return a line as it goes before the next: with a space, its hyphen, or neither."""
        broken, rest = _HYPHENATED.search(line), _WORD.match(after.removeprefix("-"))
        if not (broken and rest):
            return f"{line} "
        if line[-1] == "\xad" or after[0] == "-":  # Portuguese repeats a word's own hyphen
            return line[:-1]
        return line[:-1] + "-" * self._has_hyphen(broken[1], rest[0].partition("-")[0])

    def _has_hyphen(self, left: str, right: str) -> bool:
        def is_known(word: str) -> bool:
            return word.lower() in self._words or self._vocabulary.is_known(word)

        if is_known(f"{left}-{right}") or (right[0].isupper() and not left.isupper()):
            return True
        if is_known(left + right):
            return False
        if _CLITIC.fullmatch(right):
            return self._vocabulary.usual_tag(left) == "VERB" or bool(_VERB_ENDING.fullmatch(left))
        are_words = (len(w) > 3 and self._vocabulary.is_common_word(w) for w in (left, right))
        return left.lower() in _PREFIXES or (all(are_words) and right != "mente")
