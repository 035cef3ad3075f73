"""Learning lemmas, features and relations from decisions: values that people always replace."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from engines.layers.scores import WordScores

_MIN_WORDS = 8  # distinct ones, for a substitution to hold for any word
_MIN_SHARE = 0.85  # of the decisions on the same vote
_MOVED = 0.9  # of the replaced value's probability


class Substitution(NamedTuple):
    """A value of the vote, and the value that people chose instead. In a tree it is a relation."""

    layer: str
    key: str  # of the word; empty for any
    tag: str
    voted: str
    chosen: str


def find_substitutions(decisions: Iterable[Substitution]) -> list[Substitution]:
    """Generalise from decisions, among which are those that chose what was voted.

    One decision settles a word's lemma. Features and relations depend on context, so they take two.
    """
    groups: defaultdict[tuple[str, str, str, str], list[Substitution]] = defaultdict(list)
    for decision in decisions:
        groups[decision[:4]].append(decision)
        if decision.layer != "lemma":
            groups[decision._replace(key="")[:4]].append(decision)
    found = []
    for (layer, key, tag, voted), group in groups.items():
        [(chosen, count)] = Counter(decision.chosen for decision in group).most_common(1)
        words = {decision.key for decision in group if decision.chosen == chosen}
        is_enough = count >= (1 if layer == "lemma" else 2) if key else len(words) >= _MIN_WORDS
        if chosen != voted and is_enough and count >= _MIN_SHARE * len(group):
            found.append(Substitution(layer, key, tag, voted, chosen))
    return sorted(found)


class Substitutions:
    def __init__(self, substitutions: Iterable[Sequence[str]]) -> None:
        self._chosen = {tuple(each[:4]): each[4] for each in substitutions}

    def apply(self, key: str, word: WordScores) -> WordScores:
        if not self._chosen:
            return word

        def replaced(layer: str, tag: str, value: str) -> str:
            general = self._chosen.get((layer, "", tag, value), value)
            return self._chosen.get((layer, key, tag, value), general)

        def by_tag(layer: str, own: dict[str, dict[str, float]]) -> dict[str, dict[str, float]]:
            return {
                tag: _moved((value, replaced(layer, tag, value), p) for value, p in values.items())
                for tag, values in own.items()
            }

        tag = next(iter(word.tags))
        arcs = ((arc, (arc[0], replaced("tree", tag, arc[1])), p) for arc, p in word.arcs.items())
        return WordScores(
            word.tags, by_tag("lemma", word.lemmas), by_tag("feats", word.feats), _moved(arcs)
        )


def _moved[Value: (str, tuple[int, str])](
    values: Iterator[tuple[Value, Value, float]],
) -> dict[Value, float]:
    shares: defaultdict[Value, float] = defaultdict(float)
    for old, new, p in values:
        shares[old] += (1 - _MOVED) * p
        shares[new] += _MOVED * p
    return dict(sorted(shares.items(), key=lambda item: -item[1]))
