"""A sentence's tree: the likeliest that has the known arcs, suits the tags and is valid UD."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product, starmap

import numpy as np
from numpy.typing import NDArray

from engines.layers.decoder import arc_marginals, best_tree, is_tree
from engines.layers.scores import Known
from engines.protocol import Arc
from engines.voting.vote import Indices
from resources import ud

Arcs = dict[Arc, float]

_MAX_JOINT_WORDS = 200  # in a longer sentence, each word's probabilities are its own
_FORBIDDEN = 1e-3  # the weight of what UD forbids: the arc that it clashes with may be wrong
_CROSSING = 0.25  # the weight of two arcs that cross
_UNLISTED = 1e-6  # the weight of a head that no engine proposed
_MIN_RIVAL = 0.005  # the probability of an arc that counts against others
_KNOWN = 1e3  # as a score
_MAX_REPAIRS = 40


def in_context(arcs: Sequence[Arcs]) -> Sequence[Arcs]:
    """Return the arcs' probabilities, given that together they must make a valid tree.

    Each arc loses the probability of the arcs that it cannot stand with, which is one round of
    belief propagation. Cycles and second roots are then ruled out exactly.
    """
    count = len(arcs)
    if count > _MAX_JOINT_WORDS or count == 1:
        return arcs
    words = np.repeat(np.arange(1, count + 1), [len(own) for own in arcs])
    heads = np.array([head for own in arcs for head, _ in own], int)
    relations = [relation for own in arcs for _, relation in own]
    p = np.array([value for own in arcs for value in own.values()])
    of_word = words[:, None] == np.arange(1, count + 1)
    strong = np.flatnonzero(p >= _MIN_RIVAL)
    rivals = (p[strong, None] * of_word[strong]).astype(np.float32)
    lost = _clashes(words, heads, relations, strong) @ rivals
    lost[of_word] = 0  # a word's own arcs are alternatives, and do not clash
    weighed = p * np.maximum(1 - lost, _FORBIDDEN).prod(1, float)
    places = (words - 1) * (count + 1) + heads
    listed = np.bincount(places, weighed, count * (count + 1)).reshape(count, count + 1)
    unlisted = np.maximum(1 - np.bincount(words - 1, p, count), _UNLISTED * 10)
    weights = listed + unlisted[:, None] / count
    marginals = arc_marginals(weights / weights.sum(1, keepdims=True))
    found = iter((weighed * (marginals / weights).take(places)).tolist())
    return [dict(zip(own, found, strict=False)) for own in arcs]


def _clashes(
    words: Indices, heads: Indices, relations: list[str], rivals: Indices
) -> NDArray[np.float32]:
    """Return, by arc and rival arc, the share of a tree's weight that is lost by having both."""
    names = {name: number for number, name in enumerate(dict.fromkeys(relations))}
    kinds = np.array([names[relation] for relation in relations], int)
    arcs = np.array([words, heads, np.minimum(words, heads), np.maximum(words, heads)], np.int16)
    word, head, left, right = arcs[:, :, None]
    its_word, its_head, its_left, its_right = arcs.take(rivals, 1)
    tables = _relation_tables(list(names)).take(kinds[rivals], 2).take(kinds, 1)
    not_below, not_above, same_role, has_punct = tables
    crosses = (left < its_left) & (its_left < right) & (right < its_right)
    crosses |= (its_left < left) & (left < its_right) & (its_right < right)
    forbidden = (word == its_head) & not_below
    forbidden |= (its_word == head) & not_above
    forbidden |= (head == its_head) & same_role
    forbidden |= crosses & has_punct
    lost: NDArray[np.float32] = np.maximum(forbidden, crosses * np.float32(1 - _CROSSING))
    return lost


def _relation_tables(names: list[str]) -> NDArray[np.bool_]:
    rows = starmap(_relation_pair, product(names, repeat=2))
    return np.frombuffer(b"".join(rows), bool).reshape(len(names), len(names), 4).transpose(2, 0, 1)


