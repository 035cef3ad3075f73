import unicodedata

import pytest

from annotator.corpus.reader import read_file
from annotator.workflow import packs
from annotator.workflow.project.opening import open_paths
from engines.text import portuguese, tokenizer
from tests import toy

TEXT = "Ela não mora na cidade, e quis vê-la.\nO preço do pão subiu 4,5% às pressas.\n"


@pytest.fixture(scope="module")
def lexicon():
    return packs.built_in().lexicon


@pytest.mark.parametrize(
    ("context", "words"),
    [
        ("ele nos disse", ""),
        ("ele nos ajuda", ""),
        ("nós nos encontramos", ""),
        ("mora nos fundos", "em os"),
        ("mora nos EUA", "em os"),
        ("e nos três", "em os"),
        ("não consigo ver", ""),
        ("trouxe consigo a", "com si"),
        ("o pelo do", ""),
        ("passou pelo mercado", "por o"),
        ("me deste a", ""),
        ("fim deste ano", "de este"),
        ("foi àquela festa", "a aquela"),
        ("quis vê-la hoje", "ver la"),
        ("vai parti-lo já", "partir lo"),
        ("ele dar-se-á conta", "dará se"),
        ("e trata-se de", "trata se"),
        ("a sexta-feira passada", ""),
        ("em Aracaju-SE ontem", ""),
    ],
)
def test_contractions_and_clitics_in_context(lexicon, context, words):
    assert portuguese.split(*context.split(), lexicon) == words.split()


@pytest.mark.parametrize(
    "saved",
    [
        str,
        lambda t: "\ufeff" + t.replace("\n", "\r\n"),
        lambda t: t.replace(" na ", "\nna ").replace(" subiu", "\nsubiu"),
        lambda t: unicodedata.normalize("NFD", t).replace(" ", " \t"),
    ],
)
def test_plain_text_is_split_and_tagged(veredito, tmp_path, saved):
    source = toy.write(tmp_path / "um texto.txt", saved(TEXT))
    out = tmp_path / "out.conllu"
    assert veredito("annotate", source, "-o", out, "--engines", "crf").returncode == 0
    first, second = read_file(out)
    assert " ".join(first.forms) == "Ela não mora em a cidade , e quis ver la ."
    assert [first.text(), second.text()] == TEXT.splitlines()
    assert f"# text = {second.text()}" in second.comments and second.sent_id == "um_texto-2"
    assert first.column("MISC")[-1] == second.column("MISC")[-1] == "_"
    assert first.tags[3:6] == ["ADP", "DET", "NOUN"] and first.ranges[0].form == "na"


def test_typographic_marks_are_split_off_and_kept():
    found = packs.built_in().tokenizer().sentences("Ele disse “não”—e saiu -- da «sala.»")
    assert (
        "|".join(token.form for tokens in found for token in tokens)
        == "Ele|disse|“|não|”|—|e|saiu|--|da|«|sala|.|»"
    )


def test_opening_text_again_finds_its_document_and_replaces_no_file(tmp_path, monitor):
    source = toy.write(tmp_path / "a.txt", TEXT)
    mine = toy.write(tmp_path / "a.conllu", toy.conllu(1))
    assert open_paths([source], monitor).documents == open_paths([source], monitor).documents
    assert mine.read_text() == toy.conllu(1) and len(list(tmp_path.glob("*.conllu"))) == 2


def test_conllu_saved_as_txt_is_not_split(veredito, tmp_path):
    source = toy.write(tmp_path / "a.txt", toy.conllu(2))
    veredito("annotate", source, "-o", tmp_path / "out", "--engines", "markov")
    assert (tmp_path / "out").read_bytes() == source.read_bytes()


def test_a_treebank_without_spacing_cannot_train_a_tokenizer(veredito, gold, tmp_path):
    result = veredito(
        "train", gold, "-o", tmp_path / "pack", "--engines", "markov", "--tokenizer", gold
    )
    assert "too few SpaceAfter=No" in result.stderr and not list(tmp_path.iterdir())


def test_a_tokenizer_learns_another_treebanks_tokens(tmp_path):
    def token(form, last):
        return tokenizer.Token(form, ("q", "e") if form == "que" else (form,), not last)

    sentences = [
        [token(f, i == len(e.forms) - 2) for i, f in enumerate(e.forms)] for e in toy.examples(100)
    ]
    tokenizer.train(sentences, tmp_path, 1, lambda done: None)
    [found] = tokenizer.Tokenizer(tmp_path, None, {}).sentences("a casa disse que a mesa viu.")
    assert [word for each in found for word in each.words] == [
        "a",
        "casa",
        "disse",
        "q",
        "e",
        "a",
        "mesa",
        "viu",
        ".",
    ]
