import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from engines.voting.vote import ABSTAINED, FittedVote, majority


def test_majority_ties_go_to_the_best_engine_and_abstentions_do_not_count():
    ballots = np.array([[0, 0, 1, 1], [0, 0, 0, 1], [0, 1, 2, ABSTAINED], [ABSTAINED] * 3 + [2]])
    assert majority(ballots, [0.9, 0.95, 0.93, 0.99], 3).tolist() == [1, 0, 1, 2]


@given(st.lists(st.integers(0, 3), min_size=1, max_size=9), st.randoms())
def test_the_majoritys_tag_has_the_most_ballots(cast, chance):
    [winner] = majority(np.array([cast]), [chance.random() for _ in cast], 4)
    assert cast.count(winner) == max(map(cast.count, cast))


def simulate(seed, words=20_000):
    """A strong engine, two overconfident ones that err together, and a perverse one."""
    chance = np.random.default_rng(seed)
    gold = chance.integers(0, 5, words)
    signal = np.eye(5)[gold]
    shared = chance.normal(size=(words, 5))
    scores = [3 * (3 * signal + chance.normal(size=(words, 5)))]
    scores += [6 * (2 * signal + shared + 0.2 * chance.normal(size=(words, 5))) for _ in range(2)]
    scores.append(-signal + chance.normal(size=(words, 5)))
    raised = [np.exp(s - s.max(1, keepdims=True)) for s in scores]
    return [(p / p.sum(1, keepdims=True)).astype(np.float32) for p in raised], gold


def test_the_fitted_vote_beats_its_best_engine_and_is_calibrated_on_new_words():
    ambiguous = np.arange(20_000) % 4 == 0
    vote = FittedVote.fit(*simulate(0), ambiguous)
    probabilities, gold = simulate(1)
    combined = vote.combine(probabilities, ambiguous)
    errors = (combined.argmax(1) != gold).sum()
    assert errors < min((p.argmax(1) != gold).sum() for p in probabilities)
    assert 0.85 < (1 - combined.max(1)).sum() / errors < 1.15
    assert not vote.weights[:, 3].any()


def test_an_engine_that_is_good_only_on_ambiguous_words_counts_only_there():
    (strong, weak, _, perverse), gold = simulate(0)
    ambiguous = np.arange(len(gold)) % 4 == 0
    specialist = np.where(ambiguous[:, None], strong, perverse)
    on_others, on_ambiguous = FittedVote.fit([specialist, weak], gold, ambiguous).weights[:, 0]
    assert on_others == 0 < on_ambiguous


def test_a_flawless_dev_set_does_not_promise_flawless_tags():
    gold = np.arange(100) % 3
    probabilities = [np.eye(3, dtype=np.float32)[gold]]
    vote = FittedVote.fit(probabilities, gold, gold == 0)
    assert 0.001 < 1 - vote.combine(probabilities, gold == 0).max() < 0.02
