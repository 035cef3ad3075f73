"""Which words of a file's new version are words of its old one. In doubt, a word is not placed."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count, pairwise, takewhile
from typing import NamedTuple, Self

from annotator.corpus.matching import match, unique_places

Place = tuple[int, int]  # sentence and word, both from 0

_OPENING_WORDS = 3  # by which a sentence is recognized at the start of a longer one
_MAX_JOINED = 50  # neighbours tried as parts of one sentence


class Outline(NamedTuple):
    sent_id: str | None
    fingerprint: int  # of its forms, within this process

    @classmethod
    def of(cls, sent_id: str | None, forms: Sequence[str]) -> Self:
        return cls(sent_id, hash(tuple(forms)))


class Version(NamedTuple):
    """A file's sentences. Forms are asked for only where a sentence was edited."""

    outlines: Sequence[Outline]
    forms: Callable[[int], Sequence[str]]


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


def align(old: Version, new: Version, present: int | None = None) -> Alignment:
    """Align two versions. Old sentences from `present` on were removed earlier, and may be back."""
    current = old.outlines[:present]
    matched, ids_hold = _match_sentences(current, new.outlines)
    free = [n for n in range(len(new.outlines)) if n not in matched]
    returned, _ = _match_sentences(old.outlines[len(current) :], [new.outlines[n] for n in free])
    result = Alignment(matched | {free[n]: len(current) + o for n, o in returned.items()})
    first_with = {outline.fingerprint: o for o, outline in reversed([*enumerate(old.outlines)])}
    for n in free:
        if n not in result.sentences and new.outlines[n].fingerprint in first_with:
            result.twins[n] = first_with[new.outlines[n].fingerprint]
    unclear = {new.outlines[n].fingerprint for n in result.twins}
    olds = set(range(len(current))) - set(matched.values())
    olds = {o for o in olds if current[o].fingerprint not in unclear}
    news = set(free) - result.sentences.keys() - result.twins.keys()
    if olds and news:
        aligner = _WordAligner(Version(current, old.forms), new, olds, news, ids_hold)
        result.words = aligner.align(matched)
    return result


def share_most_sentences(one: Collection[Hashable], other: Collection[Hashable]) -> bool:
    """Tell whether at least half of the shorter set of fingerprints is in the other."""
    shared = len(set(one) & set(other))
    return shared > 0 and shared >= min(len(one), len(other)) / 2


def _match_sentences(old: Sequence[Outline], new: Sequence[Outline]) -> tuple[dict[int, int], bool]:
    """Return the unchanged sentences, and whether their ids are unchanged too."""
    if old == new:
        return {index: index for index in range(len(new))}, True
    before = [outline.fingerprint for outline in old]
    after = [outline.fingerprint for outline in new]
    matched: dict[int, int] = {}
    _pair_unique(matched, before, after)
    # A renumbered file gives its ids to other sentences, and then they prove nothing.
    ids_hold = bool(matched) and all(new[n].sent_id == old[o].sent_id for n, o in matched.items())
    if ids_hold:
        _pair_unique(matched, *([o if o.sent_id else None for o in side] for side in (old, new)))
    _pair_unique(matched, _with_neighbours(before), _with_neighbours(after))
    for olds, news in list(_gaps(matched, len(old), len(new))):
        pairs = match(before[olds.start : olds.stop], after[news.start : news.stop])
        matched |= {news[j]: olds[i] for i, j in pairs}
    return matched, ids_hold


def _with_neighbours(prints: list[int]) -> list[int]:
    return list(map(hash, zip([None, *prints], prints, [*prints[1:], None], strict=False)))


def _pair_unique(matched: dict[int, int], old: Sequence[Hashable], new: Sequence[Hashable]) -> None:
    """Pair the free sentences whose key occurs just once in each version."""
    in_old = unique_places(old)
    taken = set(matched.values())
    for key, n in unique_places(new).items():
        if n not in matched and key in in_old and in_old[key] not in taken:
            matched[n] = in_old[key]


def _gaps(matched: dict[int, int], old_count: int, new_count: int) -> Iterator[tuple[range, range]]:
    """Yield the runs of free sentences that lie between the same neighbours in both versions."""
    follower = dict(pairwise([-1, *sorted(matched.values()), old_count]))
    anchors = [(-1, -1), *sorted(matched.items()), (new_count, old_count)]
    for (n, o), (next_n, next_o) in pairwise(anchors):
        if follower[o] == next_o and next_n > n + 1 and next_o > o + 1:
            yield range(o + 1, next_o), range(n + 1, next_n)


_Shared = dict[tuple[int, int], dict[Place, Place]]  # the words of each old and new sentence


