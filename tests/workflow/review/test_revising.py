"""Editing words and sentences. The sentences and their labels are model-written."""

import random
import shutil

import pytest

from annotator.workflow import preferences
from tests import toy, validator
from tests.script import row, set_cell

FIRST = """# sent_id = a
# text = A casa do mar caiu. Abriu-se.
# note = kept
1\tA\to\tDET\t_\t_\t2\tdet\t2:det\t_
2\tcasa\tcasa\tNOUN\tN\t_\t6\tnsubj\t6:nsubj\t_
3-4\tdo\t_\t_\t_\t_\t_\t_\t_\t_
3\tde\tde\tADP\t_\t_\t5\tcase\t5:case\t_
4\to\to\tDET\t_\t_\t5\tdet\t5:det\t_
5\tmar\tmar\tNOUN\t_\t_\t2\tnmod\t2:nmod:de\t_
6\tcaiu\tcair\tVERB\t_\t_\t0\troot\t0:root\tSpaceAfter=No
7\t.\t.\tPUNCT\t_\t_\t6\tpunct\t6:punct\t_
8\tAbriu-se\tabrir\tVERB\t_\t_\t6\tparataxis\t6:parataxis\tSpaceAfter=No
9\t.\t.\tPUNCT\t_\t_\t8\tpunct\t8:punct\t_

"""
SECOND = """# sent_id = b
# text = A rua fechou
1\tA\to\tDET\t_\t_\t2\tdet\t2:det\t_
2\trua\trua\tNOUN\t_\t_\t3\tnsubj\t3:nsubj\t_
3\tfechou\tfechar\tVERB\t_\t_\t0\troot\t0:root\t_

"""
TEXT = FIRST + SECOND


@pytest.fixture
def source(script, tmp_path):
    path = toy.write(tmp_path / "corpus" / "a.conllu", TEXT)
    script.open(path)
    return path


@pytest.fixture
def edit(script, source):
    return lambda *arguments: script.run("edit", source.parent, "a.conllu", *arguments)


@pytest.fixture
def exported(script, source, tmp_path):
    return lambda: script.export(source.parent, tmp_path / "out.conllu")


def lines(path, start):
    return [line for line in path.read_text("utf-8").split("\n") if line.startswith(start)]


@pytest.mark.parametrize(
    ("arguments", "forms", "heads", "texts"),
    [
        (
            (1, 5, "--words", "lar"),
            "A casa de o lar caiu . Abriu-se .",
            "2 6 5 5 2 0 6 6 8",
            "A casa do lar caiu. Abriu-se.",
        ),
        (
            (1, 2, "--words", "ca sa"),
            "A ca sa de o mar caiu . Abriu-se .",
            "2 7 _ 6 6 2 0 7 7 9",
            None,
        ),
        (
            (1, 8, "--words", "Abriu-se=Abriu+se"),
            "A casa de o mar caiu . Abriu se .",
            "2 6 5 5 2 0 6 6 _ 8",
            None,
        ),
        ((1, 4, "--words", "do"), "A casa do mar caiu . Abriu-se .", "2 5 4 2 0 5 5 7", None),
        (
            (1, 3, "--words", "de o"),
            "A casa de o mar caiu . Abriu-se .",
            "2 6 5 5 2 0 6 6 8",
            "A casa de o mar caiu. Abriu-se.",
        ),
        (
            (1, 1, "--through", 2, "--words", "Acasa"),
            "Acasa de o mar caiu . Abriu-se .",
            "5 4 4 1 0 5 5 7",
            "Acasa do mar caiu. Abriu-se.",
        ),
        (
            (1, 8, "--split"),
            "A casa de o mar caiu . Abriu-se .",
            "2 6 5 5 2 0 6 _ 1",
            "A casa do mar caiu.|Abriu-se.",
        ),
    ],
)
def test_ids_heads_and_text_stay_right_and_undo_brings_every_byte_back(
    script, source, edit, exported, arguments, forms, heads, texts
):
    edit(*arguments)
    output = exported()
    assert (toy.cells(output, 1)[:-3], toy.cells(output, 6)[:-3]) == (forms.split(), heads.split())
    assert [deps.partition(":")[0] for deps in toy.cells(output, 8)] == toy.cells(output, 6)
    expected = (texts or "A casa do mar caiu. Abriu-se.").split("|")
    assert lines(output, "# text")[:-1] == [f"# text = {text}" for text in expected]
    edited = output.read_text("utf-8")
    assert edited.endswith(SECOND) and source.read_text("utf-8") == TEXT
    script.run("undo", source.parent)
    assert exported().read_text("utf-8") == TEXT
    script.run("redo", source.parent)
    assert exported().read_text("utf-8") == edited


