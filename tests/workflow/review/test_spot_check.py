"""Measuring how many errors are left."""

import pytest

from annotator.store.repositories.queue import QueueFilter
from annotator.workflow.project.export import export
from annotator.workflow.review import estimate
from tests import toy
from tests.toy import decide


def test_a_spot_check_measures_the_error_rate(review_of, tmp_path, monitor):
    review = review_of(toy.write(tmp_path / "b.conllu", toy.conllu(30, tagged=False)), vote=True)
    decide(review, 0, "DET")
    assert "model's own estimate" in estimate.errors_left(
        review.project, review.opened, review.totals()
    )
    assert review.project.samples.draw(review.opened, 50) == 50
    review.set_filter(QueueFilter(review.opened, spot_check=True))
    for number in range(50):
        review.choose("X" if number < 5 else review.focus().word.tag)
    check = estimate.spot_check(review.project, review.opened)
    assert (check.judged, check.wrong) == (50, 5)
    assert check.interval == pytest.approx((0.0435, 0.2136), abs=1e-4)
    assert len(review.project.words.decided(trainable=True)) == 1
    assert "10.0% wrong" in export(review.project.path, None, tmp_path / "o", monitor).lines()[-1]
