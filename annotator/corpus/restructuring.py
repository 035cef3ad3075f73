"""Changing a sentence's words, and splitting and joining sentences."""

import re
from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import NamedTuple

from annotator.corpus.draft import ROOT, Draft, Row, word_key
from annotator.errors import VereditoError
from resources.text import tr

MORPHOLOGY = ("LEMMA", "UPOS", "XPOS", "FEATS")
_CONTRACTION = re.compile(r"([^=+]+)=([^\W\d]+(?:\+[^\W\d]+)+)")
_SENT_ID = re.compile(r"\ufeff?(#\s*sent_id\s*=\s*\S+)\s*")
_OF_ONE_SENTENCE = re.compile(r"\ufeff?#\s*(sent_id\s*=|text\s*=|newpar\b|newdoc\b|global\.)")


class Token(NamedTuple):
    form: str
    words: tuple[str, ...]

    def __str__(self) -> str:
        if len(self.words) > 1:
            return f"{self.form}={'+'.join(self.words)}"
        return self.form.replace(" ", "\N{OPEN BOX}")


def parse_tokens(text: str) -> list[Token]:
    """Read tokens as they are typed: separated by spaces, with a contraction as `do=de+o`."""
    if not text.split() or "\0" in text:
        raise VereditoError(tr("Type at least one word."))
    tokens = []
    for part in text.split():
        found = _CONTRACTION.fullmatch(part)
        form = found[1] if found else part.replace("\N{OPEN BOX}", " ")
        tokens.append(Token(form, tuple(found[2].split("+")) if found else (form,)))
    return tokens


def tokens_between(draft: Draft, first: int, last: int) -> list[tuple[Row, list[Row]]]:
    """Return the tokens that hold the words with these IDs, and those between."""
    keys = {row.key for row in draft.words[first - 1 : last]}
    return [token for token in draft.tokens() if any(word.key in keys for word in token[1])]


def replace_tokens(
    draft: Draft, first: int, last: int, tokens: Sequence[Token], uids: Sequence[int], heir: int
) -> None:
    """Replace some tokens. `uids` has one for each new word: an old word's, or a new one.

    The word with the uid `heir` takes over the arcs of any word that is gone.
    """
    old = tokens_between(draft, first, last)
    old_words = {word.uid: word for _, words in old for word in words}
    is_split = len(old) == 1 and "".join(token.form for token in tokens) == old[0][0].get("FORM")
    is_respelled = len(old_words) == len(uids) == 1
    spacing = [entry for entry in old[-1][0].get("MISC").split("|") if _is_spacing(entry)]
    last_gap = old[-1][0].gap
    rows: list[Row] = []
    waiting = iter(uids)
    for number, token in enumerate(tokens, 1):
        pairs = zip(token.words, waiting, strict=False)
        words = [_word(old_words.get(uid), uid, form, is_respelled) for form, uid in pairs]
        surface = words[0]
        if len(words) > 1:
            surface = Row(f"range{words[0].key}", {"FORM": token.form}, size=len(words))
            rows.append(surface)
        rows += words
        is_last = number == len(tokens)
        surface.gap = last_gap if is_last else "" if is_split else " "
        _set_spacing(surface, spacing if is_last else ["SpaceAfter=No"] * is_split)
    start = draft.rows.index(old[0][0])
    stop = draft.rows.index(old[-1][1][-1]) + 1
    empty_nodes = [row for row in draft.rows[start:stop] if row.uid is None and not row.size]
    draft.rows[start:stop] = [*rows, *empty_nodes]
    _hand_over(draft, {w.key: w for uid, w in old_words.items() if uid not in uids}, word_key(heir))
    draft.update_text()


def _word(old: Row | None, uid: int, form: str, is_respelled: bool) -> Row:
    row = deepcopy(old) or Row(word_key(uid), {}, uid)
    was = row.get("FORM")
    if was != form and not is_respelled:
        row.cells |= dict.fromkeys(MORPHOLOGY, "_")
    elif was != form and row.get("LEMMA") in (was, was.lower()):
        row.cells["LEMMA"] = form if row.get("LEMMA") == was else form.lower()
    row.cells["FORM"] = form
    _set_spacing(row, [])
    return row


