"""Splitting Portuguese contractions and clitics into words, as Porttinari does."""

import re
from collections.abc import Iterator, Sequence

from engines.text.forms import key, normalize
from engines.text.vocabulary import Vocabulary

_ARTICLES = ("o", "a", "os", "as")
_INDEFINITE = ("um", "uma", "uns", "umas")
_THOSE = ("aquele", "aquela", "aqueles", "aquelas", "aquilo")
_POINTING = (
    *(stem + ending for stem in ("est", "ess", "el") for ending in ("e", "a", "es", "as")),
    *("isto", "isso", *_THOSE, "outro", "outra", "outros", "outras"),
)
CONTRACTIONS = {
    **{
        f"d{word}": ["de", word]
        for word in (*_ARTICLES, *_INDEFINITE, *_POINTING, "aqui", "ali", "aí", "entre")
    },
    **{f"n{word}": ["em", word] for word in (*_ARTICLES, *_INDEFINITE, *_POINTING)},
    **{f"pel{word}": ["por", word] for word in _ARTICLES},
    **{f"à{word[1:]}": ["a", word] for word in ("a", "as", *_THOSE)},
    **{f"a{word}": ["a", word] for word in ("o", "os")},
    **{f"pr{word}": ["para", word] for word in ("o", "os", "as")},
    "né": ["não", "é"],
    "comigo": ["com", "mim"],
    "contigo": ["com", "ti"],
    "consigo": ["com", "si"],
    "conosco": ["com", "nós"],
    "convosco": ["com", "vós"],
}
_ALSO_WORDS = frozenset(
    (
        "nos",
        "consigo",
        "pelo",
        "pelos",
        "deste",
        "destes",
        "desse",
        "desses",
        "pro",
        "dentre",
        "daí",
        "né",
    )
)
_CLUSTERS = {
    f"{clitic[:-1]}{article}": [clitic, article]
    for clitic in ("me", "te", "lhe")
    for article in _ARTICLES
}
_CLITIC = r"(?:me|te|se|lhes?|nos|vos|vo(?=-l)|(?:lh|[lnmt])?[oa]s?)"
_VERB_WITH_CLITICS = re.compile(
    rf"([^\W\d_]{{2,}})((?:-{_CLITIC})+)(?:-(ei|ás|á|emos|eis|ão|ias?|íamos|íeis|iam))?"
)
# Before -lo a verb loses its last consonant, and gains an accent.
_IRREGULAR = {"pô": "pôr", "fê": "fez", "fi": "fiz", "qui": "quis", "pu": "pus", "qué": "quer"}
_IRREGULAR |= {"ei": "eis", "tem": "tens", "vem": "vens"}
_PRESENT = {"fá": "faz", "trá": "traz", "di": "diz", "condu": "conduz", "produ": "produz"}
_ENDINGS = {
    "fê": "fez",
    "á": "ar",
    "ê": "er",
    "í": "ir",
    "i": "ir",
    "ô": "or",
    "mo": "mos",
    "a": "as",
    "e": "es",
}
_ELIDED = re.compile(r"(d|n|pel)['’‘´]([aeiouáéíóúâêôh][^\W\d_]*)")
_ELIDED_WORDS = {"d": "de", "n": "em", "pel": "por"}
_VERB_ENDING = re.compile(r".*(?:[aeiôá]r|[ae]m|ou|eu|iu|[aeiáéêz]|ão|õe|ndo|mos)")
_PAST_OR_INFINITIVE = re.compile(r".{2,}(?:[aei]r|ou|eu|iu|[ae]va|ia|ram|ndo)(?:-.+)?|.+-l[oa]s?")

_SUBJECTS = ("eu", "tu", "ele", "ela", "você", "vós", "nós", "eles", "elas", "vocês")
_BEFORE_A_VERB = (
    *("", *_SUBJECTS, "não", "nem", "nunca", "jamais", "só", "já", "ainda", "mal"),
    *("me", "te", "lhe", "se", "que"),
)
_BEFORE_A_NOUN = (
    *("o", "os", "um", "do", "dos", "no", "nos", "ao", "seu", "seus", "meu", "cujo"),
    *("de", "sem", "com", "em"),
)
_BEFORE_FUR = (
    "tem",
    "têm",
    "tinha",
    "tinham",
    "ter",
    "possui",
    "solta",
    "soltam",
    "perde",
    "muito",
)
_PREPOSITIONS = ("de", "em", "para", "até", "desde", "a", "por")
_MAX_CLAUSE = 6  # words searched for a verb


