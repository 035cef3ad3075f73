"""Which words of a file's new version are words of its old one. In doubt, a word is not placed."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

Place = tuple[int, int]  # sentence and word, both from 0

_LONGEST_STRETCH = 2_000  # words compared at once, which takes quadratic time


class Outline(NamedTuple):
    sent_id: str | None
    forms: tuple[str, ...]


@dataclass
class Alignment:
    """Each maps from the new version to the old."""

    sentences: dict[int, int] = field(default_factory=dict)  # with the very same words
    words: dict[Place, Place] = field(default_factory=dict)  # of sentences that were edited
    twins: dict[int, int] = field(default_factory=dict)  # one of several that cannot be told apart

    def source(self, sentence: int, word: int) -> Place | None:
        if sentence in self.sentences:
            return self.sentences[sentence], word
        return self.words.get((sentence, word))


def align(old: Sequence[Outline], new: Sequence[Outline]) -> Alignment:
    if old == new:
        return Alignment({index: index for index in range(len(new))})
    matched: dict[int, int] = {}
    _match(matched, old, new, lambda side, i: side[i].forms)
    # A renumbered file gives its ids to other sentences, and then they prove nothing.
    ids_hold = bool(matched) and all(new[n].sent_id == old[o].sent_id for n, o in matched.items())
    if ids_hold:
        _match(matched, old, new, lambda side, i: side[i] if side[i].sent_id else None)
    _match(matched, old, new, lambda side, i: tuple(_forms(side, i + step) for step in (-1, 0, 1)))
    for olds, news in list(_gaps(matched, len(old), len(new))):
        if [old[o].forms for o in olds] == [new[n].forms for n in news]:
            matched.update(zip(news, olds, strict=True))
    result = Alignment(matched)
    first_of = {outline.forms: index for index, outline in reversed(list(enumerate(old)))}
    for n, outline in enumerate(new):
        if n not in matched and outline.forms in first_of:
            result.twins[n] = first_of[outline.forms]
    _align_edited(result, old, new, ids_hold)
    return result


def _forms(side: Sequence[Outline], index: int) -> tuple[str, ...] | None:
    return side[index].forms if 0 <= index < len(side) else None


def _match(
    matched: dict[int, int],
    old: Sequence[Outline],
    new: Sequence[Outline],
    mark: Callable[[Sequence[Outline], int], Hashable],
) -> None:
    """Pair the free sentences whose mark occurs just once in each version."""

    def singles(side: Sequence[Outline]) -> dict[Hashable, int]:
        marks = [mark(side, index) for index in range(len(side))]
        counts = Counter(marks)
        return {m: index for index, m in enumerate(marks) if m is not None and counts[m] == 1}

    olds, taken = singles(old), set(matched.values())
    for value, n in singles(new).items():
        if n not in matched and value in olds and olds[value] not in taken:
            matched[n] = olds[value]


def _gaps(matched: dict[int, int], old_count: int, new_count: int) -> Iterator[tuple[range, range]]:
    """Runs of free sentences that lie between the same two neighbours in both versions."""
    old_anchors = [-1, *sorted(matched.values()), old_count]
    follower = dict(pairwise(old_anchors))
    anchors = [(-1, -1), *sorted(matched.items()), (new_count, old_count)]
    for (n, o), (next_n, next_o) in pairwise(anchors):
        if follower[o] == next_o and next_n > n + 1 and next_o > o + 1:
            yield range(o + 1, next_o), range(n + 1, next_n)


def _align_edited(
    result: Alignment, old: Sequence[Outline], new: Sequence[Outline], ids_hold: bool
) -> None:
    """Sentences that were retokenized, corrected, split or joined."""
    doubtful = {new[n].forms for n in result.twins}
    paired = dict(result.sentences)

    def unless_twin(mark: Callable[[Outline], Hashable]) -> None:
        _match(paired, old, new, lambda s, i: None if s[i].forms in doubtful else mark(s[i]))

    unless_twin(lambda outline: "".join(outline.forms))
    if ids_hold:
        unless_twin(lambda outline: outline.sent_id)
    stretches: list[tuple[Sequence[int], Sequence[int]]] = []
    claimed: set[int] = set()
    for olds, news in _gaps(result.sentences, len(old), len(new)):
        if [f for o in olds for f in old[o].forms] == [f for n in news for f in new[n].forms]:
            stretches.append((olds, news))  # only the sentence breaks moved
            claimed.update(olds)
    settled = {n for _, news in stretches for n in news} | result.sentences.keys()
    stretches += [([o], [n]) for n, o in paired.items() if n not in settled and o not in claimed]
    for olds, news in _gaps(paired, len(old), len(new)):
        named = ids_hold and all(old[o].sent_id for o in olds)  # other ids mean other sentences
        if not named and not claimed.intersection(olds) and not settled.intersection(news):
            stretches.append(
                (
                    [o for o in olds if old[o].forms not in doubtful],
                    [n for n in news if new[n].forms not in doubtful],
                )
            )
    for some_old, some_new in stretches:
        result.words.update(_align_words(old, new, some_old, some_new))


def _align_words(
    old: Sequence[Outline], new: Sequence[Outline], olds: Sequence[int], news: Sequence[int]
) -> dict[Place, Place]:
    """The words that pair off alike whether the stretch is read forwards or backwards."""
    old_places = [(o, word) for o in olds for word in range(len(old[o].forms))]
    new_places = [(n, word) for n in news for word in range(len(new[n].forms))]
    before, after = (
        [old[s].forms[w] for s, w in old_places],
        [new[s].forms[w] for s, w in new_places],
    )
    if before == after:
        return dict(zip(new_places, old_places, strict=True))
    if max(len(before), len(after)) > _LONGEST_STRETCH:
        return {}
    backwards = _pairs(before[::-1], after[::-1])
    agreed = _pairs(before, after) & {
        (len(before) - 1 - i, len(after) - 1 - j) for i, j in backwards
    }
    shared: defaultdict[tuple[int, int], list[tuple[Place, Place]]] = defaultdict(list)
    for i, j in agreed:
        shared[old_places[i][0], new_places[j][0]].append((new_places[j], old_places[i]))
    # Any two sentences share a few little words; versions of one sentence share most.
    return {
        new_place: old_place
        for (o, n), pairs in shared.items()
        if len(pairs) > max(1, min(len(old[o].forms), len(new[n].forms)) / 2)
        for new_place, old_place in pairs
    }


def _pairs(before: list[str], after: list[str]) -> set[tuple[int, int]]:
    """Matching words, less those whose form also stands unmatched nearby: it could be either."""
    blocks = SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks()
    pairs = {(i + step, j + step) for i, j, size in blocks for step in range(size)}
    loose_old = set(range(len(before))) - {i for i, _ in pairs}
    loose_new = set(range(len(after))) - {j for _, j in pairs}
    return {
        (i, j)
        for i, j in pairs
        if not any(i + step in loose_old and before[i + step] == before[i] for step in (-1, 1))
        and not any(j + step in loose_new and after[j + step] == after[j] for step in (-1, 1))
    }
