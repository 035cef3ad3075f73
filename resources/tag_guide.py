"""For each universal tag, one line on when it applies and a Portuguese example."""

from resources.text import marked

TAG_GUIDE = {
    "ADJ": (marked("describes a noun; also ordinals"), "ficou em segundo lugar"),
    "ADP": (marked("links a noun phrase or an infinitive to what governs it"), "foi até a praia"),
    "ADV": (
        marked("modifies a verb, an adjective or another adverb, and does not inflect"),
        "ela está meio cansada",
    ),
    "AUX": (
        marked("the copula, or a verb that only marks tense, aspect or voice"),
        "a carta foi escrita",
    ),
    "CCONJ": (marked("joins two things of the same rank"), "não lê nem escreve"),
    "DET": (marked("comes with a noun, and says which or how much"), "que dia é hoje?"),
    "INTJ": (marked("an exclamation, outside the sentence's syntax"), "nossa, que susto!"),
    "NOUN": (marked("names a thing, and takes an article"), "o caso foi arquivado"),
    "NUM": (marked("a cardinal number, in words or digits"), "só sobrou um dos três"),
    "PART": (marked("a function word that fits no other class; Portuguese treebanks avoid it"), ""),
    "PRON": (
        marked("stands for a noun phrase; also relative que and reflexive se"),
        "o livro que li",
    ),
    "PROPN": (marked("a name, or a word inside one"), "mora em Belo Horizonte"),
    "PUNCT": (marked("a punctuation mark"), "veio, viu e venceu."),
    "SCONJ": (marked("opens a subordinate clause, and has no role inside it"), "sei que ela vem"),
    "SYM": (marked("a symbol that is read as a word"), "subiu 5 %"),
    "VERB": (marked("a verb with a meaning of its own"), "ela foi para casa"),
    "X": (marked("a foreign word or a fragment that fits no class"), "pediu um take away"),
}
