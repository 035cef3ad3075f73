"""The classes that networks choose from for lemmas, features and relations."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from os.path import commonprefix
from typing import TYPE_CHECKING, Any, NamedTuple, Self

if TYPE_CHECKING:
    from engines.protocol import Example

_MAX_BUNDLES = 2_000
_MAX_SCRIPTS = 1_500
_MAX_ENDING = 40  # letters
_MAX_RELATIONS = 100
_MIN_SCRIPT_USES = 2  # a rarer lemma comes from the dictionary


class EditScript(NamedTuple):
    """How a lemma is made from a word of one tag: by replacing its ending."""

    tag: str
    keeps_case: bool
    ending: str  # in lower case
    replacement: str

    @classmethod
    def between(cls, form: str, tag: str, lemma: str) -> Self:
        word = form.lower()
        lower = lemma.lower()
        stem = len(commonprefix([word, lower]))  # noqa: RUF071
        return cls(tag, lemma != lower, word[stem:], lower[stem:])

    def apply(self, form: str) -> str:
        word = form if self.keeps_case else form.lower()
        return word[: len(word) - len(self.ending)] + self.replacement


@dataclass(frozen=True)
class Labels:
    """Each is empty if the treebank lacks its column.

    Bundles of features and edit scripts belong to one tag each. A network scores those of every
    tag, so it also says what a word's lemma and features would be under another tag.
    """

    bundles: tuple[tuple[str, str], ...] = ()  # a tag, and FEATS
    scripts: tuple[EditScript, ...] = ()
    relations: tuple[str, ...] = ()

    @classmethod
    def of(cls, examples: Iterable["Example"]) -> Self:
        bundles: Counter[tuple[str, str]] = Counter()
        lemmas: Counter[tuple[str, str, str | None]] = Counter()
        relations: Counter[str] = Counter()
        for example in examples:
            bundles.update(zip(example.tags, example.feats, strict=False))
            lemmas.update(zip(example.forms, example.tags, example.lemmas, strict=False))
            relations.update(arc[1] for arc in example.arcs if arc)
        scripts: Counter[EditScript] = Counter()
        for (form, tag, lemma), count in lemmas.items():
            if lemma:
                scripts[EditScript.between(form, tag, lemma)] += count
        return cls(
            tuple(bundle for bundle, _ in bundles.most_common(_MAX_BUNDLES)),
            tuple(s for s, count in scripts.most_common(_MAX_SCRIPTS) if count >= _MIN_SCRIPT_USES),
            tuple(relation for relation, _ in relations.most_common(_MAX_RELATIONS)),
        )

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(
            tuple((tag, feats) for tag, feats in data["bundles"]),
            tuple(map(EditScript._make, data["scripts"])),
            tuple(data["relations"]),
        )

    @property
    def layers(self) -> tuple[str, ...]:
        """Return the layers that they cover, besides UPOS."""
        columns = {"lemma": self.scripts, "feats": self.bundles, "tree": self.relations}
        return tuple(layer for layer, labels in columns.items() if labels)

    def scripts_for(self, form: str, tag: str | None = None) -> Sequence[int]:
        """Return the scripts, of one tag or of any, that fit the word's ending."""
        word = form.lower()[-_MAX_ENDING:]
        endings = (word[start:] for start in range(len(word) + 1))
        known = self._by_ending.get(tag, {})
        return [script for ending in endings if ending in known for script in known[ending]]

    @cached_property
    def _by_ending(self) -> Mapping[str | None, Mapping[str, list[int]]]:
        found: defaultdict[str | None, dict[str, list[int]]] = defaultdict(dict)
        for number, script in enumerate(self.scripts):
            for tag in (None, script.tag):
                found[tag].setdefault(script.ending, []).append(number)
        return found
