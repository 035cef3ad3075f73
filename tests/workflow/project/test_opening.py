import shutil

import pytest

from annotator.errors import FileError, VereditoError
from annotator.workflow.jobs.monitor import Cancelled, Monitor
from annotator.workflow.packs import EngineChoice
from annotator.workflow.project import access, opening
from annotator.workflow.project.export import export
from annotator.workflow.project.merge import offers
from annotator.workflow.tagging.preannotate import preannotate
from tests import toy
from tests.toy import decide, stored_words


@pytest.fixture
def source(tmp_path):
    return toy.write(tmp_path / "corpus" / "news" / "a.conllu", toy.conllu(12, tagged=False))


@pytest.fixture
def worked(review_of, source):
    review = review_of(source, vote=True)
    decide(review, 0, "X")
    review.pick(stored_words(review)[20].id)
    review.remember_position()
    return review


@pytest.mark.parametrize(
    "route",
    ["alone", "folder", "parent", "project", "export", "renamed export", "renamed", "moved folder"],
)
def test_every_route_finds_the_decisions_and_the_place(
    worked, review_of, source, tmp_path, monitor, route
):
    exported = export(worked.project.path, None, tmp_path / "out" / "b.conllu", monitor).files[0]
    worked.close()
    path = {
        "alone": lambda: source,
        "folder": lambda: source.parent,
        "parent": lambda: source.parents[1],
        "project": lambda: worked.project.path,
        "export": lambda: exported,
        "renamed export": lambda: exported.rename(tmp_path / "mailed.conllu"),
        "renamed": lambda: source.rename(tmp_path / "renamed.conllu"),
        "moved folder": lambda: source.parent.rename(tmp_path / "elsewhere"),
    }[route]()
    opened = opening.open_paths([path], monitor)
    is_elsewhere = route in ("export", "renamed export", "renamed")
    assert len(opened.offers) == is_elsewhere
    offers.answer(opened.project, opened.documents, True, monitor)
    review = review_of(path)
    words = stored_words(review)
    assert (words[0].tag, words[0].upos.state, review.word_id) == ("X", "corrected", words[20].id)
    assert {word.file_upos for word in words} == {None}  # no guess came back as the file's tag
    assert len(list(tmp_path.rglob("*.veredito"))) == 1 + is_elsewhere


def test_work_in_two_projects_is_merged_when_the_folder_above_is_opened(
    worked, review_of, source, monitor
):
    other = toy.write(
        source.parents[1] / "tweets" / "b.conllu", toy.conllu(5, seed=1, tagged=False)
    )
    tweets = review_of(other, vote=True)
    decide(tweets, 1, "SYM")
    for inner in (worked, tweets):
        inner.close()  # as the window does, or Windows could not set their files aside
    both = review_of(source.parents[1], monitor=monitor)
    first, second = (stored_words(both, document) for document in both.opened)
    assert (first[0].tag, second[1].tag, second[2].tag) == (
        "X",
        "SYM",
        stored_words(review_of(other))[2].upos.vote_value,
    )
    assert "was merged into this project" in monitor.notices[0]
    decide(both, 2, "INTJ", both.opened[1])
    assert stored_words(review_of(other))[2].tag == "INTJ"


def test_an_export_inside_the_folder_is_not_a_second_document(worked, review_of, source, monitor):
    export(worked.project.path, None, source.with_name("a.reviewed.conllu"), monitor)
    assert review_of(source.parent).opened == worked.opened


def test_a_copy_is_a_document_of_its_own(worked, review_of, source):
    shutil.copy(source, source.with_name("copy.conllu"))
    assert len(review_of(source.parent).opened) == 2


@pytest.mark.parametrize("has_project", [False, True])
def test_a_read_only_folder_gets_its_project_elsewhere(
    review_of, source, home, monkeypatch, has_project
):
    if has_project:
        decide(review_of(source), 1, "SYM")
    before = {path: path.read_bytes() for path in source.parent.iterdir()}
    # File modes do not stop an administrator, who may be running the tests.
    monkeypatch.setattr(access, "is_writable", lambda project: project.parent != source.parent)
    decide(review_of(source), 0, "X")
    again = review_of(source.parent)
    assert again.project.path.is_relative_to(home)
    assert [word.tag for word in stored_words(again)[:2]] == ["X", "SYM" if has_project else None]
    assert {path: path.read_bytes() for path in source.parent.iterdir()} == before


def test_one_bad_file_does_not_stop_the_others(default_pack, source, monitor):
    bad = toy.write(source.with_name("0.conllu"), toy.conllu(3) + "oops\n")
    opened = opening.open_paths([source.parent], monitor)
    assert len(opened.documents) == 1 and "not CoNLL-U" in opened.failures[bad]


def test_nothing_readable_leaves_no_project(default_pack, tmp_path, monitor):
    bad = toy.write(tmp_path / "bad.conllu", "oops\n")
    with pytest.raises(VereditoError, match=r"bad\.conllu:1"):
        opening.open_paths([bad], monitor)
    assert list(tmp_path.iterdir()) == [bad]


def test_a_damaged_project_is_reported_and_not_replaced(default_pack, source, monitor):
    damaged = toy.write(source.with_name("review.veredito"), "garbled")
    with pytest.raises(FileError, match="not a Veredito project"):
        opening.open_paths([source], monitor)
    assert damaged.read_text("utf-8") == "garbled"


def test_a_project_that_was_killed_before_its_first_commit_is_made_again(review_of, source):
    source.with_name("review.veredito").touch()
    assert review_of(source).totals().words > 0


def test_a_cancelled_vote_keeps_what_it_has_and_resumes(review_of, tmp_path, monitor):
    class Impatient(Monitor):
        def progress(self, stage, done):
            if stage == "Voting" and done > 0.3:
                raise Cancelled

    review = review_of(toy.write(tmp_path / "long.conllu", toy.conllu(900, tagged=False)))
    arguments = review.project.path, review.opened, EngineChoice()
    with pytest.raises(Cancelled):
        preannotate(*arguments, Impatient())
    assert 0 < review.totals().voted < review.totals().words
    [result] = preannotate(*arguments, monitor)
    words = stored_words(review)
    assert result.totals.voted == len(words) and words[0].upos.run_id < words[-1].upos.run_id
