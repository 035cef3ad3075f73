"""What Universal Dependencies fixes for every language."""

from resources import ud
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


def guidelines_url(layer: str, value: str | None) -> str:
    """Return UD's page on a cell's label. No word of the user's text goes into the address."""
    site = "https://universaldependencies.org/u"
    relation = ud.universal((value or "").rpartition(" ")[2])
    if layer == "upos":
        return f"{site}/pos/{value if value in UPOS else 'index'}.html".replace("/AUX.", "/AUX_.")
    if layer == "tree":
        return f"{site}/dep/{relation if relation in ud.RELATIONS else 'index'}.html".replace(
            "/aux.", "/aux_."
        )
    return (
        f"{site}/feat/index.html" if layer == "feats" else f"{site}/overview/morphology.html#lemmas"
    )