def _is_spacing(entry: str) -> bool:
    return entry.startswith(("SpaceAfter=", "SpacesAfter="))


def _set_spacing(row: Row, spacing: Sequence[str]) -> None:
    others = [e for e in row.get("MISC").split("|") if e != "_" and not _is_spacing(e)]
    row.cells["MISC"] = "|".join([*others, *spacing]) or "_"


def _hand_over(draft: Draft, gone: dict[str, Row], heir: str) -> None:
    for row in draft.rows if gone else ():
        for _ in gone if row.key == heir else ():  # it takes the place of a head that is gone
            if head := gone.get(row.get("HEAD")):
                row.cells |= {column: head.get(column) for column in ("HEAD", "DEPREL", "DEPS")}
        if row.get("HEAD") in gone:
            row.cells["HEAD"] = heir if row.key != heir else "@gone"
        if deps := [(heir if head in gone else head, relation) for head, relation in row.deps()]:
            row.set_deps([entry for entry in deps if entry[0] != row.key])


def split_before(draft: Draft, position: int, is_taken: Callable[[str], bool]) -> list[Draft]:
    """Return the two sentences. The second's `sent_id` is the first's, with its first word's ID."""
    [(start, words)] = tokens_between(draft, position, position)
    at = draft.rows.index(start)
    if words[0] is not draft.words[position - 1] or position == 1:
        raise VereditoError(tr("A sentence cannot start at this word."))
    ids = [f"{m[1]}.{position}" for line in draft.before if (m := _SENT_ID.fullmatch(line))]
    while ids and is_taken(ids[0].partition("=")[2].strip()):
        ids[0] += "b"
    text = ["# text = "] * any(re.match(r"\ufeff?#\s*text\s*=", line) for line in draft.before)
    second = Draft(draft.columns, [*ids[:1], *text], draft.rows[at:], draft.after, draft.line_end)
    first = Draft(draft.columns, draft.before, draft.rows[:at], ["", ""], draft.line_end)
    for part in (first, second):
        part.update_text()
    return [first, second]


def joined(first: Draft, second: Draft) -> Draft:
    """Return one sentence of two. The second's root is left without an arc."""
    if first.columns != second.columns:
        raise VereditoError(tr("These two sentences have different columns."))
    for row in second.rows:
        if row.get("HEAD") == ROOT:
            row.cells["HEAD"] = "@gone"
        if deps := row.deps():
            row.set_deps([entry for entry in deps if entry[0] != ROOT])
    comments = [line for line in second.before if line.strip() and not _OF_ONE_SENTENCE.match(line)]
    rows = [*first.rows, *second.rows]
    draft = Draft(first.columns, [*first.before, *comments], rows, second.after, first.line_end)
    draft.update_text()
    return draft


def set_text_columns(draft: Draft, position: int, cells: dict[str, str]) -> None:
    """Set some of a word's XPOS and MISC. `# text` follows a change of SpaceAfter."""
    row = draft.words[position - 1]
    was_glued = "SpaceAfter=No" in row.get("MISC").split("|")
    for column, value in cells.items():
        if column not in draft.columns:
            raise VereditoError(tr("This file has no {column} column.", column=column))
        if re.search(r"[\t\n\r\0]", value):
            raise VereditoError(tr("{column} cannot hold a tab or a line break.", column=column))
        row.cells[column] = value.strip() or "_"
    if was_glued != (is_glued := "SpaceAfter=No" in row.get("MISC").split("|")):
        row.gap = "" if is_glued else " "
        draft.update_text()


def comments_of(draft: Draft) -> list[str]:
    return [line.removeprefix("\ufeff") for line in draft.before if "#" in line]


def set_comments(draft: Draft, text: str) -> None:
    lines = [line for line in re.split(r"\r\n?|\n", text.replace("\0", "")) if line.strip()]
    comments = [line if line.startswith("#") else f"# {line.strip()}" for line in lines]
    declared = (
        [line for line in own if "global.columns" in line] for own in (comments, comments_of(draft))
    )
    if next(declared) != next(declared):
        raise VereditoError(tr("The line that declares the columns cannot be changed."))
    mark = ["\ufeff"] * any(line.startswith("\ufeff") for line in draft.before)
    blank = [line for line in draft.before if not line.strip()]
    draft.before = [*mark, *blank, *comments]