def split(forms: Sequence[str], at: int, vocabulary: Vocabulary) -> list[str]:
    """Return the words of a sentence's token in lower case, or none if it is one word."""
    form = forms[at]
    word = form.lower()
    if word in CONTRACTIONS:
        is_whole = _is_name(forms, at) or _is_one_word(forms, at, vocabulary)
        return [] if is_whole else CONTRACTIONS[word]
    if word.isalpha() or (form[1:] != word[1:] and not form.isupper()):  # Aracaju-SE, D'Ávila
        return []
    if elided := _ELIDED.fullmatch(word):
        return [_ELIDED_WORDS[elided[1]], elided[2]]
    match = _VERB_WITH_CLITICS.fullmatch(word)
    if not match or (form.isupper() and _is_place(_at(forms, at - 1), word, vocabulary)):
        return []
    clitics = [w for clitic in match[2][1:].split("-") for w in _CLUSTERS.get(clitic, [clitic])]
    if clitics[0] in ("no", "vo") and clitics[1:]:  # no-lo
        clitics[0] += "s"
    return [_verb(match[1], clitics[0], match[3] or ""), *clitics]


def unsplit_contractions(forms: Sequence[str]) -> list[int]:
    """Return the indices of the words that can only be contractions left in one piece.

    A capitalised form after the first word is taken as part of a name.
    """
    words = (normalize(form) if index else key(form) for index, form in enumerate(forms))
    return [i for i, word in enumerate(words) if word in CONTRACTIONS and word not in _ALSO_WORDS]


