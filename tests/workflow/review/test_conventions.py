"""A corpus that differs from the engines systematically is asked about it once."""

import shutil
from collections import Counter

import pytest

from annotator.store.repositories.conventions import Use
from annotator.workflow.review.conventions import systematic
from tests import toy
from tests.script import PROJECT

NAME = "ADP:SCONJ"


@pytest.fixture
def source(tmp_path):
    """Here `a` before an infinitive is SCONJ, but for one slip."""
    text = toy.conllu(80, seed=3).replace("\tADP\t", "\tSCONJ\t").replace("a\tSCONJ", "a\tADP", 1)
    return toy.write(tmp_path / "corpus" / "a.conllu", text)


@pytest.fixture
def project(script, source):
    return script.open(source, "--pre-annotate")


@pytest.fixture
def queue(review_of, source):
    def tags():
        review = review_of(source)
        words = review.project.words.by_id(item.word_id for item in review.items).values()
        return Counter(word.tag for word in words if word.form == "a" and not word.upos.verdict)

    return tags


def listed(script, project):
    return [line.split("\t")[:4] for line in script.run("conventions", project).splitlines()[1:]]


def test_a_kept_convention_queues_its_exceptions_until_it_is_withdrawn(
    script, project, source, queue
):
    before, original = queue(), source.read_bytes()
    assert listed(script, project) == [[NAME, "open", str(before["SCONJ"]), "1"]]
    script.run("conventions", project, "--keep", NAME)
    assert queue() == {"ADP": 1} and listed(script, project)[0][:2] == [NAME, "kept"]
    script.open(source, "--pre-annotate", "--engines", "markov,crf")
    assert queue() == {"ADP": 1} and script.export(project, source).read_bytes() == original
    script.run("conventions", project, "--withdraw", NAME)
    assert queue() == before and listed(script, project)[0][:2] == [NAME, "open"]


def test_changing_all_is_one_undo_step(script, project, source):
    original = source.read_bytes()
    script.run("conventions", project, "--change", NAME)
    assert script.export(project, source).read_text("utf-8") == toy.conllu(80, seed=3)
    assert listed(script, project) == []
    script.run("undo", project)
    assert script.export(project, source).read_bytes() == original


def test_going_through_them_leaves_the_other_answers_open(script, project, queue):
    before = queue()
    script.run("conventions", project, "--review", NAME)
    assert listed(script, project)[0][:2] == [NAME, "reviewed"] and queue() == before
    script.run("conventions", project.parent, "--keep", NAME)
    assert queue() == {"ADP": 1}


def test_untagged_words_follow_a_kept_convention(script, project, source, tmp_path):
    script.run("conventions", project, "--keep", NAME)
    new = toy.write(source.with_name("b.conllu"), toy.plain("a rua voltou a correr ."))
    script.open(new, "--pre-annotate")
    out = script.export(project, tmp_path / "out") / "b.conllu"
    assert toy.cells(out) == ["DET", "NOUN", "VERB", "SCONJ", "VERB", "PUNCT"]


@pytest.mark.parametrize("route", ["copy", "backup"])
def test_conventions_survive_merging_and_restoring(script, project, source, tmp_path, queue, route):
    if route == "copy":
        copy = shutil.copytree(source.parent, tmp_path / "laptop") / PROJECT
        script.run("conventions", copy, "--keep", NAME)
        script.run("merge", project, copy)
    else:
        script.run("conventions", project, "--keep", NAME)
        project.unlink()
        script.run("restore", project)
    assert queue() == {"ADP": 1}


def test_a_pattern_can_depend_on_the_next_word_and_scattered_slips_are_none():
    uses = {Use("de", "ADP", "VERB", "SCONJ"): 9, Use("de", "ADP", "NOUN", "ADP"): 200}
    uses |= {Use(f"w{n}", "NOUN", "ADP", "ADJ"): 1 for n in range(30)}
    uses |= {Use(f"v{n}", "ADJ", "ADP", "NOUN"): 1 for n in range(20)}
    assert [(c.name, c.keys) for c in systematic(uses)] == [("ADP:SCONJ:VERB", ["de"])]


def test_disagreements_that_go_one_way_are_a_pattern_without_exceptions():
    uses = {Use(f"w{n}", "ADJ", "ADP", "VERB"): 1 for n in range(30)}
    [convention] = systematic(uses | {Use("v", "VERB", "ADP", "ADJ"): 2})
    assert convention.name == "ADJ:VERB" and all(map(convention.covers, uses))
    assert not convention.covers(Use("w0", "ADJ", "ADP", "ADJ"))
    assert not convention.covers(Use("w0", "ADJ", "ADP", None))
