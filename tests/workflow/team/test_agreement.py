"""Kappa and alpha, against NLTK's."""

import random

import pytest
from nltk.metrics.agreement import AnnotationTask

from annotator.workflow.team import agreement

PEOPLE = ["first", "second", "third"]


@pytest.mark.parametrize("seed", range(5))
def test_kappa_and_alpha_are_nltks(seed):
    chance = random.Random(seed)
    truths = chance.choices("ABC", k=60)
    full = [
        {p: t if chance.random() < 0.7 else chance.choice("ABCD") for p in PEOPLE} for t in truths
    ]
    gappy = [dict(chance.sample(sorted(labels.items()), chance.randint(2, 3))) for labels in full]

    def task(words):
        return AnnotationTask(
            [(p, n, tag) for n, labels in enumerate(words) for p, tag in labels.items()]
        )

    pairs = [(labels["first"], labels["second"]) for labels in full]
    assert agreement.kappa(pairs) == pytest.approx(task(full).kappa_pairwise("first", "second"))
    assert agreement.alpha(gappy) == pytest.approx(task(gappy).alpha())