@lru_cache(20_000)
def _relation_pair(first: str, second: str) -> bytes:
    role = ud.unique_role(first)
    same_role = role is not None and role == ud.unique_role(second)
    not_nested = (not ud.allows_below(*pair) for pair in ((first, second), (second, first)))
    return bytes([*not_nested, same_role, "punct" in (first, second)])


def valid_tree(
    arcs: Sequence[Arcs],
    tags: Sequence[str],
    known: Sequence[Known],
    suits: Callable[[int, str], bool],
) -> list[Arc]:
    """Decode the tree, and again without the cheapest arc of each fault, until none is left.

    `suits` tells whether a word, counted from 0, may have a relation. Known values always stay.
    """
    options = [
        {arc: p for arc, p in own.items() if _fits(arc, word, known[word], suits)}
        for word, own in enumerate(arcs)
    ]
    banned: list[set[Arc]] = [set() for _ in arcs]
    tree = [max(own, key=own.__getitem__, default=(-1, "")) for own in options]
    if not (all(options) and is_tree([head for head, _ in tree])):
        tree = _decoded(options, banned, tags, known)
    for _ in range(_MAX_REPAIRS):
        repaired: set[int] = set()
        for fault in ud.tree_faults(tags, *zip(*tree, strict=True)):
            free = [w for w in fault.words if None in known[w][3:] and tree[w] not in banned[w]]
            if free and repaired.isdisjoint(fault.words):
                word = min(free, key=lambda w: _loss_without(options[w], tree[w]))
                options[word].pop(tree[word], None)
                banned[word].add(tree[word])
                repaired.update(fault.words)
        if not repaired:
            break
        tree = _decoded(options, banned, tags, known)
    return tree


def _fits(arc: Arc, word: int, known: Known, suits: Callable[[int, str], bool]) -> bool:
    head, relation = arc
    if known.head not in (None, head):
        return False
    return relation == known.relation if known.relation else suits(word, relation)


def _loss_without(options: Arcs, arc: Arc) -> float:
    others = (p for other, p in options.items() if other != arc)
    return options.get(arc, 0) / max(others, default=_UNLISTED)


def _decoded(
    options: Sequence[Arcs], banned: list[set[Arc]], tags: Sequence[str], known: Sequence[Known]
) -> list[Arc]:
    """Return the best tree. Where no option will do, a word goes to one nearby, as `dep`."""
    best: list[dict[int, tuple[float, str]]] = []
    root = _likely_root(options, known)
    for word, (own, given) in enumerate(zip(options, known, strict=True), 1):
        relation = given.relation or ("punct" if tags[word - 1] == "PUNCT" else "dep")
        nearby = range(max(1, word - 8), min(len(options), word + 8) + 1)
        heads = {}
        for head in (*nearby, root) if word != root else (*nearby, 0):
            arc = (head, relation if head else given.relation or "root")
            score = math.log(_UNLISTED) - abs(head - word) ** 0.5 / 4
            heads[head] = (score - 100 * (arc in banned[word - 1]), arc[1])
        for (head, label), p in sorted(own.items(), key=lambda item: item[1]):
            heads[head] = (math.log(p + _UNLISTED), label)
        if given.head is not None:
            label = relation if given.head else given.relation or "root"
            heads[given.head] = (_KNOWN, heads.get(given.head, (0, label))[1])
        best.append(heads)
    found = best_tree([{head: score for head, (score, _) in heads.items()} for heads in best])
    chosen = (
        head if given.head is None else given.head for head, given in zip(found, known, strict=True)
    )
    return [(head, heads[head][1]) for head, heads in zip(chosen, best, strict=True)]


def _likely_root(options: Sequence[Arcs], known: Sequence[Known]) -> int:
    """Return the ID of a word that may be the root."""

    def rank(word: int) -> tuple[bool, bool, bool, float]:
        given = known[word]
        as_root = sum(p for (head, _), p in options[word].items() if head == 0)
        return given.head == 0, given.head is None, given.relation in (None, "root"), as_root

    return max(range(len(options)), key=rank) + 1
