"""The rules of Universal Dependencies on tags, relations and trees, for engines and checks alike.

Heads are word IDs, from 1, with 0 for the root. A tag or relation that UD lacks breaks no rule.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cache
from typing import NamedTuple


def _set(names: str) -> frozenset[str]:
    return frozenset(names.split())


TAGS = _set("ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X")
RELATIONS = _set(
    """acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse
    dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis
    punct reparandum root vocative xcomp"""
)
AUXILIARIES = {"pt": _set("ser estar ter haver ir vir poder dever")}
COPULAS = {"pt": _set("ser estar")}
LEFT_TO_RIGHT = _set("appos conj fixed flat goeswith")
NOMINALS = _set("NOUN PRON PROPN")
PHRASE_RELATIONS = _set("dislocated expl iobj nmod nsubj obj obl vocative")
CLAUSE_RELATIONS = _set("cop csubj nsubj")

_TAGS_UNDER = {
    "advmod": _set("ADV ADJ CCONJ DET PART SYM"),
    "aux": _set("AUX"),
    "case": TAGS - _set("ADJ AUX DET NUM PRON PROPN"),
    "cc": TAGS - _set("ADJ AUX DET INTJ NOUN NUM PRON PROPN VERB"),
    "cop": _set("AUX DET PRON SYM"),
    "det": _set("DET PRON"),
    "expl": _set("DET PART PRON"),
    "fixed": TAGS - _set("PROPN"),
    "goeswith": _set("X"),
    "mark": TAGS - _set("ADJ AUX DET INTJ NOUN NUM PRON PROPN"),
    "nummod": _set("NOUN NUM SYM"),
    "punct": _set("PUNCT"),
}
_UNUSUAL_TAGS_UNDER = {
    "pt": {
        "amod": TAGS - _set("ADJ"),
        "case": TAGS - _set("ADP"),
        "cc": TAGS - _set("CCONJ"),
        "det": TAGS - _set("DET"),
        "mark": TAGS - _set("ADP SCONJ"),
        "nummod": TAGS - _set("NUM"),
        **dict.fromkeys(("iobj", "nmod", "nsubj", "obj"), _set("ADJ ADP ADV DET VERB")),
    }
}
_UNDER_ANY_FUNCTION_WORD = _set("conj fixed goeswith punct reparandum")
_UNDER_ADPOSITIONS = _UNDER_ANY_FUNCTION_WORD | _set("advmod cc obl")
_RELATIONS_BELOW = {
    "aux": _UNDER_ANY_FUNCTION_WORD | {"cc"},
    "case": _UNDER_ADPOSITIONS,
    "cc": _UNDER_ANY_FUNCTION_WORD,
    "clf": _UNDER_ADPOSITIONS,
    "cop": _UNDER_ANY_FUNCTION_WORD | {"cc"},
    "det": _UNDER_ADPOSITIONS | _set("case clf compound det discourse flat parataxis"),
    "fixed": _UNDER_ANY_FUNCTION_WORD - {"fixed"},
    "goeswith": _set(""),
    "mark": _UNDER_ADPOSITIONS,
    "punct": _set("punct"),
}
_EXT_POS_UNDER = {"advmod": "ADV", "case": "ADP", "cc": "CCONJ", "mark": "SCONJ", "nummod": "NUM"}
_USUAL_TAGS = {"aux": "AUX", "cop": "AUX", "det": "DET", "expl": "PRON", "punct": "PUNCT"}
_EXT_POS_OF = {"ADP": "ADV", "DET": "PRON", "SYM": "ADV", "VERB": "ADV", "X": "ADV"}


class Rule(Enum):
    TAG_UNDER_RELATION = auto()
    NAME_IN_FIXED = auto()
    LEFT_TO_RIGHT = auto()
    ONE_PER_HEAD = auto()
    FUNCTION_WORD_LEAF = auto()
    OBLIQUE_UNDER_NOMINAL = auto()
    PROJECTIVE_PUNCTUATION = auto()


class Fault(NamedTuple):
    rule: Rule
    words: tuple[int, ...]  # from 0: those whose arcs take part in it


@cache
def universal(relation: str) -> str:
    return relation.partition(":")[0]


@cache
def allows_tag(relation: str, tag: str) -> bool:
    """Tell whether a word with this tag, or an expression with this ExtPos, may be so attached."""
    relation = universal(relation)
    if tag == "PUNCT":
        return relation in ("punct", "root")
    return tag not in TAGS or tag in _TAGS_UNDER.get(relation, TAGS)


@cache
def is_unusual(language: str | None, relation: str, tag: str) -> bool:
    """Tell whether a language's treebanks hardly ever attach a word of this tag so."""
    return tag in _UNUSUAL_TAGS_UNDER.get(language or "", {}).get(universal(relation), ())


