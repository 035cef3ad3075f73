"""What Universal Dependencies fixes for every language."""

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
