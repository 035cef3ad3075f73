import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.layers.labels import EditScript
from engines.text.spelling import respelled, simplified, without_accents


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("CHUVA DERRUBA MURO DE A ESCOLA", "chuva derruba muro de a escola"),
        ("Chuva Derruba Muro de a Escola", "chuva derruba muro de a escola"),
        ("ALTA DE PETR4 ANIMA O MERCADO", "alta de PETR4 anima o mercado"),
        ("Rita Souza Nunes fez bem a o Rio", None),
        ("Belo Horizonte", None),
        ("A ONU votou ontem", None),
        ("veja www.exemplo.org 👍🏽 🇧🇷 ©", "veja http://link :) :) ©"),
    ],
)
def test_what_engines_read(written, read):
    assert simplified(tuple(written.split())) == tuple((read or written).split())


def test_only_latin_letters_lose_their_marks():
    assert list(map(without_accents, ["ação", "үй", "كېلىدۇ"])) == ["acao", "үй", "كېلىدۇ"]


@given(st.lists(st.text(min_size=1), min_size=1, max_size=8))
def test_respelling_keeps_every_word_and_is_always_the_same(forms):
    assert len(respelled(forms)) == len(forms) and all(respelled(forms))
    assert respelled(forms) == respelled(list(forms))


@given(st.text("aábçAÁ-", min_size=1), st.text("aábç-", min_size=1))
def test_an_edit_script_makes_the_lemma_that_it_came_from(form, lemma):
    assert EditScript.between(form, "X", lemma).apply(form) == lemma
    assert EditScript.between(form, "X", form).apply(form) == form