@cache
def allows_below(relation: str, dependent: str) -> bool:
    """Tell whether a word so attached may have such a dependent. Function words have few."""
    allowed = _RELATIONS_BELOW.get(universal(relation))
    return allowed is None or universal(dependent) in allowed


@cache
def unique_role(relation: str) -> str | None:
    """Return `subject` or `object`, of which a head has one at most, or None."""
    if universal(relation) in ("nsubj", "csubj"):
        return None if relation.endswith(":outer") else "subject"
    return "object" if universal(relation) == "obj" else None


def usual_tag(relation: str) -> str:
    """Return a tag that the relation allows: its typical one, if it has one."""
    return (_EXT_POS_UNDER | _USUAL_TAGS).get(universal(relation), "X")


def ext_pos(tag: str, relation: str) -> str:
    """Return the part of speech of a fixed expression, by its first word's tag and relation."""
    return _EXT_POS_UNDER.get(universal(relation)) or _EXT_POS_OF.get(tag, tag)


def with_ext_pos(feats: str, tag: str) -> str:
    others = [one for one in without_ext_pos(feats).split("|") if one != "_"]
    return "|".join(sorted([*others, f"ExtPos={tag}"], key=str.lower))


def without_ext_pos(feats: str) -> str:
    if "ExtPos=" not in feats:
        return feats
    return "|".join(one for one in feats.split("|") if not one.startswith("ExtPos=")) or "_"


def tree_faults(
    tags: Sequence[str], heads: Sequence[int], relations: Sequence[str]
) -> Iterator[Fault]:
    """Yield what UD forbids in a tree, taking each fixed expression to have its `ext_pos`."""
    below: defaultdict[int, list[int]] = defaultdict(list)
    for word, head in enumerate(heads):
        below[head - 1].append(word)
    plain = list(map(universal, relations))
    for word, (tag, head, relation) in enumerate(zip(tags, heads, plain, strict=True)):
        dependents = below.get(word, ())
        fixed = [other for other in dependents if plain[other] == "fixed"]
        if not allows_tag(relation, ext_pos(tag, relation) if fixed else tag):
            yield Fault(Rule.TAG_UNDER_RELATION, (word,))
        if fixed and tag == "PROPN":
            yield Fault(Rule.NAME_IN_FIXED, tuple(fixed))
        if head > word and relation in LEFT_TO_RIGHT:
            yield Fault(Rule.LEFT_TO_RIGHT, (word,))
        is_phrase = tag in NOMINALS and relation in PHRASE_RELATIONS
        roles: dict[str, int] = {}
        for other in dependents:
            role = unique_role(relations[other])
            if role and roles.setdefault(role, other) != other:
                yield Fault(Rule.ONE_PER_HEAD, (other, roles[role]))
            if not allows_below(relation, plain[other]):
                yield Fault(Rule.FUNCTION_WORD_LEAF, (other, word))
            is_oblique = is_phrase and plain[other] == "obl"
            if is_oblique and CLAUSE_RELATIONS.isdisjoint(plain[each] for each in dependents):
                yield Fault(Rule.OBLIQUE_UNDER_NOMINAL, (other, word))
    for first, second in crossings(heads):
        if "punct" in (plain[first], plain[second]):
            yield Fault(Rule.PROJECTIVE_PUNCTUATION, (first, second))


def crossings(heads: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Yield the pairs of words, from 0, whose arcs cross. The root's comes from the far left."""
    spans = sorted((min(h, w), -max(h, w), w - 1) for w, h in enumerate(heads, 1))
    open_ends: list[tuple[int, int]] = []  # the latest first
    for start, end, word in spans:
        while open_ends and open_ends[-1][0] <= start:
            open_ends.pop()
        place = len(open_ends)
        while place and open_ends[place - 1][0] < -end:
            place -= 1
            yield open_ends[place][1], word
        open_ends.insert(place, (-end, word))
