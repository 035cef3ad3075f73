"""The best tree with one root, and each arc's probability among all such trees."""

import heapq
from collections.abc import Mapping, Sequence

import numpy as np

from engines.voting.vote import Array

_ROOT_PENALTY = 1e9  # more than a second root could ever gain


def best_tree(scores: Sequence[Mapping[int, float]]) -> list[int]:
    """Return each word's head in the best tree, which has one root if the arcs allow that.

    `scores` holds each word's possible heads, as IDs. Every word must be reachable from the root.
    This is Tarjan's form of the Chu-Liu-Edmonds algorithm, which suits long, sparse sentences.
    """
    # A node is the root, a word, or a contracted cycle. Its arcs are a heap of costs, less `paid`.
    arcs: list[list[tuple[float, int, int]]] = [[]]
    for word, heads in enumerate(scores, 1):
        costs = ((_ROOT_PENALTY * (h == 0) - s, h, word) for h, s in heads.items() if h != word)
        arcs.append(sorted(costs))
    paid = [0.0] * len(arcs)
    cycle_of: dict[int, int] = {}
    outermost: dict[int, int] = {}
    entry: dict[int, tuple[int, int]] = {}
    reached = {0}

    def find(node: int) -> int:
        path = []
        while node in outermost:
            path.append(node)
            node = outermost[node]
        outermost.update(dict.fromkeys(path, node))
        return node

    def contract(members: list[int]) -> int:
        largest, *others = sorted(members, key=lambda member: -len(arcs[member]))
        for member in others:
            for cost, head, word in arcs[member]:
                heapq.heappush(arcs[largest], (cost - paid[member] + paid[largest], head, word))
        arcs.append(arcs[largest])
        paid.append(paid[largest])
        for member in members:
            cycle_of[member] = outermost[member] = len(arcs) - 1
        return len(arcs) - 1

    for start in range(1, len(scores) + 1):
        path: dict[int, None] = {}
        node = find(start)
        while node not in reached:
            paid[node], head, word = heapq.heappop(arcs[node])
            if (source := find(head)) == node:
                continue
            entry[node] = head, word
            path[node] = None
            if source in path:
                members = [path.popitem()[0]]
                while members[-1] != source:
                    members.append(path.popitem()[0])
                source = contract(members)
            node = source
        reached.update(path)

    tree = [0] * len(scores)
    entered: set[int] = set()
    for node in range(len(arcs) - 1, 0, -1):
        if node not in entered:
            head, inner = entry[node]
            tree[inner - 1] = head
            while inner != node:  # the cycles around the word are opened here
                entered.add(inner)
                inner = cycle_of[inner]
    return tree


def is_tree(heads: Sequence[int]) -> bool:
    """Tell whether there is one root and no cycle."""
    return heads.count(0) == 1 and not find_cycle(heads)


def find_cycle(heads: Sequence[int | None]) -> list[int]:
    """Return the IDs of the words in some cycle, or none. A head of None is unknown."""
    seen = [0] * (len(heads) + 1)
    for start in range(1, len(heads) + 1):
        path = []
        word: int | None = start
        while word and not seen[word]:
            seen[word] = start
            path.append(word)
            word = heads[word - 1]
        if word and seen[word] == start:
            return path[path.index(word) :]
    return []


def arc_marginals(weights: Array) -> Array:
    """Return each arc's probability, by the matrix-tree theorem (Koo and colleagues, 2007).

    `weights` has a row per word and a column per head, the root first. A tree weighs their product.
    """
    roots = weights[:, 0]
    inner = weights[:, 1:].copy()
    np.fill_diagonal(inner, 0)
    laplacian = np.diag(inner.sum(1)) - inner
    top = roots.argmax()
    laplacian[:, top] = roots
    inverse = np.linalg.inv(laplacian).T
    of_root = roots * inverse[:, top]
    inverse[:, top] = 0
    marginals = np.column_stack([of_root, inner * (inverse.diagonal()[:, None] - inverse)])
    return marginals.clip(0, 1)
