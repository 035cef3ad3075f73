"""Measuring how many errors are left."""

import csv

import numpy as np
import pytest

from annotator.store.records import Layer
from annotator.workflow.project.export import export
from annotator.workflow.review import bulk, error_model, spot_check
from annotator.workflow.review.error_model import BANDS, Bands, band_of
from annotator.workflow.team import packets
from tests import toy
from tests.script import set_cell

GOLD = toy.conllu(120, seed=2)


@pytest.fixture
def source(tmp_path):
    """Every `que` that is SCONJ has the wrong tag."""
    return toy.write(tmp_path / "a.conllu", GOLD.replace("que\tSCONJ", "que\tADV"))


@pytest.fixture
def review(review_of, source, monitor):
    review = review_of(source, vote=True)
    review.skip()
    assert spot_check.draw(review.project.path, review.opened, Layer.UPOS, monitor, seed=1) == 300
    return review


def work_through(review, limit=1_000):
    for _ in range(limit):
        if not review.is_finished:
            tag = review.focus().word.tag
            review.choose("SCONJ" if tag == "ADV" else tag)


def estimate(review):
    return spot_check.estimate(review.project, review.opened)


def wrong(review):
    return sum(word.tag == "ADV" for word in toy.stored_words(review))


def test_decisions_in_the_queue_are_no_answers(review):
    work_through(review)
    assert estimate(review) is None and wrong(review) == 1  # the skipped one
    review.start_spot_check()
    assert {item.state for item in review.items} == {"unseen"}
    work_through(review)
    assert (estimate(review).answers, estimate(review).low) == (300, 0)
    assert estimate(review).wrong > 10  # as they were when drawn


def test_the_estimate_follows_the_review(review, tmp_path, monitor):
    review.start_spot_check()
    work_through(review, 110)
    before = estimate(review)
    assert before.answers == 110 and before.low <= wrong(review) <= before.high and before.low
    assert len(review.project.words.decided(trainable=True)) == 0
    review.set_filter(review.filter)
    review.choose_for_all([w.id for w in toy.stored_words(review) if w.tag == "ADV"], "SCONJ")
    assert estimate(review).low == 0 and estimate(review).errors < before.errors / 2
    assert (
        str(estimate(review))
        in export(review.project.path, None, tmp_path / "o", monitor).lines()[-1]
    )


def test_answers_count_up_to_the_first_that_is_missing(review):
    review.start_spot_check()
    work_through(review, 105)
    review.skip()
    work_through(review, 20)
    assert estimate(review).answers == 105
    review.go(105)
    work_through(review, 1)
    assert estimate(review).answers == 126
    review.undo()
    assert estimate(review).answers == 105


def test_it_shows_no_risk_or_vote(review):
    review.start_spot_check()
    for row in range(50):
        review.go(row)
        focus = review.focus()
        assert {(w.upos.risk, w.upos.vote, w.upos.queue) for w in focus.words} == {(None, None, 0)}
        tags = [choice.value for choice in focus.candidates]
        assert tags == sorted(tags) and focus.word.tag in tags
        assert not any(choice.probability or choice.engines for choice in focus.candidates)


def test_it_is_out_of_date_while_other_tags_have_changed(review, review_of, source):
    review.start_spot_check()
    work_through(review, 100)
    review.apply(bulk.retagging(review.project, review.opened))
    assert "out of date" in spot_check.describe(review.project, review.opened)
    review.undo()
    assert estimate(review)
    set_cell(source, 1, 3, 3, "X")
    assert "out of date" in spot_check.describe(review_of(source).project, review.opened)


def test_the_queue_is_handed_out_and_not_the_sample(review):
    queue = packets.cells_to_share(review.project, review.filter)
    review.start_spot_check()
    assert packets.cells_to_share(review.project, review.filter) == queue != {}


def test_a_script_can_answer_it(script, source, tmp_path, review_of):
    project = script.open(source, "--pre-annotate")
    drawn = script.run("spot-check", project, "--draw")
    table = drawn.replace("UPOS\tADV", "UPOS\tSCONJ")
    assert len(list(csv.DictReader(table.splitlines(), delimiter="\t"))) == 300
    script.run("decide", project, toy.write(tmp_path / "t.tsv", table), "--spot-check")
    assert script.run("spot-check", project).count("\n") == 1
    assert "by a spot check of 300" in script.messages
    review = review_of(source)
    assert estimate(review).wrong == drawn.count("UPOS\tADV") > 0
    assert estimate(review).high < 100


@pytest.mark.parametrize(("factor", "floor"), [(1, 0), (0.3, 0), (3, 0.01), (0, 0.03)])
def test_the_interval_holds_the_truth_however_wrong_the_risks_are(factor, floor):
    chance = np.random.default_rng(0)
    risks = np.exp(chance.normal(-7, 2.2, 20_000)).clip(1e-4, 0.7)
    is_wrong = chance.random(len(risks)) < factor * risks + floor
    held = 0
    for _ in range(40):
        drawn = np.zeros(len(risks), bool)
        drawn[np.argsort(error_model.sampling_keys(risks, chance))[:300]] = True
        columns = (np.ones(len(risks)), risks, drawn, drawn & is_wrong, 0 * risks, 0 * risks)
        _, low, high = error_model.errors_left(
            Bands(*(np.bincount(band_of(risks), column, BANDS) for column in columns))
        )
        held += low <= (is_wrong & ~drawn).sum() <= high
    assert held >= 34
