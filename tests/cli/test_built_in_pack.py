"""The built-in pack's light engines, on short sentences whose labels are model-written."""

from pathlib import Path

import pytest

import resources
from tests import toy, validator
from tests.script import Script, row

TAGS = Path(__file__).with_name("tags.conllu")


def test_capitals_emoji_mentions_and_links_get_their_tags(veredito, tmp_path):
    veredito("annotate", TAGS, "-o", tmp_path / "out", "--retag", "--engines", "light")
    assert toy.cells(tmp_path / "out", 3) == toy.cells(TAGS, 3)
    assert (tmp_path / "out").read_bytes() == TAGS.read_bytes()


def test_plain_text_becomes_valid_ud(veredito, tmp_path):
    text = "A vizinhança comprou dois livros na feira. Ela disse que vai lê-los assim que puder.\n"
    source = toy.write(tmp_path / "a.txt", text)
    veredito("annotate", source, "-o", tmp_path / "out", "--layers", "all", "--engines", "light")
    assert validator.errors(tmp_path, (tmp_path / "out").read_text("utf-8")) == []
    assert toy.cells(tmp_path / "out", 2)[:5] == ["o", "vizinhança", "comprar", "dois", "livro"]
    assert toy.cells(tmp_path / "out", 7)[:5] == ["det", "nsubj", "root", "nummod", "obj"]


@pytest.mark.parametrize("in_project", [False, True])
def test_clitics_and_contractions_get_the_tags_that_their_tokens_imply(
    veredito, tmp_path, in_project
):
    script = Script(veredito, tmp_path)
    source = toy.write(tmp_path / "corpus" / "a.txt", "Sirva-o frio.\n\nLeve-a ao forno.\n")
    out = tmp_path / "out.conllu"
    options = "--layers", "all", "--engines", "markov,distilled"
    if in_project:
        script.open(source, "--pre-annotate", *options)
        script.export(source.parent, out)
    else:
        script.run("annotate", source, "-o", out, *options)
    assert [row(out, 1, 2)[3], row(out, 2, 2)[3], row(out, 2, 3)[3]] == ["PRON", "PRON", "ADP"]


def test_it_is_small_enough_for_the_repository():
    files = (path for path in resources.PORTUGUESE_PACK.rglob("*") if path.is_file())
    assert sum(path.stat().st_size for path in files) < 45e6
