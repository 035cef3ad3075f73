"""Matching a pattern in a table of words, by joining one node after another."""

import math
import time
from collections.abc import Callable, Collection, Sequence
from functools import cache

import numpy as np
import regex
from numpy.typing import NDArray

from annotator.corpus.patterns.syntax import (
    ANY,
    COLUMNS,
    Clause,
    Comparison,
    Edge,
    Node,
    Order,
    Pattern,
    Test,
    nodes_of,
)
from annotator.corpus.patterns.table import Indices, WordTable
from annotator.errors import VereditoError
from resources import ud
from resources.text import tr

Bindings = dict[str, Indices]  # for each node, its row in every match
Mask = NDArray[np.bool_]

_MAX_BINDINGS = 20_000_000  # of one table, while a pattern is being matched
_EXPRESSION_SECONDS = 2
_MAX_REPEATS = 50_000  # compiling unrolls them, and cannot be stopped
_ORIGIN = ""  # as a node's name: the match that a filter's bindings extend


def compiled(expression: str, ignore_case: bool = False) -> Callable[[str], bool]:
    """Return a test of whole values. It raises once it has taken too long in all."""
    too_slow = VereditoError(tr("That regular expression takes too long, and was stopped."))
    repeats = regex.findall(r"\{0*(\d{1,9})", expression)
    left = float(_EXPRESSION_SECONDS)
    try:
        if math.prod(max(1, int(count)) for count in repeats) > _MAX_REPEATS:
            raise too_slow
        matches = regex.compile(expression, regex.IGNORECASE if ignore_case else 0).fullmatch
    except (regex.error, ValueError) as error:
        raise VereditoError(tr("Not a regular expression: {error}", error=error)) from None
    except (MemoryError, RecursionError):
        raise too_slow from None

    def test(value: str) -> bool:
        nonlocal left
        start = time.monotonic()
        try:
            return bool(matches(value, timeout=max(1e-6, left)))
        except (TimeoutError, MemoryError):
            raise too_slow from None
        finally:
            left -= time.monotonic() - start

    return test


class Matcher:
    def __init__(self, pattern: Pattern) -> None:
        self._pattern = pattern
        self._first = next(name for clause in pattern.clauses for name in nodes_of(clause))
        self._passes = {test: _predicate(test) for test in pattern.tests()}
        self._seen: dict[str, set[str]] = {"upos": set(), "deprel": set(), "feats": set()}

    def matches(self, table: WordTable) -> Indices:
        """Return the first node's row in each match, in order. No two nodes are the same word."""
        for name, seen in self._seen.items():
            seen.update(table.values[name])
        bound = self._extend(table, {}, self._pattern.clauses)
        for is_wanted, clauses in self._pattern.filters:
            count = len(bound[self._first])
            extended = self._extend(table, bound | {_ORIGIN: np.arange(count)}, clauses)
            bound = _kept(bound, np.isin(np.arange(count), extended[_ORIGIN]) == is_wanted)
        return np.sort(bound[self._first])

    def check_names(self, tags: Collection[str] = ()) -> None:
        """Raise for a tag, relation or feature that neither UD nor the tables so far have."""
        features = {
            one.partition("=")[0] for feats in self._seen["feats"] for one in feats.split("|")
        }
        for test in self._passes:
            if test.name not in (*COLUMNS, *features) and not test.negated:
                raise VereditoError(tr("No word here has the feature “{name}”.", name=test.name))
            for value in sorted(test.values - self._seen.get(test.name, test.values)):
                if test.name == "upos" and value not in (*ud.TAGS, *tags):
                    raise VereditoError(tr("“{name}” is not a tag.", name=value))
                if test.name == "deprel" and ud.universal(value) not in ud.RELATIONS:
                    raise VereditoError(tr("“{name}” is not a relation.", name=value))

    def _extend(self, table: WordTable, bound: Bindings, clauses: Sequence[Clause]) -> Bindings:
        waiting = list(clauses)
        while True:
            for clause in [clause for clause in waiting if {*nodes_of(clause)} <= bound.keys()]:
                bound = _kept(bound, self._holds(table, bound, clause))
                waiting.remove(clause)
            if not waiting:
                return bound
            name, origins, rows = _next_node(table, bound, waiting)
            own = [clause for clause in waiting if nodes_of(clause) == [name]]
            fits = np.ones(len(table.ids) + 1, bool)
            fits[-1] = False
            for clause in own:
                fits[:-1] &= self._holds(table, {name: np.arange(len(table.ids))}, clause)
                waiting.remove(clause)
            origins, rows = origins[fits[rows]], rows[fits[rows]]
            bound = {other: column[origins] for other, column in bound.items()}
            distinct = [column != rows for other, column in bound.items() if other != _ORIGIN]
            bound = _kept(bound | {name: rows}, np.all([rows >= 0, *distinct], axis=0))

    def _holds(self, table: WordTable, bound: Bindings, clause: Clause) -> Mask:
        if isinstance(clause, Node):
            rows = bound[clause.name]
            options = [
                np.all([rows >= 0, *(self._passing(table, test)[rows] for test in tests)], axis=0)
                for tests in clause.alternatives
            ]
            return np.asarray(np.any(options, axis=0))
        if isinstance(clause, Edge):
            edges = self._passing(table, clause.label or Test("deprel"))
            if clause.dependent == ANY:
                return np.isin(bound[clause.head], table.heads[edges])
            rows = bound[clause.dependent]
            return edges[rows] & (clause.head == ANY or table.heads[rows] == bound[clause.head])
        first, second = bound[clause.first], bound[clause.second]
        if isinstance(clause, Order):
            return np.asarray(first + 1 == second if clause.adjacent else first < second)
        return _compared(table, first, second, clause)

    def _passing(self, table: WordTable, test: Test) -> Mask:
        column = test.name if test.name in COLUMNS else "feats"
        passes = self._passes.get(test) or _predicate(test)
        by_value = np.array(list(map(passes, table.values[column])), bool)
        return np.asarray(by_value[table.codes[column]])


