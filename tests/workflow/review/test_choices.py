"""The lemma and features that come with a new tag, for words that the pack has not seen."""

import pytest

from tests import toy
from tests.script import row

PARTICIPLE = "Gender=Fem|Number=Plur|VerbForm=Part"
PASSIVE = f"{PARTICIPLE}|Voice=Pass"
ENGLISH = (
    "the quiet teacher walked slowly through our little garden while several children were playing "
    "with their wooden toys and nobody noticed that heavy clouds had gathered above those distant "
    "hills until cold rain began falling upon every open window of this very old house"
)


def word(form, lemma, tag, feats):
    return f"1\t{form}\t{lemma}\t{tag}\t_\t{feats}\t0\troot\t_\t_\n\n"


@pytest.fixture
def retagged(veredito, tmp_path):
    """Returns the first word's lemma and features under a new tag, by the built-in pack."""

    def run(text, tag):
        source = toy.write(tmp_path / "corpus" / "a.conllu", text)
        project = veredito("open", source).stdout.strip()
        rows = f"file\tsentence\tword\tcolumn\tvalue\na.conllu\t1\t1\tUPOS\t{tag}\n"
        veredito("decide", project, toy.write(tmp_path / "t.tsv", rows))
        veredito("export", project, "-o", source)
        _, _, lemma, written, _, feats, *_ = row(source, 1, 1)
        assert written == tag
        return lemma, feats

    return run


@pytest.mark.parametrize(
    ("old", "tag", "new"),
    [
        (("Entortadas", "entortar", "VERB", PASSIVE), "ADJ", ("entortado", PARTICIPLE)),
        (("entortadas", "entortado", "ADJ", PARTICIPLE), "VERB", ("entortar", PASSIVE)),
        (("Jaqueiras", "jaqueira", "NOUN", "Gender=Fem|Number=Plur"), "PROPN", ("Jaqueiras", "_")),
    ],
)
def test_an_unseen_word_gets_the_new_tags_lemma_and_features(retagged, old, tag, new):
    assert retagged(word(*old), tag) == new


def test_a_file_in_another_language_gets_nothing_from_the_pack(retagged):
    text = word("a", "a", "ADP", "Foreign=No") + toy.plain(ENGLISH, ENGLISH, ENGLISH)
    assert retagged(text, "DET") == ("a", "Foreign=No")
