"""Matching the items of two versions of a sequence. An item that could be either of two is left."""

from collections import Counter
from collections.abc import Hashable, Sequence
from difflib import SequenceMatcher

Pairs = list[tuple[int, int]]

_MAX_DIFF_LENGTH = 2_000  # difflib takes quadratic time, so longer stretches are cut at anchors
_MAX_DIFF_WORK = 2_000_000  # pairs of equal items
_ANCHOR_LENGTH = 6


def match(old: Sequence[Hashable], new: Sequence[Hashable]) -> Pairs:
    """Return the indices, old and new, of the items that are the same in both versions."""
    if old == new:
        return [(index, index) for index in range(len(old))]
    prefix = _common_length(old, new)
    suffix = _common_length(old[::-1], new[::-1])
    overlap = max(0, prefix + suffix - min(len(old), len(new)))  # it could belong to either
    prefix -= overlap
    suffix -= overlap
    middle = _match_middle(old[prefix : len(old) - suffix], new[prefix : len(new) - suffix])
    return [
        *((index, index) for index in range(prefix)),
        *((i + prefix, j + prefix) for i, j in middle),
        *((len(old) - back, len(new) - back) for back in range(suffix, 0, -1)),
    ]


def unique_places(items: Sequence[Hashable]) -> dict[Hashable, int]:
    """Return the index of each item that occurs just once. None is no item."""
    counts = Counter(items)
    return {item: i for i, item in enumerate(items) if item is not None and counts[item] == 1}


def _common_length(old: Sequence[Hashable], new: Sequence[Hashable]) -> int:
    differing = (i for i, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(differing, min(len(old), len(new)))


def _match_middle(old: Sequence[Hashable], new: Sequence[Hashable]) -> Pairs:
    if max(len(old), len(new)) > _MAX_DIFF_LENGTH:
        if anchors := _anchors(old, new):
            return _match_between(anchors, old, new)
        if len(old) == len(new):  # repetitive text, in which some items were replaced
            same = [(i, i) for i, item in enumerate(old) if item == new[i]]
            if len(same) > 0.99 * len(old):
                return same
        counts = Counter(old)
        if sum(counts[item] for item in new) > _MAX_DIFF_WORK:
            return []
    backwards = {(len(old) - 1 - i, len(new) - 1 - j) for i, j in _diff(old[::-1], new[::-1])}
    return sorted(_diff(old, new) & backwards)


def _anchors(old: Sequence[Hashable], new: Sequence[Hashable]) -> Pairs:
    """Return the starts of short runs that occur once in each version, in the order of both."""

    def runs(items: Sequence[Hashable]) -> dict[Hashable, int]:
        starts = range(len(items) - _ANCHOR_LENGTH + 1)
        return unique_places([hash(tuple(items[i : i + _ANCHOR_LENGTH])) for i in starts])

    in_new = runs(new)
    anchors: Pairs = []
    for run, i in runs(old).items():
        if run in in_new and (not anchors or in_new[run] > anchors[-1][1]):
            anchors.append((i, in_new[run]))
    return anchors


def _match_between(anchors: Pairs, old: Sequence[Hashable], new: Sequence[Hashable]) -> Pairs:
    pairs: Pairs = []
    i = j = 0
    for next_i, next_j in (*anchors, (len(old), len(new))):
        if next_i > i and next_j > j:
            pairs += [(i + a, j + b) for a, b in match(old[i:next_i], new[j:next_j])]
        pairs.append((next_i, next_j))
        i = next_i + 1
        j = next_j + 1
    return pairs[:-1]


def _diff(old: Sequence[Hashable], new: Sequence[Hashable]) -> set[tuple[int, int]]:
    """Return difflib's matches, less those beside an equal item that is unmatched."""
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    pairs = {(i + step, j + step) for i, j, size in blocks for step in range(size)}
    loose_old = set(range(len(old))) - {i for i, _ in pairs}
    loose_new = set(range(len(new))) - {j for _, j in pairs}
    return {
        (i, j)
        for i, j in pairs
        if not any(i + step in loose_old and old[i + step] == old[i] for step in (-1, 1))
        and not any(j + step in loose_new and new[j + step] == new[j] for step in (-1, 1))
    }