def _value(name: str, cell: str) -> str | None:
    """Return a column's value, or a feature's in FEATS."""
    if name in COLUMNS:
        return None if cell == "_" and name != "form" else cell
    pairs = (one.partition("=") for one in cell.split("|"))
    return next((value for own, _, value in pairs if own == name), None)


def _predicate(test: Test) -> Callable[[str], bool]:
    expressions = list(map(compiled, test.expressions))

    @cache
    def passes(cell: str) -> bool:
        value = _value(test.name, cell)
        if not (test.values or expressions):
            return (value is None) == test.negated
        if value is None:
            return False
        return (value in test.values or any(e(value) for e in expressions)) != test.negated

    return passes


def _compared(table: WordTable, first: Indices, second: Indices, clause: Comparison) -> Mask:
    ids: dict[str | None, int] = {None: -1}
    sides = []
    for name, rows in zip(clause.names, (first, second), strict=True):
        column = name if name in COLUMNS else "feats"
        codes = [ids.setdefault(_value(name, cell), len(ids)) for cell in table.values[column]]
        sides.append(np.array(codes, np.intp)[table.codes[column][rows]])
    return np.asarray(
        (sides[0] >= 0) & (sides[1] >= 0) & ((sides[0] == sides[1]) != clause.negated)
    )


def _kept(bound: Bindings, mask: Mask) -> Bindings:
    return {name: rows[mask] for name, rows in bound.items()}


def _next_node(
    table: WordTable, bound: Bindings, clauses: Sequence[Clause]
) -> tuple[str, Indices, Indices]:
    """Return the node that is cheapest to bind, with each possible row and the match it extends.

    A row of -1 is none.
    """
    size = len(table.ids)
    unbound = next(name for clause in clauses for name in nodes_of(clause) if name not in bound)
    if not bound:
        return unbound, np.arange(size), np.arange(size)
    known = next(rows for name, rows in bound.items() if name != _ORIGIN)
    matches = np.arange(len(known))
    sentence = np.searchsorted(table.starts, known, "right")
    start, stop = table.starts[sentence - 1], table.starts[sentence]
    links = [
        c for c in clauses if len({*nodes_of(c)} - bound.keys()) == 1 and len({*nodes_of(c)}) == 2
    ]
    for link in links:
        if isinstance(link, Edge) and link.dependent in bound:
            return link.head, matches, table.heads[bound[link.dependent]]
        if isinstance(link, Order) and link.adjacent:
            is_second = link.first in bound
            rows = bound[link.first] + 1 if is_second else bound[link.second] - 1
            name = link.second if is_second else link.first
            return name, matches, np.where((start <= rows) & (rows < stop), rows, -1)
    for link in links:
        if isinstance(link, Edge):
            by_head = np.argsort(table.heads, kind="stable")
            ends = (np.searchsorted(table.heads[by_head], bound[link.head] + end) for end in (0, 1))
            origins, places = _ranges(*ends)
            return link.dependent, origins, by_head[places]
    return unbound, *_ranges(start, stop)


def _ranges(starts: Indices, stops: Indices) -> tuple[Indices, Indices]:
    """Return every number of each range, with that range's index."""
    sizes = stops - starts
    if sizes.sum() > _MAX_BINDINGS:
        raise VereditoError(tr("The pattern has too many matches. Link its nodes, or narrow them."))
    origins = np.repeat(np.arange(len(sizes)), sizes)
    return origins, np.arange(len(origins)) + (starts - np.cumsum(sizes) + sizes)[origins]
