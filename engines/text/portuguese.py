"""Splitting Portuguese contractions and clitics into words, as Porttinari does."""

import re
from collections.abc import Sequence

from engines.text.forms import key, normalize
from engines.text.lexicon import Lexicon

_ARTICLES = ("o", "a", "os", "as")
_INDEFINITE = ("um", "uma", "uns", "umas")
_THOSE = ("aquele", "aquela", "aqueles", "aquelas", "aquilo")
_POINTING = (
    *(stem + ending for stem in ("est", "ess", "el") for ending in ("e", "a", "es", "as")),
    *("isto", "isso", *_THOSE, "outro", "outra", "outros", "outras"),
)
_CONTRACTIONS = {
    **{
        f"d{word}": ["de", word]
        for word in (*_ARTICLES, *_INDEFINITE, *_POINTING, "aqui", "ali", "aí", "entre")
    },
    **{f"n{word}": ["em", word] for word in (*_ARTICLES, *_INDEFINITE, *_POINTING)},
    **{f"pel{word}": ["por", word] for word in _ARTICLES},
    **{f"à{word[1:]}": ["a", word] for word in ("a", "as", *_THOSE)},
    **{f"a{word}": ["a", word] for word in ("o", "os")},
    **{f"pr{word}": ["para", word] for word in ("o", "os", "as")},
    "comigo": ["com", "mim"],
    "contigo": ["com", "ti"],
    "consigo": ["com", "si"],
    "conosco": ["com", "nós"],
    "convosco": ["com", "vós"],
}
_ALSO_WORDS = frozenset(
    ("nos", "consigo", "pelos", "deste", "destes", "desse", "desses", "pro", "dentre", "daí")
)
_CLITIC = r"(?:me|te|se|lhes?|nos|vos|[ln]?[oa]s?)"
_VERB_WITH_CLITICS = re.compile(
    rf"([^\W\d_]{{2,}})((?:-{_CLITIC})+)(?:-(ei|ás|á|emos|eis|ão|ias?|íamos|íeis|iam))?"
)
# Before -lo a verb loses its last consonant, and gains an accent.
_IRREGULAR = {"pô": "pôr", "fê": "fez", "fi": "fiz", "qui": "quis"}
_ENDINGS = {"á": "ar", "ê": "er", "í": "ir", "i": "ir", "ô": "or", "mo": "mos"}
_BEFORE_A_VERB = frozenset(
    [
        "",
        "eu",
        "tu",
        "ele",
        "ela",
        "não",
        "nem",
        "nunca",
        "só",
        "já",
        "ainda",
        "mal",
        "me",
        "te",
        "lhe",
        "se",
        "que",
    ]
)
_BEFORE_A_NOUN = frozenset(
    ["o", "os", "um", "do", "dos", "no", "nos", "seu", "seus", "de", "sem", "com", "em"]
)


def split(before: str, form: str, after: str, lexicon: Lexicon) -> list[str]:
    """Return a token's words in lower case, or none if it is one word."""
    word = form.lower()
    after = after.lower() if form.isupper() else after
    if word in _CONTRACTIONS:
        in_a_name = (
            form.istitle() and before[:1].isalpha() and word in ("pro", "dumas", "pros", "nela")
        )
        return (
            []
            if in_a_name or _is_one_word(before.lower(), word, after, lexicon)
            else _CONTRACTIONS[word]
        )
    match = _VERB_WITH_CLITICS.fullmatch(word)
    if not match or (form != word and not form.isupper() and form[1:] != word[1:]):  # Aracaju-SE
        return []
    verb = match[1]
    clitics = match[2][1:].split("-")
    tense = match[3] or ""
    if re.fullmatch("l[oa]s?", clitics[0]) or (clitics[0] == "nos" and verb.endswith("mo")):
        restored = (
            verb.removesuffix(cut) + whole for cut, whole in _ENDINGS.items() if verb.endswith(cut)
        )
        verb = _IRREGULAR.get(verb) or next(restored, verb)
    return [verb + tense, *clitics]


def unsplit_contractions(forms: Sequence[str]) -> list[int]:
    """Return the indices of the words that can only be contractions left in one piece.

    A capitalised form after the first word is taken as part of a name.
    """
    words = (normalize(form) if index else key(form) for index, form in enumerate(forms))
    return [i for i, word in enumerate(words) if word in _CONTRACTIONS and word not in _ALSO_WORDS]


def _is_one_word(before: str, word: str, after: str, lexicon: Lexicon) -> bool:
    """Tell whether a form that is a contraction only in some contexts is not one here."""
    following = after.lower()
    if word == "nos":
        return _is_verb(after, lexicon)
    if word == "consigo":  # or: I manage
        reflexive = following.startswith(("mesm", "própri"))
        return not reflexive and (
            before in _BEFORE_A_VERB or following.endswith(("ar", "er", "ir"))
        )
    if word in ("pelo", "pelos"):  # or: fur
        return before in _BEFORE_A_NOUN or following in ("", ".", ",", ";", "!", "?")
    if word in ("deste", "destes", "desse", "desses"):  # or: forms of dar
        return before in ("tu", "me", "te", "lhe") or (
            before in _BEFORE_A_VERB and following in (*_ARTICLES, *_INDEFINITE)
        )
    return False


def _is_verb(word: str, lexicon: Lexicon) -> bool:
    """Tell whether the word after `nos` is a verb. The contraction precedes only plurals."""
    if not (word.islower() and word.isalpha()):
        return False
    tags = lexicon.get(word, {})
    usual = max(tags, key=tags.__getitem__, default=None)
    if not word.endswith("s"):
        return usual not in ("NUM", "ADV", "ADP", "PRON", "SCONJ")
    if usual is None:
        return word.endswith("mos") and not word.endswith("ismos")
    return usual in ("VERB", "AUX") and not word.endswith("dos")
