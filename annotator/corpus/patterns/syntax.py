"""The part of Grew-match's request language that applies to basic UD trees."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from annotator.errors import VereditoError
from resources.text import tr

COLUMNS = ("form", "lemma", "upos", "deprel")  # any other name is a feature's
ANY = "*"
MAX_NODES = 12

_GRAMMAR = r"""
start: item+
item: KEYWORD "{" [clause] (";" [clause])* "}"
?clause: NAME structure ("|" structure)*        -> node
       | [NAME ":"] end arrow end               -> edge
       | NAME ORDER NAME                        -> order
       | NAME "." NAME EQUALITY NAME "." NAME   -> comparison
       | NAME "." NAME EQUALITY values          -> node_test
?end: NAME | STAR
structure: "[" [test ("," test)*] "]"
test: NAME EQUALITY values | NAME | NOT NAME
arrow: "->" | "-[" [CARET] [PART] labels "]->"
values: (VALUE | NAME | STRING | REGEX | STAR) ("|" (VALUE | NAME | STRING | REGEX))*
labels: (LABEL | STRING | REGEX) ("|" (LABEL | STRING | REGEX))*
KEYWORD: "pattern" | "without" | "with"
NAME: /[^\W\d][\w]*/
VALUE: /\d\w*/
LABEL: /[^\W\d][\w:@]*/
PART.2: "1="
REGEX.3: /re"(\\.|[^"\\])*"/
STRING: /"(\\.|[^"\\])*"/
EQUALITY.2: "<>" | "="
ORDER: "<<" | ">>" | "<" | ">"
STAR: "*"
NOT: "!"
CARET: "^"
%ignore /\s+/
%ignore /%[^\n]*/
"""
_IS_PATTERN = re.compile(r"\s*(%.*\n\s*)*(pattern|without|with|global)\s*\{")
_IS_BODY = re.compile(
    r"""  \w \s* \[ \s* ( !\w | \w+ \s* (=|<>) | \] )  # a node
        | [\w*] \s* -(\[.*\]-)?> \s* [\w*]
        | \b[A-Z]\w* \s* (<<?|>>?) \s* [A-Z]
        | \b[A-Z]\w* \. \w+ \s* (=|<>)
        | \w \s* \[ \s* (  # a node with one of UD's features, and no word in brackets
            (Pron|Num)Type | (Verb|Num)Form | Poss | Reflex | Foreign | Abbr | Typo | ExtPos
            | Gender | Animacy | NounClass | Number | Case | Definite | Deixis | Degree | Mood
            | Tense | Aspect | Voice | Evident | Polarity | Person | Polite | Clusivity
        ) \s* [],]""",
    re.VERBOSE,
)


class Test(NamedTuple):
    """What one column or feature of a word must be."""

    name: str
    values: frozenset[str] = frozenset()
    expressions: tuple[str, ...] = ()  # with no values either, any value will do
    negated: bool = False  # it must have another value, or if any will do, none


class Node(NamedTuple):
    name: str
    alternatives: tuple[tuple[Test, ...], ...] = ((),)


class Edge(NamedTuple):
    head: str
    dependent: str
    label: Test | None


class Order(NamedTuple):
    first: str
    second: str
    adjacent: bool


class Comparison(NamedTuple):
    first: str
    second: str
    names: tuple[str, str]
    negated: bool


Clause = Node | Edge | Order | Comparison


class Pattern(NamedTuple):
    clauses: list[Clause]
    filters: list[tuple[bool, list[Clause]]]  # each `with` (True) and `without`

    def tests(self) -> Iterator[Test]:
        for clause in (*self.clauses, *(c for _, clauses in self.filters for c in clauses)):
            if isinstance(clause, Node):
                yield from (test for tests in clause.alternatives for test in tests)
            elif isinstance(clause, Edge) and clause.label:
                yield clause.label
            elif isinstance(clause, Comparison):
                yield from map(Test, clause.names)


def nodes_of(clause: Clause) -> list[str]:
    return [
        name for name in (clause[:1] if isinstance(clause, Node) else clause[:2]) if name != ANY
    ]


def is_pattern(text: str) -> bool:
    """Tell a pattern from a simple search."""
    return bool(_IS_PATTERN.match(text) or _IS_BODY.search(text))


def parse(text: str) -> Pattern:
    """Parse a request, or just the clauses of its `pattern`. Line breaks separate them too."""
    from lark import UnexpectedInput

    request = re.sub("[“”]", '"', text)
    request = request if _IS_PATTERN.match(request) else f"pattern {{ {request}\n}}"
    request = re.sub(r"([\w\]\"*])([ \t]*(?:%[^\n]*)?\n\s*)(?=[\w*])(?!with)", r"\1;\2", request)
    try:
        tree = _parser().parse(request)
    except UnexpectedInput as error:
        rest = request[error.pos_in_stream :].strip()
        is_end = getattr(getattr(error, "token", None), "type", "") == "$END"
        if is_end or (rest == "}" and "}" not in text):
            raise VereditoError(
                tr("The pattern ends too soon. Is a closing bracket missing?")
            ) from None
        raise VereditoError(
            tr("The pattern cannot be read from “{rest}” on.", rest=" ".join(rest.split())[:30])
        ) from None
    items = [(str(i.children[0]), [_clause(c) for c in i.children[1:] if c]) for i in tree.children]
    clauses = [clause for keyword, own in items if keyword == "pattern" for clause in own]
    filters = [(keyword == "with", own) for keyword, own in items if keyword != "pattern"]
    names = [name for _, own in items for clause in own for name in nodes_of(clause)]
    if (
        not 0
        < len({name for clause in clauses for name in nodes_of(clause)})
        <= len({*names})
        <= MAX_NODES
    ):
        raise VereditoError(tr("A pattern needs from 1 to {count} nodes.", count=MAX_NODES))
    return Pattern(
        _without_anchor(clauses), [(kept, _without_anchor(own)) for kept, own in filters]
    )


@cache
def _parser() -> Any:
    from lark import Lark

    return Lark(_GRAMMAR, parser="lalr")


def _without_anchor(clauses: list[Clause]) -> list[Clause]:
    """Let the root's head be anything: Grew has a node for it, which is no word."""
    return [
        clause._replace(head=ANY)
        if isinstance(clause, Edge)
        and clause.dependent != ANY
        and clause.label == Test("deprel", frozenset({"root"}))
        else clause
        for clause in clauses
    ]


