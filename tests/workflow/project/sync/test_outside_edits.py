"""Files that change outside Veredito: each is compared with the last bytes read or written."""

import shutil

import pytest

from annotator.errors import ProjectError
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.search.concordance import By, Column, search
from tests import toy
from tests.script import add_comment, row, set_cell, tagged

LEMMA = 2
UPOS = 3
FEATS = 5


@pytest.fixture
def source(tmp_path):
    return toy.write(tmp_path / "corpus" / "a.conllu", toy.conllu(20, seed=5))


@pytest.fixture
def project(script, source):
    return script.open(source, "--pre-annotate")


def export_in_place(script, project, source):
    """Opening takes in the changes, without which the first export would be refused."""
    script.open(source)
    return script.export(project, source)


@pytest.mark.parametrize("reopened", [False, True])
def test_checking_out_an_earlier_export_brings_all_its_sentences_back(
    script, project, source, reopened
):
    script.tag(project, "a.conllu", [1, 15])
    committed = script.export(project, source).read_bytes()
    toy.write(source, b"\n\n".join(committed.split(b"\n\n")[:10]) + b"\n\n")
    script.open(source)
    assert script.status(project, "unplaced") == {"a.conllu": 1}
    toy.write(source, committed)
    if not reopened:
        assert "has changed since" in script.fails("export", project, "-o", source)
        assert source.read_bytes() == committed
    assert export_in_place(script, project, source).read_bytes() == committed
    assert script.status(project) == {"a.conllu": 2}


def test_setting_a_word_back_to_an_earlier_export_is_an_outside_edit(script, project, source):
    script.export(project, source)
    script.tag(project, "a.conllu", [3])
    script.export(project, source)
    set_cell(source, 3, 2, UPOS, "NOUN")
    add_comment(source)
    edited = source.read_bytes()
    assert export_in_place(script, project, source).read_bytes() == edited
    assert script.status(project, "flagged") == {"a.conllu": 1}


def test_reverted_corrections_stand_until_the_decisions_are_put_back(script, project, source):
    script.tag(project, "a.conllu", [1, 2, 3])
    script.export(project, source)
    for sentence in (1, 2):
        set_cell(source, sentence, 2, UPOS, "NOUN")
    assert tagged(export_in_place(script, project, source)) == [3]
    assert script.status(project, "flagged") == {"a.conllu": 2}
    script.run("reinstate", project)
    assert tagged(script.export(project, source)) == [1, 2, 3]
    assert script.status(project, "flagged") == {"a.conllu": 0}
    script.run("undo", project)
    assert tagged(script.export(project, source)) == [3]
    script.run("accept-edits", project)
    assert tagged(script.export(project, source)) == [3]
    assert script.status(project, "flagged") == {"a.conllu": 0}


def test_an_edited_export_is_not_overwritten_after_its_folder_is_renamed(
    script, project, source, tmp_path
):
    for folder in (source.parent, tmp_path):
        script.export(project, folder / "out" / "a.conllu")
        set_cell(folder / "out" / "a.conllu", 1, 2, UPOS, "PROPN")
    renamed = tmp_path.rename(tmp_path.with_name(f"{tmp_path.name}-renamed"))
    for folder in (renamed / "corpus", renamed):
        out = folder / "out" / "a.conllu"
        refusal = script.fails("export", renamed / "corpus" / project.name, "-o", out)
        assert "edited after it was exported" in refusal and row(out, 1, 2)[UPOS] == "PROPN"


def test_undoing_an_exported_correction_restores_its_lemma_and_features(script, project, source):
    original = source.read_bytes()
    sentence = next(n for n in range(1, 21) if row(source, n, 4)[UPOS] == "ADP")
    script.tag(project, "a.conllu", [sentence], "DET", word=4)
    assert row(script.export(project, source), sentence, 4)[LEMMA] == "o"
    script.run("undo", project)
    add_comment(source)
    assert export_in_place(script, project, source).read_bytes() == b"# checked\n" + original