def test_decisions_stay_with_their_words_and_those_on_a_changed_word_go(
    script, source, edit, exported
):
    decided = [
        (1, 5, "UPOS", "PROPN"),
        (1, 2, "LEMMA", "lar"),
        (1, 7, "HEAD", 1),
        (2, 2, "UPOS", "X"),
    ]
    script.decide(source.parent, *(("a.conllu", *each) for each in decided))
    edit(1, 1, "--through", 2, "--words", "Acasa")
    edit(1, 7, "--split")
    output = exported()
    assert (row(output, 1, 4)[3], row(output, 3, 2)[3]) == ("PROPN", "X")
    assert (row(output, 1, 1)[2], row(output, 1, 6)[6]) == ("_", "1")
    assert (
        script.status(source.parent, "unplaced")
        == script.status(source.parent, "flagged")
        == {"a.conllu": 0}
    )


def test_the_new_words_are_voted_on_in_the_layers_that_the_file_has(script, layer_pack, tmp_path):
    preferences.put("default-pack", str(layer_pack.folder))
    path = toy.write(tmp_path / "corpus" / "a.conllu", TEXT)
    project = script.open(path, "--pre-annotate")
    script.run("edit", project, "a.conllu", 1, 8, "--split")
    script.run("edit", project, "a.conllu", 2, 1, "--words", "Abriu-se=Abriu+se")
    script.run("edit", project, "a.conllu", 2, 1, "--join")
    output = script.export(project, tmp_path / "out.conllu")
    assert toy.cells(output, 1)[7:10] == ["Abriu", "se", "."]
    assert validator.errors(tmp_path, output.read_text("utf-8"), level=2) == []


def test_text_columns_and_comments(edit, exported, tmp_path):
    edit(1, 2, "--xpos", "NN")
    edit(2, 2, "--misc", "SpaceAfter=No")
    edit(1, 1, "--comments", toy.write(tmp_path / "c", "# sent_id = z\nchecked\n"))
    output = exported()
    assert row(output, 1, 2)[4] == "NN" and lines(output, "# text") == ["# text = A ruafechou"]
    assert output.read_text("utf-8").startswith("# sent_id = z\n# checked\n1\t")


def test_an_edit_survives_outside_edits_and_gives_way_to_one_of_its_words(
    script, source, edit, exported
):
    edit(1, 8, "--split")
    script.decide(source.parent, ("a.conllu", 2, 1, "UPOS", "X"))
    set_cell(source, 1, 9, 2, "stop")
    toy.write(source, SECOND.replace("= b", "= c") + "# new\n" + source.read_text("utf-8"))
    output = exported()
    assert (row(output, 3, 1)[3], row(output, 3, 2)[2], lines(output, "# new")) == (
        "X",
        "stop",
        ["# new"],
    )
    set_cell(source, 2, 5, 1, "rio")
    assert exported().read_text("utf-8") == source.read_text("utf-8").replace(
        "abrir\tVERB", "abrir\tX"
    )
    assert script.status(source.parent, "flagged") == {"a.conllu": 1}


def test_an_edit_that_was_exported_in_place_can_be_undone_or_reverted_outside(
    script, source, edit, exported
):
    edit(1, 5, "--words", "m ar")
    script.export(source.parent, source)
    edited = source.read_text("utf-8")
    toy.write(source, edited + SECOND)
    assert exported().read_text("utf-8") == edited + SECOND
    script.run("undo", source.parent)
    assert exported().read_text("utf-8") == TEXT + SECOND
    script.run("redo", source.parent)
    toy.write(source, TEXT)
    assert exported().read_text("utf-8") == TEXT


