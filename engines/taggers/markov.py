"""A Markov chain over tags, with a state for the sentence boundary (Lopes and colleagues, 2023).

Words enter as emissions, guessed from their endings when they are rare or new, and the
forward-backward algorithm gives each word's posterior. The hardest words split their tags' states,
so that what follows *que* as a pronoun can differ from what follows other pronouns.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise, takewhile
from pathlib import Path
from typing import ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from engines.packs.storage import read_json, write_json
from engines.protocol import Distributions, Forms, TrainingData
from engines.runtime import Runtime
from engines.text.forms import by_length, key
from engines.text.lexicon import Lexicon, count_tags
from engines.text.spelling import augmented
from engines.voting.vote import Array

_RARE = 10  # words seen at most this often resemble the unseen ones
_MAX_SUFFIX_LENGTH = 5
_SUFFIX_SMOOTHING = 4.0
_WORD_SMOOTHING = 0.3
_CHAIN_SMOOTHING = 10.0


@dataclass(frozen=True)
class MarkovConfig:
    words: int = 30  # how many get states of their own; with 0 the chain is the paper's


class Markov:
    Config: ClassVar[type[MarkovConfig]] = MarkovConfig

    def __init__(
        self,
        tags: tuple[str, ...],
        lexicon: Lexicon,
        states: list[tuple[str, str]],
        pairs: list[list[int]],
    ) -> None:
        """A state is a tag and a word, or a tag and "" for all words without states of their own.

        `pairs` counts bigrams of states; its last row and column are the boundary.
        """
        self._stored = {"lexicon": lexicon, "states": states, "pairs": pairs}
        self._tags = tags
        self._lexicon = lexicon
        self._tag_of = np.array([tags.index(tag) for tag, _ in states])
        self._own_states = {word: np.array([w == word for _, w in states]) for _, word in states}
        counts = np.array(pairs, float)
        chain = _transitions(counts, np.append(self._tag_of, len(tags))).astype(np.float32)
        self._first = chain[-1, :-1]
        self._next = chain[:-1, :-1]
        self._last = chain[:-1, -1]
        self._prior = _normalised(counts[: len(tags)].sum(1) + 0.1)
        self._suffixes: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for form, seen in lexicon.items():
            if sum(seen.values()) <= _RARE:
                for suffix in _suffixes(form):
                    self._suffixes[suffix].update(seen)
        self._guess = cache(self._estimate_guess)
        self._emission = lru_cache(maxsize=30_000)(self._estimate_emission)

    @classmethod
    def train(cls, data: TrainingData, config: MarkovConfig) -> Self:
        examples = augmented(data.examples, data.respell)
        lexicon = count_tags(examples)
        doubt = {w: sum(seen.values()) - max(seen.values()) for w, seen in lexicon.items()}
        hardest = [w for w, count in Counter(doubt).most_common(config.words) if count > _RARE]
        states = [(tag, "") for tag in data.tags] + [(t, w) for w in hardest for t in lexicon[w]]
        index = {state: number for number, state in enumerate(states)}
        pairs = [[0] * (len(states) + 1) for _ in range(len(states) + 1)]
        for example in examples:
            words = zip(example.tags, map(key, example.forms), strict=True)
            path = [index.get((tag, word), index[tag, ""]) for tag, word in words]
            for before, after in pairwise([-1, *path, -1]):
                pairs[before][after] += 1
        return cls(data.tags, count_tags(examples, str), states, pairs)

    @classmethod
    def load(cls, folder: Path, tags: tuple[str, ...], runtime: Runtime) -> Self:
        return cls(tags, **read_json(folder / "counts.json"))

    def save(self, folder: Path) -> None:
        write_json(folder / "counts.json", self._stored)

    def predict(self, sentences: Sequence[Forms]) -> Distributions:
        lengths = np.array([len(forms) for forms in sentences], int)
        starts = np.cumsum(lengths) - lengths
        result = np.empty((lengths.sum(), len(self._tags)), np.float32)
        if not len(result):
            return result
        emissions = np.array(
            [self._emission(form, i == 0) for forms in sentences for i, form in enumerate(forms)],
            np.float32,
        )
        to_tags = np.eye(len(self._tags), dtype=np.float32)[self._tag_of]
        for group in by_length(lengths.tolist(), 4_000):
            steps = np.arange(lengths[group].max())[:, None]
            inside = steps < lengths[group]
            rows = np.where(inside, starts[group] + steps, 0)
            result[rows[inside]] = self._posteriors(emissions[rows], inside)[inside] @ to_tags
        return result

    def _posteriors(self, emissions: Distributions, inside: NDArray[np.bool_]) -> Distributions:
        """Run forward-backward on an array of position, sentence and state."""
        forward = np.empty_like(emissions)
        reach = self._first
        for step, emitted in enumerate(emissions):
            forward[step] = _normalised(reach * emitted)
            reach = forward[step] @ self._next
        backward = self._last
        for step in reversed(range(len(emissions))):
            forward[step] *= backward
            earlier = _normalised((backward * emissions[step]) @ self._next.T)
            backward = np.where(inside[step, :, None], earlier, self._last)
        return _normalised(forward)

    def _estimate_emission(self, form: str, opens_sentence: bool) -> Array:
        """Return P(word | state) up to a constant, as P(tag | word) / P(tag)."""
        if form and key(form) in self._own_states:
            return self._own_states[key(form)].astype(float)
        guess = self._guess(tuple(takewhile(self._suffixes.__contains__, _suffixes(form))))
        seen = self._vector(self._lexicon.get(form, {}))
        if form != form.lower() and (opens_sentence or (form.isupper() and not seen.any())):
            seen += self._vector(self._lexicon.get(form.lower(), {}))
        ratio = _normalised(seen + _WORD_SMOOTHING * guess) / self._prior
        return np.asarray(np.where(self._own_states[""], ratio[self._tag_of], 0))

    def _estimate_guess(self, suffixes: tuple[str, ...]) -> Array:
        """Return P(tag | ending), each ending smoothed towards the next shorter one."""
        if not suffixes:
            return self._prior
        shorter = self._guess(suffixes[:-1])
        return _normalised(self._vector(self._suffixes[suffixes[-1]]) + _SUFFIX_SMOOTHING * shorter)

    def _vector(self, counts: dict[str, int]) -> Array:
        return np.array([counts.get(tag, 0) for tag in self._tags], float)


def _transitions(counts: Array, tag_of: NDArray[np.intp]) -> Array:
    """Return P(state | state), smoothed towards the chain of plain tags."""
    member = np.eye(tag_of.max() + 1)[tag_of]
    plain = _normalised(member.T @ counts @ member + 0.1)
    visits = counts.sum(0) + 0.1
    fallback = plain[np.ix_(tag_of, tag_of)] * visits / (visits @ member)[tag_of]
    return _normalised(counts + _CHAIN_SMOOTHING * fallback)


def _suffixes(form: str) -> Iterator[str]:
    """Yield ever longer endings, kept apart for capitalised words, numbers and symbols."""
    first = form[:1]
    kind = "X" if first.isupper() else "x" if first.isalpha() else "d" if first.isdigit() else "-"
    for length in range(min(_MAX_SUFFIX_LENGTH, len(form)) + 1):
        yield kind + form[len(form) - length :].lower()


def _normalised[Float: (np.float32, np.float64)](values: NDArray[Float]) -> NDArray[Float]:
    shares: NDArray[Float] = values / values.sum(-1, keepdims=True)
    return shares