def implied_tags(token: str, words: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Yield the index and tag of each word of a multiword token that the token's form decides."""
    if "-" in token:
        clitics = (at for at in range(1, len(words)) if re.fullmatch(_CLITIC, words[at].lower()))
        yield from ((at, "PRON") for at in clitics)
    elif words and token.lower() in CONTRACTIONS and words[0].lower() in (*_PREPOSITIONS, "com"):
        yield 0, "ADP"


def _at(forms: Sequence[str], index: int) -> str:
    return forms[index] if 0 <= index < len(forms) else ""


def _verb(stem: str, clitic: str, tense: str) -> str:
    """Return a verb as it is written without its clitics."""
    if re.fullmatch("l[oa]s?", clitic) or (clitic == "nos" and stem.endswith("mo")):
        restored = (stem.removesuffix(a) + b for a, b in _ENDINGS.items() if stem.endswith(a))
        irregular = _IRREGULAR.get(stem) or (None if tense else _PRESENT.get(stem))
        stem = irregular or next(restored, stem)
    return stem.replace("pôr", "por") + tense if tense else stem


def _is_place(before: str, word: str, vocabulary: Vocabulary) -> bool:
    """Tell a town with its state, in capitals, from a verb with a clitic."""
    stem, _, ending = word.partition("-")
    if vocabulary.usual_tag(stem) in ("VERB", "AUX") or stem.endswith(("ar", "er", "ir")):
        return False
    is_governed = before.lower() in _PREPOSITIONS and stem[-1] not in "áêíô"
    return is_governed or ending in ("to", "ma") or not _VERB_ENDING.fullmatch(stem)


def _is_name(forms: Sequence[str], at: int) -> bool:
    """Tell whether a form's capitals make it an acronym, or part of a name."""
    form, before = forms[at], _at(forms, at - 1)
    if form.isupper() and len(form) > 1:
        near = [f for f in (*forms[max(0, at - 2) : at], *forms[at + 1 : at + 3]) if f[0].isalpha()]
        return bool(near) and not any(f.isupper() and len(f) > 1 for f in near)
    return form in ("Pro", "Pros", "Dumas", "Nela", "Dali") and before[:1].isalpha()


def _is_one_word(forms: Sequence[str], at: int, vocabulary: Vocabulary) -> bool:
    """Tell whether a form that is a contraction only in some contexts is not one here."""
    word, before, after = forms[at].lower(), _at(forms, at - 1).lower(), _at(forms, at + 1)
    after = after.lower() if forms[at].isupper() else after
    if word == "nos":
        return _is_verb_after_nos(before, after, vocabulary)
    if word == "consigo":
        return _is_i_manage(forms, at, vocabulary)
    if word in ("pelo", "pelos"):
        return _is_fur(before, after, vocabulary)
    if word in ("deste", "destes", "desse", "desses"):
        return _is_form_of_dar(forms, at, vocabulary)
    return False


def _is_verb_after_nos(before: str, word: str, vocabulary: Vocabulary) -> bool:
    """Tell whether the word after `nos` is a verb. The contraction precedes only plurals."""
    if not (word.islower() and word.isalpha()):
        return False
    usual = vocabulary.usual_tag(word)
    if word.endswith("as") and before in (*_BEFORE_A_VERB[1:], "sempre"):
        features = vocabulary.noun_features(word)
        if all("Gender=Fem" in f for f in features) and not word.endswith(("mas", "istas")):
            return True  # the contraction is masculine
    if word.endswith("s"):
        if usual is None:
            is_first_person = word.endswith("mos") and not word.endswith(("ismos", "imos", "umos"))
            return before in ("tu", "vós", "nós") or (
                is_first_person and not vocabulary.is_known(word)
            )
        return before in ("tu", "vós") or (usual in ("VERB", "AUX") and not word.endswith("dos"))
    if usual in ("VERB", "AUX"):
        return True
    is_modifier = usual in ("NUM", "ADV", "ADP", "PRON", "SCONJ") or "NUM" in vocabulary.tags(word)
    return not is_modifier and bool(_VERB_ENDING.fullmatch(word) or before in _SUBJECTS)


def _is_i_manage(forms: Sequence[str], at: int, vocabulary: Vocabulary) -> bool:
    """Tell the verb `consigo` from `com si`, which follows another verb of its clause."""
    after = _at(forms, at + 1).lower()
    if after.startswith(("mesm", "própri")):
        return False
    if _at(forms, at - 1).lower() in _BEFORE_A_VERB or vocabulary.usual_tag(after) == "VERB":
        return True
    for word in reversed(forms[max(0, at - _MAX_CLAUSE) : at]):
        tag = vocabulary.usual_tag(word)
        if tag in ("VERB", "AUX") or (tag is None and _PAST_OR_INFINITIVE.fullmatch(word.lower())):
            return False
        if tag in ("PUNCT", "CCONJ", "SCONJ") or word.lower() in ("que", "eu"):
            break
    return True


def _is_fur(before: str, after: str, vocabulary: Vocabulary) -> bool:
    """Tell the noun `pelo` from `por o`, which leads a noun phrase."""
    if before in _BEFORE_A_NOUN or after in ("", ".", ",", ";", "!", "?", "e", "no", "na", "nas"):
        return after not in ("menos", "que")
    leads_a_noun = vocabulary.usual_tag(after) not in (None, "ADJ", "ADP") or not after.islower()
    return before in _BEFORE_FUR and not leads_a_noun


def _is_form_of_dar(forms: Sequence[str], at: int, vocabulary: Vocabulary) -> bool:
    """Tell the verb from `de esse` or `de este`, which lead a masculine noun phrase."""
    before, after = _at(forms, at - 1).lower(), _at(forms, at + 1)
    if after in ("jeito", "modo", "tipo", "lado", "tamanho", "ponto"):
        return False
    if before in ("tu", "me", "te", "lhe", "lhes", "não", "eu", "ele", "ela", "você"):
        return True
    earlier = {form.lower() for form in forms[max(0, at - 2 * _MAX_CLAUSE) : at]}
    if not earlier & {"que", "se", "caso", "embora", "talvez", "quem", "quando"}:
        return False
    features = vocabulary.noun_features(after) if after.islower() else []
    other_number = "Number=Sing" if forms[at].lower().endswith("s") else "Number=Plur"
    disagrees = bool(features) and all("Gender=Fem" in f or other_number in f for f in features)
    is_noun = vocabulary.usual_tag(after) in (None, "NOUN")
    return (disagrees and is_noun) or after in (*_ARTICLES, *_INDEFINITE, "ao", "à", "certo")