def _clause(tree: Any) -> Clause:
    parts = tree.children
    if tree.data == "node":
        structures = (filter(None, structure.children) for structure in parts[1:])
        return Node(str(parts[0]), tuple(tuple(_test(*t.children) for t in s) for s in structures))
    if tree.data == "node_test":
        return Node(str(parts[0]), ((_test(*parts[1:]),),))
    if tree.data == "order":
        first, second = (parts[0], parts[2]) if "<" in parts[1] else (parts[2], parts[0])
        return Order(str(first), str(second), len(parts[1]) == 1)
    if tree.data == "comparison":
        first, one, sign, second, other = map(str, parts)
        return Comparison(first, second, (_checked(one), _checked(other)), sign == "<>")
    _, head, arrow, dependent = parts
    if head == dependent:
        raise VereditoError(tr("An edge needs two different nodes."))
    label = None
    if arrow.children:
        negated, is_main_part, labels = arrow.children
        label = _test("deprel", "<>" if negated else "=", labels)
        if is_main_part:
            subtypes = (f"{re.escape(value)}:.*" for value in label.values)
            label = label._replace(expressions=(*label.expressions, *subtypes))
    return Edge(str(head), str(dependent), label)


def _test(*parts: Any) -> Test:
    if len(parts) < 3:
        return Test(_checked(parts[-1]), negated=len(parts) == 2)
    name, sign, given = parts
    tokens = [token for token in given.children if token.type != "STAR"]
    quoted = (
        re.sub(r"\\(.)", r"\1", t[1:-1]) if t.type == "STRING" else str(t)
        for t in tokens
        if t.type != "REGEX"
    )
    expressions = tuple(token[3:-1] for token in tokens if token.type == "REGEX")
    return Test(_checked(name), frozenset(quoted), expressions, sign == "<>")


def _checked(name: str) -> str:
    if name not in COLUMNS and not name[0].isupper():
        raise VereditoError(
            tr(
                "A node has form, lemma, upos and features such as Number, but no “{name}”.",
                name=name,
            )
        )
    return str(name)
