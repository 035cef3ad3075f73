"""What a check can find, and how each finding is put to the user."""

from typing import NamedTuple

from annotator.store.records import Layer
from resources.text import marked, tr

SAVED_RULE = "rule:"  # starts the code of a match of a saved pattern
STALE_DEPS = "stale-deps"
NOT_VALIDATED = "not-validated"


class Finding(NamedTuple):
    sentence: int  # an index among those that were checked
    line: int  # within the sentence, from 0
    code: str
    detail: str  # the validator's message, or the values that the code's own text cites


_OWN = {
    STALE_DEPS: marked("The arc has changed, and DEPS does not have it"),
    NOT_VALIDATED: marked("UD's validator cannot read this sentence: {detail}"),
    "non-unique-sent-id": marked("An earlier sentence has the sent_id {detail} too"),
    "pt-closed-class": marked("The dictionary does not have this word as {detail}"),
    "pt-verb-lemma": marked("The lemma “{detail}” is not an infinitive"),
    "pt-missing-feature": marked("This verb form needs {detail}"),
    "pt-excess-feature": marked("This verb form cannot have {detail}"),
    "pt-agreement": marked("It does not agree with its head in {detail}"),
    "pt-passive-head": marked("The head of aux:pass must be a participle"),
    "pt-passive-subject": marked("The subject of a passive must be {detail}:pass"),
    "pt-word-order": marked("A word attached as {detail} must come before its head"),
}
_OF_THE_VALIDATOR = {  # by the start of its code; it is shown in place of the English message
    "rel-upos-": marked("UD forbids this tag under this relation"),
    "upos-rel-punct": marked("Punctuation must be attached as punct"),
    "right-to-left-": marked("This relation must go from left to right"),
    "too-many-subjects": marked("This word has more than one subject"),
    "too-many-objects": marked("This word has more than one object"),
    "leaf-": marked("A function word or punctuation cannot have this dependent"),
    "punct-": marked("The arc of this punctuation crosses another"),
    "obl-should-be-nmod": marked("Below a nominal, this obl must be nmod"),
    "aux-lemma": marked("UD does not list this lemma as an auxiliary"),
    "cop-lemma": marked("UD does not list this lemma as a copula"),
    "fixed-without-extpos": marked("The first word of a fixed expression needs ExtPos"),
    "multiple-roots": marked("The sentence has more than one root"),
    "non-tree": marked("The arcs do not make a tree"),
    "invalid-head": marked("This word has no valid head"),
    "unknown-upos": marked("This word has no valid tag"),
    "missing-sent-id": marked("The sentence has no sent_id"),
    "missing-text": marked("The sentence has no text comment"),
}
_LAYERS = {"lemma": Layer.LEMMA, "feature": Layer.FEATS, "extpos": Layer.FEATS}
_LAYERS |= {"agreement": Layer.FEATS, "unknown-upos": Layer.UPOS, "closed-class": Layer.UPOS}


def message(code: str, detail: str, briefly: bool = False) -> str:
    """Return a finding's text. `briefly` prefers a short one, in the user's language."""
    if code.startswith(SAVED_RULE):
        return tr("It breaks the rule “{name}”", name=code.removeprefix(SAVED_RULE))
    if code in _OWN:
        return tr(_OWN[code], detail=detail)
    own = (tr(text) for start, text in _OF_THE_VALIDATOR.items() if code.startswith(start))
    return next(own, detail) if briefly else detail


def is_advice(code: str) -> bool:
    """Tell whether a file with this finding can still be valid UD."""
    return code.startswith(("pt-", SAVED_RULE, STALE_DEPS))


def layer_of(code: str) -> Layer:
    """Return the layer in which a finding is most often mended."""
    return next((layer for part, layer in _LAYERS.items() if part in code), Layer.TREE)
