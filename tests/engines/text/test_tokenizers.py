"""Splitting text. The sentences of `kinds.tsv` are model-written and model-labelled."""

import dataclasses
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotator.workflow import packs
from annotator.workflow.tagging import raw_text
from annotator.workflow.tagging.raw_text import SplitOptions
from engines.packs import pack
from engines.packs.pack import Pack
from engines.text import layout, trained_tokenizer
from engines.text.portuguese import words
from engines.text.tokenizer import Token
from tests import toy

PACK = packs.built_in()
KINDS = Path(__file__).with_name("kinds.tsv").read_text("utf-8").split("\n")[1:-1]


def split(text, how="auto", using=PACK):
    return [tokens for tokens, _ in raw_text.sentences(text, using, SplitOptions(how))]


def shown(sentences):
    return " ‖ ".join(" ".join(w for token in tokens for w in token.words) for tokens in sentences)


@pytest.mark.parametrize("line", KINDS, ids=lambda line: line.partition("\t")[0])
def test_each_kind_of_text(line):
    _, raw, expected = line.split("\t")
    raw = re.sub(r"\\u(....)", lambda code: chr(int(code[1], 16)), raw).replace("\\n", "\n")
    assert shown(split(raw)) == expected


@pytest.mark.parametrize(
    ("context", "expected"),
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
def test_contractions_and_clitics_in_context(context, expected):
    assert words.split(context.split(), 1, PACK.vocabulary) == expected.split()


def test_typographic_marks_are_split_off_and_kept():
    assert (
        shown(split("Disse “não”—e saiu -- da «sala.»"))
        == "Disse “ não ” — e saiu -- de a « sala . »"
    )


def test_posts_stay_whole():
    posts = [f"Subiu de novo. Que dia! #bolsa{n} https://example.org/{n}" for n in range(6)]
    assert len(split("\n".join(posts))) == 6


PIECES = [*"aÉ1,.!?-—()“”:/@#$'😍 \n\u0301\u200b\xad", "...", "Sr", "do", "vê-la", "http://"]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=30), st.sampled_from(list(layout.Split)))
def test_nothing_is_lost_but_spaces_invisible_characters_and_line_end_hyphens(pieces, how):
    def kept(text):
        return re.sub(r"[\s\xad-]", "", text)

    text = "".join(pieces)
    forms = [token.form for tokens in split(text, how) for token in tokens]
    assert all(form.split() == [form] for form in forms)
    assert kept("".join(forms)) == kept("".join(layout.clean_lines(text)))


@pytest.mark.parametrize("unit", ["a", "a.", "a-", "(", "1,", "a@", ". ", "www.", "a\n", "! a"])
def test_a_long_run_of_anything_is_split_whole(unit):
    text = unit * 50_000
    assert "".join(token.form for s in split(text) for token in s) == "".join(text.split())


def test_a_version_1_pack_with_the_borrowed_tokenizer_uses_the_rules():
    checksums = PACK.manifest.checksums | {"tokenizer/model.udpipe": pack._BORROWED_TOKENIZER}
    old = Pack(PACK.folder, dataclasses.replace(PACK.manifest, checksums=checksums))
    assert shown(split("A Profa. Lima saiu.", using=old)) == "A Profa. Lima saiu ."


def test_a_tokenizer_learns_another_treebanks_tokens(tmp_path):
    def token(form, last):
        return Token(form, ("q", "e") if form == "que" else (form,), not last)

    sentences = [
        [token(f, i == len(e.forms) - 2) for i, f in enumerate(e.forms)] for e in toy.examples(100)
    ]
    trained_tokenizer.train(sentences, tmp_path, 1, lambda done: None)
    text = "a casa disse que a mesa viu."
    for abbreviations, ending in (((), "viu ."), (("viu",), "viu.")):
        tokenizer = trained_tokenizer.TrainedTokenizer(tmp_path, None, abbreviations)
        assert shown(tokenizer.sentences(text)) == f"a casa disse q e a mesa {ending}"
