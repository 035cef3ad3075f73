"""Lemmas, features and trees in a project."""

import shutil

import pytest

from annotator.store import arcs
from annotator.store.project import Project
from annotator.store.records import Layer
from annotator.workflow import preferences
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.review.review import Review
from annotator.workflow.schedule import Scheduler
from annotator.workflow.tagging import layer_learning
from annotator.workflow.tagging.reranking import rerank_all
from engines.layers.decoder import is_tree
from engines.layers.scores import WordScores
from engines.neural.engine import NeuralEngine
from tests import toy
from tests.script import row, set_cell

LEMMA, UPOS, FEATS, HEAD, DEPREL = 2, 3, 5, 6, 7
TEXTS = [
    "a casa viu a rua que abriu .",
    "a menina disse que a porta fechou .",
    "a mesa se perdeu .",
]


@pytest.fixture
def source(script, layer_pack, tmp_path):
    preferences.put("default-pack", str(layer_pack.folder))
    path = toy.write(tmp_path / "corpus" / "a.conllu", toy.plain(*TEXTS))
    script.open(path, "--layers", "all", "--pre-annotate")
    return path


@pytest.fixture
def exported(script, source, tmp_path):
    return lambda: script.export(source.parent, tmp_path / "out.conllu")


@pytest.fixture
def no_engines(source, monkeypatch):
    monkeypatch.delattr(NeuralEngine, "per_word")


def heads(path, sentence):
    block = path.read_text("utf-8").split("\n\n")[sentence - 1]
    return [int(line.split("\t")[HEAD]) for line in block.split("\n")]


def test_a_project_exports_what_annotate_writes(script, source, exported, tmp_path):
    script.run("annotate", source, "-o", tmp_path / "direct.conllu", "--layers", "all")
    assert exported().read_text("utf-8") == (tmp_path / "direct.conllu").read_text("utf-8")
    assert row(exported(), 1, 7)[LEMMA : DEPREL + 1] == ["abrir", "VERB", "_", "_", "5", "acl"]


def test_a_new_root_rebuilds_the_tree_with_no_engine_and_undo_restores_it(
    script, source, exported, no_engines
):
    before = exported().read_text("utf-8")
    script.decide(source.parent, ("a.conllu", 2, 7, "HEAD", 0))
    assert heads(exported(), 2)[6] == 0 and is_tree(heads(exported(), 2))
    script.run("undo", source.parent)
    assert exported().read_text("utf-8") == before


def test_a_relation_brings_its_tag_and_that_its_features(script, source, exported, no_engines):
    assert row(exported(), 1, 6)[UPOS] == "PRON"
    script.decide(source.parent, ("a.conllu", 1, 6, "DEPREL", "mark"))
    assert row(exported(), 1, 6)[UPOS : DEPREL + 1] == ["SCONJ", "_", "_", "7", "mark"]
    script.run("undo", source.parent)
    assert row(exported(), 1, 6)[UPOS : FEATS + 1] == ["PRON", "_", "PronType=Rel"]


def test_a_key_press_ranks_its_sentence_again_before_it_returns(source, no_engines):
    review = Review(source.with_name("review.veredito"), [1])
    article = toy.stored_words(review)[0]
    assert (article.lemma, article.value(Layer.TREE).split()[1]) == ("o", "det")
    toy.decide(review, 0, "ADP")
    now = toy.stored_words(review)[0]
    assert (now.lemma, now.feats) == ("a", "_") and now.value(Layer.TREE).split()[1] != "det"
    assert review.project.scores.count_stale() == 0
    review.close()


def test_a_decision_made_while_a_job_ranks_its_sentence_is_not_overwritten(source):
    review = Review(source.with_name("review.veredito"), [1])
    review.project.scores.mark_stale([toy.stored_words(review)[0].id])

    class Interrupting(Monitor):
        def progress(self, stage, done):
            if not review.has_decisions:
                review.choose_for_all([words[0].id, words[-1].id], "ADP")

    words = toy.stored_words(review)
    rerank_all(review.project.path, Interrupting())
    assert toy.stored_words(review)[0].lemma == "a"
    assert review.project.scores.count_stale() == 0
    review.close()


def test_only_a_confirmation_in_a_very_long_sentence_leaves_ranking_to_a_job(
    script, layer_pack, tmp_path
):
    preferences.put("default-pack", str(layer_pack.folder))
    path = toy.write(tmp_path / "corpus" / "a.conllu", toy.plain(" ".join(TEXTS * 4)))
    script.open(path, "--layers", "all", "--pre-annotate")
    review = Review(path.with_name("review.veredito"), [1])
    toy.decide(review, 1, toy.stored_words(review)[1].tag)
    assert review.project.scores.count_stale() == 1
    assert Scheduler().next_task(review, ()).function is rerank_all
    toy.decide(review, 0, "ADP")
    assert review.project.scores.count_stale() == 0
    assert toy.stored_words(review)[0].lemma == "a"
    review.close()


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([(1, "HEAD", 2), (2, "HEAD", 1)], "words 1, 2 would make a cycle"),
        ([(1, "HEAD", 0), (2, "DEPREL", "root")], "word 1 is the root"),
        ([(1, "HEAD", 1)], "another word of the sentence"),
        ([(1, "HEAD", 9)], "another word of the sentence"),
        ([(1, "HEAD", 0), (1, "DEPREL", "det")], "root if the head is 0"),
        ([(1, "DEPREL", "a b")], "not a relation"),
        ([(1, "HEAD", "x")], "whole number"),
    ],
)
def test_a_table_that_would_break_a_tree_decides_nothing(script, source, rows, cause):
    table = script.table([("a.conllu", 3, *each) for each in rows])
    assert cause in script.fails("decide", source.parent, table)
    assert script.status(source.parent) == {"a.conllu": 0}


