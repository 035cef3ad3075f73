import dataclasses
import sqlite3
from contextlib import closing

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from annotator.store.records import State
from annotator.store.repositories.queue import Order
from annotator.workflow import packs
from annotator.workflow.packs import EngineChoice
from annotator.workflow.project.export import export
from annotator.workflow.review import bulk
from annotator.workflow.tagging.preannotate import preannotate
from tests import toy
from tests.toy import decide, stored_words

DOUBTFUL = toy.plain(
    "a/PRON casa/NOUN disse/VERB que/PRON a/DET mesa/NOUN viu/VERB ./PUNCT",
    "a/DET ponte/VERB se/SCONJ abriu/verb ./PUNCT",
)


@pytest.fixture
def source(tmp_path):
    return toy.write(tmp_path / "a.conllu", DOUBTFUL)


@pytest.fixture
def review(review_of, source):
    return review_of(source, vote=True)


def queue(review, **changes):
    review.set_filter(dataclasses.replace(review.filter, **changes))
    return [review.project.words.get(item.word_id) for item in review.items]


def test_doubted_and_invalid_tags_are_queued_by_risk_and_stay(review):
    words = queue(review, ambiguous_only=True)
    assert {(w.form, w.tag) for w in words[:4]} == {
        ("abriu", "verb"),
        ("a", "PRON"),
        ("que", "PRON"),
        ("se", "SCONJ"),
    }
    assert [w.upos.risk for w in words] == sorted((w.upos.risk for w in words), reverse=True)
    assert words[3].upos.risk > 0.5
    assert "ponte" in {word.form for word in queue(review, ambiguous_only=False)} - {
        w.form for w in words
    }


def test_an_invalid_tag_is_queued_before_any_vote(review_of, source):
    assert [word.form for word in queue(review_of(source))] == ["abriu"]


def test_filters_and_groups(review):
    assert "ponte" in {word.form for word in queue(review)}
    queue(review, ambiguous_only=True)
    assert [w.form for w in queue(review, keys=["se"])] == ["se"]
    assert {w.form for w in queue(review, keys=[], tags=["PRON", "SCONJ"])} == {"que", "se"}
    assert [w.form for w in queue(review, tags=[], min_risk=0.5, order=Order.TEXT)] == [
        "a",
        "que",
        "se",
        "abriu",
    ]


def test_the_queue_can_be_narrowed_to_disagreements(review_of, tmp_path):
    text = toy.plain("viu a que se casa a", "se a a voltou que", "casa/X viu/X")
    review = review_of(toy.write(tmp_path / "b.conllu", text), vote=True)
    everything = queue(review, ambiguous_only=False)
    disputed = [word for word in everything if len({*word.upos.vote.ballots} - {None}) > 1]
    assert 0 < len(disputed) < len(everything)
    assert queue(review, disagreements_only=True) == disputed


def test_the_states_differ_and_only_choices_set_a_tag(review):
    decide(review, 0, "DET")
    decide(review, 1, "NOUN")
    for index, act in ((3, review.skip), (10, lambda: review.flag("ask"))):
        review.pick(stored_words(review)[index].id)
        act()
    words = stored_words(review)
    assert [(words[i].upos.state, words[i].tag) for i in (0, 1, 2, 3, 10)] == [
        ("corrected", "DET"),
        ("confirmed", "NOUN"),
        ("unseen", "VERB"),
        ("skipped", "PRON"),
        ("flagged", "SCONJ"),
    ]


def test_deciding_moves_on_but_a_word_beside_the_queue_returns_to_it(review):
    first, second = (item.word_id for item in review.items[:2])
    decide(review, 1, "NOUN")
    assert review.word_id == first
    review.choose("VERB")
    assert review.word_id == second


def test_with_no_queue_deciding_goes_word_by_word_and_a_flag_queues(review_of, tmp_path):
    review = review_of(toy.write(tmp_path / "b.conllu", toy.plain("um dois", "três")))
    review.choose("NUM")
    review.choose("NUM")
    review.flag("")
    assert [item.word_id for item in review.items] == [stored_words(review)[2].id]


def test_undo_appends_and_works_after_a_restart(review, review_of, source):
    decide(review, 0, "DET")
    decide(review, 0, "ADP")
    again = review_of(source)
    again.undo()
    assert stored_words(again)[0].tag == "DET"
    again = review_of(source)
    again.redo()
    log = again.project.log.between(1, 9)
    assert [(d.action, d.old, d.new) for d in log] == [
        ("correct", "PRON", "DET"),
        ("correct", "DET", "ADP"),
        ("undo", "ADP", "DET"),
        ("redo", "DET", "ADP"),
    ]
    for statement in ("DELETE FROM decisions", "UPDATE decisions SET note = 'x'"):
        with (
            closing(sqlite3.connect(again.project.path)) as db,
            pytest.raises(sqlite3.IntegrityError),
        ):
            db.execute(statement)


def test_reviewers_who_differ_leave_the_files_tag_until_a_ruling(review):
    for review.reviewer, tag, expected in (
        ("first", "DET", ("corrected", "DET")),
        ("second", "ADP", ("conflict", "PRON")),
        ("lead", "ADP", ("corrected", "ADP")),
    ):
        decide(review, 0, tag)
        assert (stored_words(review)[0].upos.state, stored_words(review)[0].tag) == expected
    review.reviewer = "second"
    review.undo()
    assert stored_words(review)[0].tag == "ADP"