class _WordAligner:
    """Places the words of sentences that were retokenized, corrected, split or joined."""

    def __init__(
        self, old: Version, new: Version, olds: set[int], news: set[int], ids_hold: bool
    ) -> None:
        self._old = old
        self._new = new
        self._ids_hold = ids_hold
        self._old_forms = {o: old.forms(o) for o in olds}  # of those that are still free
        self._new_forms = {n: new.forms(n) for n in news}
        self._words: dict[Place, Place] = {}

    def align(self, matched: dict[int, int]) -> dict[Place, Place]:
        sizes = len(self._old.outlines), len(self._new.outlines)
        for olds, news in self._free(_gaps(matched, *sizes)):
            before = [form for o in olds for form in self._old_forms[o]]
            if before == [form for n in news for form in self._new_forms[n]]:
                self._accept(self._shared(olds, news))  # only the sentence breaks moved
        paired = self._pair_edited()
        paired_olds = set(paired.values())
        for n, o in sorted(paired.items()):
            self._align_around(o, n, paired_olds, paired.keys())
        for olds, news in self._free(_gaps(matched | paired, *sizes)):
            shared = self._shared(olds, news)
            if self._ids_hold and all(self._old.outlines[o].sent_id for o in olds):
                # Another id means another sentence, unless sentences were joined or split.
                of_old = Counter(o for o, _ in shared)
                of_new = Counter(n for _, n in shared)
                shared = {(o, n): v for (o, n), v in shared.items() if of_old[o] + of_new[n] > 2}
            self._accept(shared)
        return self._words

    def _free(self, gaps: Iterable[tuple[range, range]]) -> Iterator[tuple[list[int], list[int]]]:
        for olds, news in gaps:
            yield (
                [o for o in olds if o in self._old_forms],
                [n for n in news if n in self._new_forms],
            )

    def _pair_edited(self) -> dict[int, int]:
        """Pair sentences by their letters, their ids, or one's being the start of the other."""
        paired: dict[int, int] = {}
        sides = (self._old, self._old_forms), (self._new, self._new_forms)

        def keys(key: Callable[[Sequence[str], Outline], Hashable]) -> Iterator[list[Hashable]]:
            for version, free in sides:
                yield [
                    key(free[i], o) if i in free else None for i, o in enumerate(version.outlines)
                ]

        _pair_unique(paired, *keys(lambda forms, outline: "".join(forms)))
        if self._ids_hold:
            _pair_unique(paired, *keys(lambda forms, outline: outline.sent_id))
        by_opening = dict(paired)
        _pair_unique(by_opening, *keys(lambda forms, outline: tuple(forms[:_OPENING_WORDS])))
        for n, o in by_opening.items():
            shorter, longer = sorted((self._old_forms[o], self._new_forms[n]), key=len)
            starts_it = list(shorter[:-1]) == list(longer[: len(shorter) - 1])
            if starts_it and len(longer) >= len(shorter) + _OPENING_WORDS:
                paired[n] = o
        return paired

    def _align_around(
        self, o: int, n: int, paired_olds: Collection[int], paired_news: Collection[int]
    ) -> None:
        """Align a pair, with any free neighbours that were joined to it or split from it."""

        def run(start: int, free: Collection[int], paired: Collection[int]) -> list[int]:
            def is_free(index: int) -> bool:
                return index in free and index not in paired and abs(index - start) <= _MAX_JOINED

            before = list(takewhile(is_free, count(start - 1, -1)))
            return [*reversed(before), start, *takewhile(is_free, count(start + 1))]

        longer = len(self._new_forms[n]) - len(self._old_forms[o])
        olds = run(o, self._old_forms, paired_olds) if longer > 0 else [o]
        news = run(n, self._new_forms, paired_news) if longer < 0 else [n]
        alone = self._shared([o], [n])
        together = self._shared(olds, news) if len(olds) + len(news) > 2 else {}
        self._accept(together if (o, n) in together and len(together) > 1 else alone)
        self._old_forms.pop(o, None)
        self._new_forms.pop(n, None)

    def _shared(self, olds: Sequence[int], news: Sequence[int]) -> _Shared:
        """Match a stretch's words, and keep those of sentences that are versions of each other."""
        old_places = [(o, word) for o in olds for word in range(len(self._old_forms[o]))]
        new_places = [(n, word) for n in news for word in range(len(self._new_forms[n]))]
        before = [form for o in olds for form in self._old_forms[o]]
        after = [form for n in news for form in self._new_forms[n]]
        shared: _Shared = defaultdict(dict)
        for i, j in match(before, after):
            shared[old_places[i][0], new_places[j][0]][new_places[j]] = old_places[i]
        if before == after:
            return shared

        kept = {pair: words for pair, words in shared.items() if self._are_versions(*pair, words)}
        joined = {n for _, n in kept}
        for (o, n), words in shared.items():  # such as "Sim .", joined without its full stop
            if n in joined and len(self._old_forms[o]) <= 2 and (o, 0) in words.values():
                kept[o, n] = words
        return kept

    def _are_versions(self, o: int, n: int, words: Mapping[Place, Place]) -> bool:
        """Tell whether the shorter shares all words but one, or most of its words and letters.

        Any two sentences share a few little words.
        """
        shorter = min(self._old_forms[o], self._new_forms[n], key=len)
        if len(words) <= max(1, len(shorter) / 2):
            return False
        letters = sum(len(self._new_forms[n][word]) for _, word in words)
        return len(words) >= len(shorter) - 1 or letters > sum(map(len, shorter)) / 2

    def _accept(self, shared: _Shared) -> None:
        for (o, n), words in shared.items():
            self._words |= words
            self._old_forms.pop(o, None)
            self._new_forms.pop(n, None)
