"""Which tags Universal Dependencies allows a word, given its place in the tree."""

from conllu.parser import parse_dict_value

from annotator.corpus.sentence import Sentence
from annotator.corpus.ud import UPOS
from resources.text import tr


def _only(tags: str) -> set[str]:
    return set(tags.split())


def _all_but(tags: str) -> set[str]:
    return set(UPOS) - _only(tags)


_ALLOWED = {
    "advmod": _only("ADV ADJ CCONJ DET PART SYM"),
    "aux": _only("AUX"),
    "case": _all_but("ADJ AUX DET NUM PRON PROPN"),
    "cc": _all_but("ADJ AUX DET INTJ NOUN NUM PRON PROPN VERB"),
    "cop": _only("AUX DET PRON SYM"),
    "det": _only("DET PRON"),
    "expl": _only("DET PART PRON"),
    "fixed": _all_but("PROPN"),
    "mark": _all_but("ADJ AUX DET INTJ NOUN NUM PRON PROPN"),
    "nummod": _only("NOUN NUM SYM"),
    "punct": _only("PUNCT"),
}
_UNIVERSAL = set(UPOS)
_NOMINALS = _only("NOUN PRON PROPN")
_PHRASE_RELATIONS = _only("dislocated expl iobj nmod nsubj obj obl vocative")
_CLAUSE_RELATIONS = _only("cop csubj nsubj")
_AUXILIARIES = {"pt": _only("ser estar ter haver ir vir poder dever")}


class Tree:
    """One sentence's dependencies. Words are counted from 0."""

    def __init__(self, sentence: Sentence, language: str | None) -> None:
        self._lemmas = sentence.column("LEMMA")
        self._feats = sentence.column("FEATS")
        self._relations = [relation.partition(":")[0] for relation in sentence.column("DEPREL")]
        self._auxiliaries = _AUXILIARIES.get(language or "")
        self._below: dict[str, list[str]] = {}
        for head, relation in zip(sentence.column("HEAD"), self._relations, strict=True):
            self._below.setdefault(head, []).append(relation)

    def objection(self, word: int, tag: str, lemma: str | None = None) -> str | None:
        """Return why the word cannot have this tag and lemma, or None if it can."""
        lemma = lemma or self._lemmas[word]
        relation = self._relations[word]
        if tag == "AUX" and self._auxiliaries and lemma not in {"_", *self._auxiliaries}:
            return tr("UD does not list {lemma} as an auxiliary", lemma=lemma)
        if relation == "_" or tag not in _UNIVERSAL:
            return None
        if relation == "goeswith" and tag != "X":
            return tr("UD allows only X under goeswith")
        below = self._below.get(str(word + 1), ())
        has_obl = tag in _NOMINALS and "obl" in below
        if has_obl and relation in _PHRASE_RELATIONS and _CLAUSE_RELATIONS.isdisjoint(below):
            return tr(
                "UD forbids an obl below a {tag} that is {relation}", tag=tag, relation=relation
            )
        if "ExtPos" in self._feats[word]:  # the head of an expression stands as the whole of it
            tag = (parse_dict_value(self._feats[word]) or {}).get("ExtPos") or tag
        if tag == "PROPN" and "fixed" in below:
            return tr("UD forbids PROPN in a fixed expression")
        misplaced_punctuation = tag == "PUNCT" and relation not in ("punct", "root")
        exempt = relation == "advmod" and "goeswith" in below
        if misplaced_punctuation or (tag not in _ALLOWED.get(relation, _UNIVERSAL) and not exempt):
            return tr("UD forbids {tag} under {relation}", tag=tag, relation=relation)
        return None