def test_a_lemma_edited_outside_stands_against_a_decided_one(script, project, source):
    script.decide(project, ("a.conllu", 1, 2, "LEMMA", "lar"), ("a.conllu", 2, 2, "FEATS", "_"))
    script.export(project, source)
    set_cell(source, 1, 2, LEMMA, "casario")
    export_in_place(script, project, source)
    assert (row(source, 1, 2)[LEMMA], row(source, 2, 2)[FEATS]) == ("casario", "_")
    assert script.status(project, "flagged") == {"a.conllu": 1}


def test_joining_four_sentences_keeps_the_decision_on_each(script, tmp_path):
    texts = [f"w{n} casa viu n{n} ." for n in range(6)]
    source = toy.write(tmp_path / "a.conllu", toy.plain(*texts))
    project = script.open(source)
    script.tag(project, "a.conllu", range(1, 7))
    joined = " ".join(text.removesuffix(" .") + " ;" for text in texts[1:4]) + " " + texts[4]
    toy.write(source, toy.plain(texts[0], joined, texts[5]))
    out = script.export(project, tmp_path / "out" / "a.conllu")
    assert [tag == "X" for tag in toy.cells(out)] == [f == "casa" for f in toy.cells(out, 1)]


@pytest.mark.parametrize("vocabulary", [7, 5_000])
def test_a_typo_in_a_sentence_of_50000_words_moves_no_decision(script, tmp_path, vocabulary):
    forms = [f"w{n * 31 % vocabulary}" for n in range(50_000)]
    source = toy.write(tmp_path / "a.conllu", toy.plain(" ".join(forms)))
    project = script.open(source)
    words = [10, 24_999, 25_002, 49_990]
    script.decide(project, *(("a.conllu", 1, word, "UPOS", "X") for word in words))
    forms[25_000] = "typo"
    toy.write(source, toy.plain(" ".join(forms)))
    tags = toy.cells(script.export(project, tmp_path / "out" / "a.conllu"))
    assert [word for word, tag in enumerate(tags, 1) if tag == "X"] == words


def test_words_added_outside_are_voted_on_before_an_export(script, tmp_path):
    source = toy.write(tmp_path / "a.conllu", toy.conllu(5, tagged=False))
    project = script.open(source, "--pre-annotate")
    toy.write(source, toy.conllu(8, tagged=False))
    assert script.export(project, tmp_path / "out" / "a.conllu").read_text("utf-8") == toy.conllu(8)


def test_a_project_that_is_moved_while_open_says_so(review_of, source, tmp_path):
    review = review_of(source)
    toy.decide(review, 0, "X")
    source.parent.rename(tmp_path / "moved")
    with pytest.raises(ProjectError, match="moved, renamed or deleted while it was open"):
        toy.decide(review, 1, "X")


def test_a_search_by_lemma_and_agreement_follow_the_decisions(script, project, source, review_of):
    for name in ("one", "two"):
        script.tag(project, "a.conllu", [1, 2], reviewer=name)
    script.decide(project, ("a.conllu", 3, 1, "LEMMA", "la"))
    copy = script.export(project, source.with_name("b.conllu"))
    add_comment(copy)
    review = review_of(copy)
    assert script.status(project) == {"a.conllu": 3, "b.conllu": 3}
    assert script.run("agreement", project).startswith("2 words decided by two or more")
    hits = {
        lemma: search(review.project.path, lemma, By.LEMMA, review.opened, Column.UPOS, Monitor())
        for lemma in ("la", "o")
    }
    assert len(hits["la"]) == 1 and len(hits["o"]) == toy.cells(source, LEMMA).count("o") - 1


def test_a_cupt_file_in_a_folder_is_opened(script, source):
    shutil.copy(source, source.with_name("b.cupt"))
    assert list(script.status(script.open(source.parent))) == ["a.conllu", "b.cupt"]
