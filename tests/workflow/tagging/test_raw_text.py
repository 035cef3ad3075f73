import unicodedata

import pytest

from annotator.corpus.reader import read_file
from annotator.workflow import packs
from annotator.workflow.project.opening import open_paths
from annotator.workflow.tagging import raw_text
from tests import toy
from tests.script import tagged

TEXT = "Ela não mora na cidade, e quis vê-la.\nO preço do pão subiu 4,5% às pressas.\n"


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


def test_opening_text_again_finds_its_document_and_replaces_no_file(tmp_path, monitor):
    source = toy.write(tmp_path / "a.txt", TEXT)
    mine = toy.write(tmp_path / "a.conllu", toy.conllu(1))
    assert open_paths([source], monitor).documents == open_paths([source], monitor).documents
    assert mine.read_text("utf-8") == toy.conllu(1) and len(list(tmp_path.glob("*.conllu"))) == 2


def test_conllu_saved_as_txt_is_not_split(veredito, tmp_path):
    source = toy.write(tmp_path / "a.txt", toy.conllu(2))
    veredito("annotate", source, "-o", tmp_path / "out", "--engines", "markov")
    assert (tmp_path / "out").read_bytes() == source.read_bytes()


def test_a_treebank_without_spacing_cannot_train_a_tokenizer(veredito, gold, tmp_path):
    result = veredito(
        "train", gold, "-o", tmp_path / "pack", "--engines", "markov", "--tokenizer", gold
    )
    assert "too few SpaceAfter=No" in result.stderr and not list(tmp_path.iterdir())


def test_a_line_can_be_a_sentence_and_abbreviations_can_be_added(script, tmp_path):
    source = toy.write(tmp_path / "a.txt", "Viu o Xyz. Lima. Saiu da\ncasa. Voltou.\n")
    listed = toy.write(tmp_path / "list", "xyz.\n")

    def split(*options):
        script.run("annotate", source, "-o", tmp_path / "out", *options)
        return [sentence.text() for sentence in read_file(tmp_path / "out")]

    assert (
        split() == split("--split", "text") == ["Viu o Xyz.", "Lima.", "Saiu da casa.", "Voltou."]
    )
    assert split("--abbreviations", listed) == ["Viu o Xyz. Lima.", "Saiu da casa.", "Voltou."]
    assert split("--split", "lines") == ["Viu o Xyz. Lima. Saiu da", "casa. Voltou."]


def test_a_project_remembers_how_a_text_is_split_and_can_split_it_again(script, tmp_path):
    source = toy.write(tmp_path / "a.txt", "A casa viu a mesa. A rua abriu.\n")
    project = script.open(source, "--split", "lines")
    script.tag(project, "a.conllu", [1], word=8)
    toy.write(source, source.read_text("utf-8") + "A ponte fechou. A porta viu.\n")
    script.open(source)
    assert len(list(read_file(tmp_path / "a.conllu"))) == 2
    script.open(source, "--split", "text")
    assert tagged(script.export(project, tmp_path / "out" / "a.conllu")) == [2]


FOREIGN = {
    "Spanish": "La alcaldesa no quiso hablar con los vecinos, pero el concejal dijo que la obra "
    "del puente sigue sin fecha. En la plaza hay una fuente muy antigua, y cuando llueve el agua "
    "baja por las calles hasta el río. No se sabe si habrá dinero para todo, aunque los técnicos "
    "ya han medido el terreno y esperan una respuesta de la junta antes del verano.",
    "Galician": "A alcaldesa non quixo falar cos veciños, pero o concelleiro dixo que a obra da "
    "ponte segue sen data. Na praza hai unha fonte moi antiga, e cando chove a auga baixa polas "
    "rúas ata o río. Non se sabe se haberá cartos para todo, aínda que os técnicos xa mediron o "
    "terreo e agardan unha resposta da xunta antes do verán, como tamén pediu un grupo de nais.",
}


@pytest.mark.parametrize("text", FOREIGN.values(), ids=FOREIGN)
@pytest.mark.parametrize("files", [1, 3])
def test_a_short_foreign_text_is_refused_before_it_is_split(veredito, tmp_path, text, files):
    words = text.split()
    for n in range(files):
        toy.write(tmp_path / "in" / f"{n}.txt", " ".join(words[n::files]))
    for line in (("annotate", "-o", tmp_path / "out", "--engines", "markov"), ("open",)):
        done = veredito(*line, tmp_path / "in")
        assert done.returncode == 1 and done.stderr.count("not the language") == files
    assert not list(tmp_path.rglob("*.conllu"))


def test_several_processes_split_a_text_as_one_does(tmp_path, monkeypatch, monitor):
    lines = (f"A Zz. Lima pagou {n} reais pelo livro. Depois saiu." for n in range(3000))
    text = toy.write(tmp_path / "a.txt", "\n".join(lines))
    options = raw_text.SplitOptions(abbreviations=["Zz."])
    raw_text.tokenize(text, tmp_path / "one", packs.built_in(), options, monitor)
    monkeypatch.setattr(raw_text, "_CHARACTERS_PER_PROCESS", 100)
    monkeypatch.setattr(raw_text.process_pool, "cores", lambda: 2)
    raw_text.tokenize(text, tmp_path / "two", packs.built_in(), options, monitor)
    split = (tmp_path / "two").read_bytes()
    assert split == (tmp_path / "one").read_bytes() and split.count(b"\tZz.\t") == 3000