def test_an_edit_is_merged_from_a_copy_and_carried_over_to_a_renamed_file(
    script, source, edit, exported, tmp_path
):
    copy = shutil.copytree(source.parent, tmp_path / "copy")
    script.run("edit", copy, "a.conllu", 1, 5, "--words", "m ar")
    script.decide(copy, ("a.conllu", 1, 6, "UPOS", "X"), ("a.conllu", 1, 4, "HEAD", 6))
    expected = script.export(copy, tmp_path / "theirs").read_text("utf-8")
    script.run("merge", source.parent, copy / "review.veredito")
    assert exported().read_text("utf-8") == expected
    source.unlink()
    script.open(toy.write(source.with_name("b.conllu"), "# new\n" + TEXT), "--carry-over")
    assert exported().read_text("utf-8") == "# new\n" + expected


def test_an_edit_outlives_a_correction_of_the_plain_text(script, tmp_path):
    text = toy.write(tmp_path / "corpus" / "a.txt", "A casacaiu.\n\nA rua fechou.\n")
    project = script.open(text)
    script.run("edit", project, "a.conllu", 1, 2, "--words", "casa caiu")
    script.export(project, text.with_suffix(".conllu"))
    script.open(toy.write(text, "A casacaiu.\n\nA rua abriu.\n"))
    forms = toy.cells(script.export(project, tmp_path / "out"), 1)
    assert " ".join(forms) == "A casa caiu . A rua abriu ."


def test_a_packet_that_is_out_merges_onto_the_edited_sentence(script, tmp_path):
    path = toy.write(tmp_path / "corpus" / "a.conllu", TEXT)
    project = script.open(path, "--pre-annotate")
    script.run("hand-out", project, "-o", tmp_path / "out", "--to", "one")
    packet = tmp_path / "out" / "one.veredito-packet"
    script.decide(packet, ("a.conllu", 1, 8, "UPOS", "X"), ("a.conllu", 1, 7, "HEAD", 5))
    script.run("edit", project, "a.conllu", 1, 2, "--words", "ca sa")
    script.run("merge", project, packet)
    output = script.export(project, tmp_path / "out.conllu")
    assert (row(output, 1, 9)[3], row(output, 1, 8)[6]) == ("X", "6")


@pytest.mark.parametrize("seed", range(4))
def test_any_edits_and_exports_are_undone_to_the_byte(script, veredito, tmp_path, seed):
    text = ("\ufeff" + TEXT).replace("\n", "\r\n")[: -4 if seed % 2 else None]
    path = toy.write(tmp_path / "corpus" / "a.conllu", text)
    project = script.open(path)
    chance = random.Random(seed)
    edits = [
        ("--split",),
        ("--join",),
        ("--words", "x y"),
        ("--words", "z", "--through", 4),
        ("--words", "na=em+a"),
    ]
    for _ in range(10):
        place = chance.randint(1, 2), chance.randint(1, 4)
        done = veredito("edit", project, "a.conllu", *place, *chance.choice(edits))
        assert "unexpected" not in done.stderr
        if chance.random() < 0.3:
            script.export(project, path)
    assert script.export(project, tmp_path / "out").read_bytes() != text.encode()
    while "nothing" not in script.run("undo", project):
        pass
    assert script.export(project, path).read_bytes() == text.encode()


def test_a_new_sentence_never_takes_anothers_id(script, tmp_path):
    path = toy.write(tmp_path / "corpus" / "a.conllu", TEXT.replace("= b\n", "= a.8\n"))
    script.run("edit", script.open(path), "a.conllu", 1, 8, "--split")
    ids = lines(script.export(path.parent, tmp_path / "out"), "# sent_id")
    assert [line.split()[-1] for line in ids] == ["a", "a.8b", "a.8"]
