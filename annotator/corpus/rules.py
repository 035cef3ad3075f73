"""Which tags Universal Dependencies allows a word, given its place in the tree."""

from conllu.parser import parse_dict_value

from annotator.corpus.sentence import Sentence
from resources import ud
from resources.text import tr


class Tree:
    """One sentence's dependencies. Words are counted from 0."""

    def __init__(self, sentence: Sentence, language: str | None) -> None:
        self._lemmas = sentence.column("LEMMA")
        self._feats = sentence.column("FEATS")
        self._relations = [ud.universal(relation) for relation in sentence.column("DEPREL")]
        self._auxiliaries = ud.AUXILIARIES.get(language or "")
        self._below: dict[str, list[str]] = {}
        for head, relation in zip(sentence.column("HEAD"), self._relations, strict=True):
            self._below.setdefault(head, []).append(relation)

    def objection(self, word: int, tag: str, lemma: str | None = None) -> str | None:
        """Return why the word cannot have this tag and lemma, or None if it can."""
        lemma = lemma or self._lemmas[word]
        relation = self._relations[word]
        if tag == "AUX" and self._auxiliaries and lemma not in {"_", *self._auxiliaries}:
            return tr("UD does not list {lemma} as an auxiliary", lemma=lemma)
        if relation == "_" or tag not in ud.TAGS:
            return None
        if relation == "goeswith" and tag != "X":
            return tr("UD allows only X under goeswith")
        below = self._below.get(str(word + 1), ())
        has_obl = tag in ud.NOMINALS and "obl" in below
        if has_obl and relation in ud.PHRASE_RELATIONS and ud.CLAUSE_RELATIONS.isdisjoint(below):
            return tr(
                "UD forbids an obl below a {tag} that is {relation}", tag=tag, relation=relation
            )
        if "ExtPos" in self._feats[word]:  # the head of an expression stands as the whole of it
            tag = (parse_dict_value(self._feats[word]) or {}).get("ExtPos") or tag
        if tag == "PROPN" and "fixed" in below:
            return tr("UD forbids PROPN in a fixed expression")
        is_exempt = relation == "advmod" and "goeswith" in below and tag != "PUNCT"
        if not (is_exempt or ud.allows_tag(relation, tag)):
            return tr("UD forbids {tag} under {relation}", tag=tag, relation=relation)
        return None