def test_an_arc_keeps_its_head_when_a_word_is_inserted_and_is_flagged_when_that_goes(
    script, source, exported
):
    script.decide(source.parent, ("a.conllu", 1, 8, "HEAD", 7))
    toy.write(source, toy.plain("a casa viu a a rua que abriu .", *TEXTS[1:]))
    assert row(exported(), 1, 9)[HEAD] == "8" and is_tree(heads(exported(), 1))
    toy.write(source, toy.plain("a casa viu a a rua que .", *TEXTS[1:]))
    assert is_tree(heads(exported(), 1))
    assert script.status(source.parent, "flagged") == {"a.conllu": 1}


def test_guesses_that_were_exported_in_place_stay_guesses_and_outside_edits_stand(
    script, source, exported
):
    bare = source.read_text("utf-8")
    script.export(source.parent, source)
    first = source.read_text("utf-8")
    set_cell(source, 1, 2, FEATS, "_")
    set_cell(source, 2, 7, LEMMA, "encerrar")
    script.decide(source.parent, ("a.conllu", 2, 7, "HEAD", 0))
    assert is_tree(heads(exported(), 2))
    assert (row(exported(), 1, 2)[FEATS], row(exported(), 2, 7)[LEMMA]) == ("_", "encerrar")
    script.run("undo", source.parent)
    toy.write(source, bare)
    assert exported().read_text("utf-8") == first


def test_arcs_follow_their_words_into_an_outer_project(script, source, exported, no_engines):
    script.decide(source.parent, ("a.conllu", 2, 7, "HEAD", 2), ("a.conllu", 2, 7, "DEPREL", "acl"))
    script.export(source.parent, source)
    expected = source.read_text("utf-8")
    copy = shutil.copytree(source.parent, source.parent.parent / "outer" / "inner")
    script.open(copy.parent)
    assert (
        script.export(copy.parent, copy.parent.parent / "again.conllu").read_text("utf-8")
        == expected
    )
    script.decide(copy.parent, ("inner/a.conllu", 2, 2, "HEAD", 0))
    assert is_tree(heads(script.export(copy.parent, copy.parent.parent / "again.conllu"), 2))


def test_arcs_are_carried_over_to_another_copy_of_the_text(script, source, tmp_path):
    script.decide(source.parent, ("a.conllu", 2, 7, "HEAD", 2), ("a.conllu", 2, 7, "DEPREL", "acl"))
    renamed = source.with_name("b.conllu")
    toy.write(renamed, toy.plain("a ponte se abriu .") + source.read_text("utf-8"))
    source.unlink()
    script.open(renamed, "--carry-over")
    assert row(script.export(source.parent, tmp_path / "b"), 3, 7)[HEAD : DEPREL + 1] == [
        "2",
        "acl",
    ]


def test_a_lemma_is_learned_for_its_other_uses_and_unlearned_by_undo(script, layer_pack, tmp_path):
    preferences.put("default-pack", str(layer_pack.folder))
    texts = (" ".join(example.forms) for example in toy.examples(40))
    path = toy.write(tmp_path / "corpus" / "a.conllu", toy.plain(*texts))
    project = script.open(path, "--layers", "lemma", "--pre-annotate")
    rows = [("a.conllu", sentence, 1, "LEMMA", "a") for sentence in range(1, 26)]
    script.run("decide", project, script.table(rows))
    assert row(script.export(project, tmp_path / "out"), 40, 1)[LEMMA] == "a"
    script.run("undo", project)
    assert row(script.export(project, tmp_path / "out"), 40, 1)[LEMMA] == "o"


def test_the_log_gives_arcs_by_their_heads_ids(script, source, tmp_path):
    script.decide(source.parent, ("a.conllu", 1, 8, "HEAD", 7))
    script.run("log", source.parent, "-o", tmp_path / "log.csv")
    assert (tmp_path / "log.csv").read_text("utf-8").splitlines()[1].endswith("3:punct,7:punct")


def test_a_relation_that_the_engines_foresaw_teaches_no_rule(script, layer_pack, tmp_path):
    preferences.put("default-pack", str(layer_pack.folder))
    project = script.open(toy.write(tmp_path / "corpus" / "a.conllu", toy.conllu(1)))
    script.decide(project, ("a.conllu", 1, 1, "HEAD", 2), ("a.conllu", 1, 1, "DEPREL", "amod"))
    with Project(project) as opened:
        [words] = opened.words.of(opened.sentences.between(1, 1, 1))
    ids = arcs.ids_by_uid(word.uid for word in words)

    def taught(probability):
        scores = WordScores({}, {}, {}, {(2, "det"): 0.9, (2, "amod"): probability})
        return [each.chosen for each in layer_learning._of_word(words[0], scores, ids)]

    assert (taught(0.05), taught(0.0001)) == (["det"], ["amod"])
