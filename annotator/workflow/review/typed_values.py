"""Values as a person types them: what is offered for completion, and what the text means."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from annotator.errors import VereditoError
from annotator.store import arcs
from annotator.store.arcs import Arc
from annotator.store.cell import Word
from annotator.store.records import Layer
from annotator.workflow.review import tree_edits
from engines.packs.pack import Pack
from resources import ud
from resources.text import tr

_FEATURE = re.compile(r"([^\s|=]+)=([^\s|=]*)")


def parse_lemma(text: str) -> str:
    if not text.strip() or re.search(r"[\t\n\r\0]", text):
        raise VereditoError(tr("Type a lemma, on one line."))
    return text.strip()


def parse_features(text: str, present: str = "_") -> str:
    """Return FEATS with the typed features set. `Case=` removes one, and `_` removes all."""
    features = features_of(present) if text.strip() != "_" else {}
    for part in re.split(r"[\s|]+", text.strip()):
        if found := _FEATURE.fullmatch(part):
            features[found[1]] = found[2]
        elif part not in ("", "_"):
            raise VereditoError(
                tr("“{text}” is not a feature such as Number=Sing.", text=part[:40])
            )
    names = sorted((name for name, value in features.items() if value), key=str.lower)
    return "|".join(f"{name}={features[name]}" for name in names) or "_"


def features_of(feats: str) -> dict[str, str]:
    return dict(_FEATURE.findall(feats))


def parse_arc(text: str, words: Sequence[Word], position: int) -> Arc:
    """Read a head's number, a relation, or both. What is left out is the present or likeliest."""
    found = re.fullmatch(r"\s*([0-9]{1,6})?[\s:]*(\S+)?\s*", text)
    if not found or not any(found.groups()):
        raise VereditoError(tr("Type the head's number, a relation, or both: 3 obj"))
    return tree_edits.completed(words, position, int(found[1]) if found[1] else None, found[2])


def edited_value(word: Word, layer: Layer, text: str) -> str | None:
    """Return the value that a bulk edit gives a word, or None if it cannot take it.

    Features are added to its own, and a relation keeps its head.
    """
    if layer == Layer.FEATS:
        return parse_features(text, word.feats)
    if layer == Layer.TREE:
        head, _, relation = (word.value(layer) or "").partition(" ")
        tree_edits.check_relation(text.strip())
        return f"{head} {text.strip()}" if head and "root" not in (relation, text.strip()) else None
    return parse_lemma(text) if layer == Layer.LEMMA else text


def lemmas_for(pack: Pack | None, word: Word, own: Iterable[str]) -> list[str]:
    """Return the lemmas to complete from: the word's `own` candidates, then its tag's."""
    analyses = (tags.get(word.tag or "", ()) for tags in pack.morphology.values()) if pack else ()
    known = sorted({lemma for some in analyses for lemma, _, _ in some} - {"_"})
    return list(dict.fromkeys([*own, *known]))


def features_for(pack: Pack | None, tag: str | None, own: Iterable[str]) -> dict[str, list[str]]:
    """Return the values of each feature that goes with a tag, or is in the `own` candidates."""
    analyses = (tags.get(tag or "", ()) for tags in pack.morphology.values()) if pack else ()
    bundles = {feats for some in analyses for _, feats, _ in some}.union(own)
    values: dict[str, set[str]] = {}
    for name, value in (pair for feats in bundles for pair in features_of(feats).items()):
        values.setdefault(name, set()).add(value)
    return {name: sorted(values[name]) for name in sorted(values, key=str.lower)}


def relations_for(pack: Pack | None, words: Sequence[Word]) -> list[str]:
    """Return the relations to complete from: the pack's by frequency, then any others."""
    present = Counter(arcs.relation_of(word.value(Layer.TREE) or "") for word in words)
    known = pack.relations if pack else ()
    return [name for name in dict.fromkeys([*known, *present, *sorted(ud.RELATIONS)]) if name]
