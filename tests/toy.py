"""A small generated language with Portuguese words, in which `a`, `que` and `se` are ambiguous.

Its sentences and labels are made by the rules below, not by annotators.
"""

import itertools
import random
import re
from pathlib import Path

import pytest

from engines.protocol import Example

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared" / "data"
needs_shared = pytest.mark.skipif(
    not SHARED.is_dir(), reason="needs the treebanks in ../shared/data"
)

NOUNS = ["casa", "mesa", "porta", "carta", "menina", "ponte", "cidade", "janela", "escola", "rua"]
VERBS = ["viu", "abriu", "fechou", "pintou", "comprou", "deixou", "perdeu", "achou"]
INFINITIVES = ["correr", "cantar", "sair", "dormir"]


def words(chance):
    """Form, tag, relation and features; the first verb is the root."""

    def phrase(relation):
        article = ("a", "DET", "det", "Definite=Def|Gender=Fem|Number=Sing|PronType=Art")
        return [article, (chance.choice(NOUNS), "NOUN", relation, "Gender=Fem|Number=Sing")]

    def verb(relation):
        return [(chance.choice(VERBS), "VERB", relation, "_")]

    def word(form, tag, relation, feats="_"):
        return [(form, tag, relation, feats)]

    endings = [
        lambda: (
            word("disse", "VERB", "root")
            + word("que", "SCONJ", "mark")
            + phrase("nsubj")
            + verb("ccomp")
        ),
        lambda: (
            verb("root")
            + phrase("obj")
            + word("que", "PRON", "nsubj", "PronType=Rel")
            + verb("acl")
        ),
        lambda: (
            word("voltou", "VERB", "root")
            + word("a", "ADP", "mark")
            + word(chance.choice(INFINITIVES), "VERB", "xcomp")
        ),
        lambda: word("se", "PRON", "expl") + verb("root"),
        lambda: (
            word("perguntou", "VERB", "root")
            + word("se", "SCONJ", "mark")
            + phrase("nsubj")
            + verb("ccomp")
        ),
    ]
    return phrase("nsubj") + chance.choice(endings)() + word(".", "PUNCT", "punct")


def sentences(count, seed=0):
    """No two alike."""
    chance = random.Random(seed)
    made = {}
    while len(made) < count:
        made[tuple(words(chance))] = None
    return list(made)


def heads(sentence):
    """An article goes with its noun, a subject or marker with the next verb, and so on."""
    ids = range(1, len(sentence) + 1)
    verbs = [i for i in ids if sentence[i - 1][1] == "VERB"]
    for i, (_, _, relation, _) in enumerate(sentence, 1):
        if relation in ("nsubj", "mark", "expl"):
            yield min(verb for verb in verbs if verb > i)
        else:
            yield {"det": i + 1, "acl": i - 2, "root": 0}.get(relation, verbs[0])


def lemma(form, tag):
    if tag == "VERB":
        return re.sub(
            "ou$", "ar", re.sub("u$(?<!ou)", "r", {"disse": "dizer", "viu": "ver"}.get(form, form))
        )
    return "o" if tag == "DET" else form


def examples(count, seed=0):
    made = []
    for sentence in sentences(count, seed):
        forms, tags, relations, feats = zip(*sentence, strict=True)
        arcs = tuple(zip(heads(sentence), relations, strict=True))
        made.append(Example(forms, tags, tuple(map(lemma, forms, tags)), feats, arcs))
    return made


def conllu(count, seed=0, tagged=True):
    blocks = []
    for number, sentence in enumerate(sentences(count, seed), 1):
        lines = [f"# sent_id = s{number}", f"# text = {' '.join(word[0] for word in sentence)}"]
        for i, (word, head) in enumerate(zip(sentence, heads(sentence), strict=True), 1):
            form, tag, relation, feats = word
            shown = tag if tagged else "_"
            cells = (i, form, lemma(form, tag), shown, "_", feats, head, relation, "_", "_")
            lines.append("\t".join(map(str, cells)))
        blocks.append("\n".join(lines) + "\n\n")
    return "".join(blocks)


def plain(*texts):
    """Untagged sentences from words separated by `|` or spaces; `que/PRON` is tagged."""
    blocks = []
    for text in texts:
        parts = (part.partition("/") for part in text.split("|" if "|" in text else " "))
        rows = (
            f"{i}\t{form}\t_\t{tag or '_'}" + "\t_" * 6 for i, (form, _, tag) in enumerate(parts, 1)
        )
        blocks.append("\n".join(rows) + "\n\n")
    return "".join(blocks)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def cells(path, column=3):
    """A column of a file's words, read without the product's reader."""
    return values(path.read_bytes().decode("utf-8-sig"), column)


def values(text, column):
    rows = (line.split("\t") for line in text.split("\n"))
    return [row[column].rstrip("\r") for row in rows if row[0].isdigit()]


def without(text, *columns):
    rows = [line.split("\t") for line in text.split("\n")]
    for row, column in itertools.product(rows, columns):
        if row[0].removeprefix("\ufeff").isdigit():
            row[column] = "_"
    return "\n".join(map("\t".join, rows))


def without_tags(data, column=3):
    return without(data.decode(), column).encode()


def stored_words(review, document=None):
    project = review.project
    pages = project.sentences.pages(document or review.opened[0])
    return [word for page in pages for words in project.words.of(page) for word in words]


def decide(review, index, tag, document=None):
    """Give a tag to the document's word with that index."""
    review.pick(stored_words(review, document)[index].id)
    review.choose(tag)


def write_encoder(folder, layers=6, width=48):
    """A tiny BERT with random weights, laid out as BERTimbau's repository is."""
    import torch
    from transformers import BertConfig, BertModel

    folder.mkdir(exist_ok=True)
    letters = "abcdefghijklmnopqrstuvwxyzAÉé."
    known = sorted({form for example in examples(250) for form in example.forms} - set(letters))
    pieces = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        *letters,
        *(f"##{c}" for c in letters),
        *known,
    ]
    (folder / "vocab.txt").write_text("\n".join(pieces) + "\n", "utf-8")
    config = BertConfig(
        vocab_size=len(pieces),
        hidden_size=width,
        num_hidden_layers=layers,
        num_attention_heads=2,
        intermediate_size=width,
        max_position_embeddings=64,
    )
    config.save_pretrained(folder)
    torch.manual_seed(0)
    weights = BertModel(config).state_dict()
    weights["embeddings.position_embeddings.weight"] *= 0.1  # as random ones are only noise
    torch.save(weights, folder / "pytorch_model.bin")
    return folder