def test_voting_again_never_touches_a_decision(review, monitor):
    decide(review, 0, "ADP")
    preannotate(
        review.project.path, review.opened, EngineChoice(("markov",), method="majority"), monitor
    )
    word = stored_words(review)[0]
    assert (word.tag, word.upos.vote_value, word.upos.state) == ("ADP", "DET", "corrected")
    assert review.project.runs.get(word.upos.run_id)[2:5] == (["markov"], "cpu", "majority")


def test_retagging_spares_decisions_and_is_one_undo_step(review, tmp_path, monitor):
    decide(review, 0, "PRON")
    review.apply(bulk.retagging(review.project, review.opened))
    summary = export(review.project.path, None, tmp_path / "out.conllu", monitor)
    assert (
        " ".join(toy.cells(summary.files[0]))
        == "PRON NOUN VERB SCONJ DET NOUN VERB PUNCT DET NOUN PRON VERB PUNCT"
    )
    assert (summary.counts["machine"], summary.counts["confirmed"]) == (4, 1)
    review.undo()
    export(review.project.path, None, tmp_path / "out.conllu", monitor)
    assert (tmp_path / "out.conllu").read_text("utf-8") == DOUBTFUL


def test_ranking_anew_leaves_the_cursor_where_it_is(review):
    queue(review, ambiguous_only=True)
    review.go(2)
    seen = review.items[:3]
    packs.edit_ambiguous(review.project, {"ponte"})
    review.refresh()
    assert (review.items[:3], review.cursor, review.word_id) == (seen, 2, seen[2].word_id)
    assert review.project.words.get(review.items[3].word_id).form in ("ponte", "abriu")


@pytest.mark.parametrize("order", list(Order))
def test_a_long_queue_is_listed_as_the_reviewer_goes(review_of, tmp_path, monkeypatch, order):
    monkeypatch.setattr("annotator.workflow.review.listing._LISTED_AT_FIRST", 4)
    source = toy.write(
        tmp_path / "b.conllu",
        toy.conllu(30).replace("\tSCONJ\t", "\tX\t").replace("\tPRON\t", "\tX\t"),
    )
    review = review_of(source, vote=True)
    assert len(queue(review, order=order)) == 4 and review.listing.has_more
    whole = [item.word_id for item in review.project.queue.items(review.filter)]
    decided = []
    while not review.is_finished:
        decided.append(review.word_id)
        review.choose("SYM")
        if len(decided) == 10:
            assert review_of(source).items[review_of(source).cursor].word_id == review.word_id
    assert len(whole) > 20 and sorted(decided) == sorted(whole)
    assert decided == whole or order == Order.STATE  # whose groups change as words are decided


def test_a_correction_brings_lemma_and_features_and_warns_of_the_tree(review_of, tmp_path, monitor):
    text = toy.conllu(40)
    review = review_of(toy.write(tmp_path / "trees.conllu", text), vote=True)
    index = next(
        i for i, w in enumerate(stored_words(review)) if (w.form, w.tag) == ("que", "SCONJ")
    )
    review.pick(stored_words(review)[index].id)
    focus = review.focus()
    choice = focus.offered.choice(focus.word, focus.layer, "PRON")
    assert "PronType=Rel" in choice.changes[0] and choice.objection == "UD forbids PRON under mark"
    review.choose("PRON")
    summary = export(review.project.path, None, tmp_path / "out.conllu", monitor)
    before = text.split("\n")
    after = summary.files[0].read_text("utf-8").split("\n")
    [line] = [n for n, pair in enumerate(zip(before, after, strict=True)) if pair[0] != pair[1]]
    assert after[line] == before[line].replace("SCONJ\t_\t_", "PRON\t_\tPronType=Rel")
    assert [str(edit) for edit in summary.tree_edits] == [
        f"{summary.files[0]}:{line + 1}: que: UD forbids PRON under mark"
    ]


def test_filling_an_empty_tag_touches_no_other_column(review_of, tmp_path, monitor):
    source = toy.write(tmp_path / "blank.conllu", toy.conllu(10, tagged=False))
    review = review_of(source, vote=True)
    decide(review, 0, "ADP")
    export(review.project.path, None, tmp_path / "out.conllu", monitor)
    assert toy.without_tags((tmp_path / "out.conllu").read_bytes()) == source.read_bytes()


steps = st.one_of(
    st.tuples(st.integers(0, 3), st.sampled_from(["DET", "PRON", "X"])),
    st.sampled_from(["undo", "redo", "skip"]),
)


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(steps, max_size=12))
def test_any_sequence_of_steps_behaves_as_two_stacks(review_of, tmp_path_factory, sequence):
    review = review_of(
        toy.write(tmp_path_factory.mktemp("steps") / "a.conllu", DOUBTFUL), vote=True
    )
    history = [[word.tag for word in stored_words(review)]]
    future = []
    for step in sequence:
        if step == "undo":
            review.undo()
            future += [history.pop()] if len(history) > 1 else []
        elif step == "redo":
            review.redo()
            history += [future.pop()] if future else []
        else:
            history = [*history, list(history[-1])]
            future = []
            if step == "skip":
                review.skip()
            else:
                decide(review, *step)
                history[-1][step[0]] = step[1]
        words = stored_words(review)
        totals = review.totals()
        assert [word.tag for word in words] == history[-1]
        assert totals.corrected == sum(word.upos.verdict == State.CORRECTED for word in words)
        left = sum(word.upos.risk for word in words if not word.upos.chosen)
        assert totals.risk_ambiguous + totals.risk_other == pytest.approx(left)
