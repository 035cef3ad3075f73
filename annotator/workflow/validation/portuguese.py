"""Checks of Portuguese that UD's validator leaves out, of the kinds that Verifica-UD makes."""

from collections.abc import Iterator

from annotator.corpus.sentence import Sentence
from annotator.workflow.review.typed_values import features_of
from engines.text.forms import key
from engines.text.lexicon import Morphology
from resources import ud

_CLOSED = ("ADP", "AUX", "CCONJ", "DET", "PRON", "SCONJ")
_UNUSUAL = ("Abbr", "ExtPos", "Foreign", "Typo")
_NEEDED = {None: ("VerbForm",), "Fin": ("Mood", "Number", "Person")}
_EXCLUDED = {
    "Fin": ("Gender",),
    "Ger": ("Gender", "Mood", "Number", "Person", "Tense"),
    "Inf": ("Gender", "Mood", "Tense"),
    "Part": ("Mood", "Person"),
}


def check(sentence: Sentence, dictionary: Morphology) -> Iterator[tuple[int, str, str]]:
    """Yield each finding's word, from 0, with its code and the values that it cites."""
    tags = sentence.tags
    features = list(map(features_of, sentence.column("FEATS")))
    columns = zip(sentence.forms, tags, sentence.lemmas, features, strict=True)
    for word, (form, tag, lemma, own) in enumerate(columns):
        if own.keys() & _UNUSUAL:
            continue
        if tag in _CLOSED and key(form) in dictionary and tag not in dictionary[key(form)]:
            yield word, "pt-closed-class", tag
        if tag in ("AUX", "VERB"):
            if lemma and not lemma.endswith(("ar", "er", "ir", "or", "ôr")):
                yield word, "pt-verb-lemma", lemma
            kind = own.get("VerbForm")
            if any(features) and (absent := [n for n in _NEEDED.get(kind, ()) if n not in own]):
                yield word, "pt-missing-feature", ", ".join(absent)
            if excess := [name for name in _EXCLUDED.get(kind or "", ()) if name in own]:
                yield word, "pt-excess-feature", ", ".join(excess)
    arcs = [(word, arc[0] - 1, arc[1]) for word, arc in enumerate(sentence.arcs) if arc and arc[0]]
    passives = {head for _, head, relation in arcs if relation == "aux:pass"}
    coordinated = {head for _, head, relation in arcs if relation == "conj"}
    for word, head, relation in arcs:
        own, above = features[word], features[head]
        if relation in ("det", "amod") and tags[head] == "NOUN" and not {word, head} & coordinated:
            names = ("Gender", "Number")
            differing = [n for n in names if n in own and n in above and own[n] != above[n]]
            if differing and not (own.keys() | above.keys()) & set(_UNUSUAL):
                yield word, "pt-agreement", ", ".join(differing)
        if relation == "aux:pass" and above.get("VerbForm", "Part") != "Part":
            yield word, "pt-passive-head", ""
        if relation in ("nsubj", "csubj") and head in passives:
            yield word, "pt-passive-subject", relation
        if ud.universal(relation) in ("case", "mark") and head < word:
            yield word, "pt-word-order", relation
