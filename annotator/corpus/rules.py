"""Which tags Universal Dependencies allows a word, given its place in the tree."""

from conllu.parser import parse_dict_value

from annotator.corpus.sentence import Sentence
from annotator.corpus.ud import UPOS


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
_NOMINALS = _only("NOUN PRON PROPN")
_PHRASE_RELATIONS = _only("dislocated expl iobj nmod nsubj obj obl vocative")
_AUXILIARIES = {"pt": _only("ser estar ter haver ir vir poder dever")}


def objection(
    sentence: Sentence, word: int, tag: str, lemma: str | None = None, language: str | None = None
) -> str | None:
    """Why the word (counted from 0) cannot have this tag and lemma in its tree, if it cannot."""
    lemma = lemma or sentence.column("LEMMA")[word]
    if tag == "AUX" and lemma != "_" and lemma not in _AUXILIARIES.get(language or "", {lemma}):
        return f"UD does not list {lemma} as an auxiliary"
    relations = [relation.partition(":")[0] for relation in sentence.column("DEPREL")]
    relation = relations[word]
    if relation == "_" or tag not in UPOS:
        return None
    heads = sentence.column("HEAD")
    below = {r for r, head in zip(relations, heads, strict=True) if head == str(word + 1)}
    if relation == "goeswith" and tag != "X":
        return "UD allows only X under goeswith"
    is_phrase = relation in _PHRASE_RELATIONS and not below & {"cop", "csubj", "nsubj"}
    if tag in _NOMINALS and is_phrase and "obl" in below:
        return f"UD forbids an obl below a {tag} that is {relation}"
    # A word that heads an expression stands in the tree as the expression's class.
    acting = (parse_dict_value(sentence.column("FEATS")[word]) or {}).get("ExtPos") or tag
    if acting == "PROPN" and "fixed" in below:
        return "UD forbids PROPN in a fixed expression"
    misplaced_punctuation = acting == "PUNCT" and relation not in ("punct", "root")
    exempt = relation == "advmod" and "goeswith" in below
    if misplaced_punctuation or (acting not in _ALLOWED.get(relation, UPOS) and not exempt):
        return f"UD forbids {acting} under {relation}"
    return None
