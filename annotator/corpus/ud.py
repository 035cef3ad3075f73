"""What Universal Dependencies fixes for every language, and Portuguese's word splitting."""

import unicodedata

from annotator.corpus.sentence import Sentence
from resources.text import marked

UPOS = {
    "ADJ": marked("adjective"),
    "ADP": marked("adposition"),
    "ADV": marked("adverb"),
    "AUX": marked("auxiliary"),
    "CCONJ": marked("coordinating conjunction"),
    "DET": marked("determiner"),
    "INTJ": marked("interjection"),
    "NOUN": marked("noun"),
    "NUM": marked("numeral"),
    "PART": marked("particle"),
    "PRON": marked("pronoun"),
    "PROPN": marked("proper noun"),
    "PUNCT": marked("punctuation"),
    "SCONJ": marked("subordinating conjunction"),
    "SYM": marked("symbol"),
    "VERB": marked("verb"),
    "X": marked("other"),
}

# Left out: forms that are also plain words, such as `nos`, `consigo`, `deste` and `pelos`.
_CONTRACTIONS = frozenset(
    """do da dos das no na nas ao aos à às pelo pela pelas num numa dum duma dele dela deles delas
    nele nela neste nesta nesse nessa desta dessa disso disto nisso naquele naquela daquele daquela
    """.split()  # noqa: SIM905
)


def unsplit_contractions(sentence: Sentence) -> list[int]:
    """The words (counted from 0) that are Portuguese contractions left in one piece.

    A sentence with a range line has been through a splitter, which left its other words alone on
    purpose. Capitalised forms after the first word are taken as parts of names.
    """
    if sentence.ranges:
        return []
    return [
        index
        for index, form in enumerate(sentence.forms)
        if unicodedata.normalize("NFC", form if index else form.lower()) in _CONTRACTIONS
    ]
