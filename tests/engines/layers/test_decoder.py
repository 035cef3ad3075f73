import itertools
import math
import random

import numpy as np
import pytest

from engines.layers.decoder import arc_marginals, best_tree, find_cycle, is_tree


def reaches_root(heads, word):
    for _ in heads:
        word = word and heads[word - 1]
    return word == 0


def all_trees(count):
    for heads in itertools.product(range(count + 1), repeat=count):
        if heads.count(0) == 1 and all(reaches_root(heads, w) for w in range(1, count + 1)):
            yield heads


@pytest.mark.parametrize("count", [1, 2, 3, 4, 5])
def test_the_best_tree_and_the_marginals_are_those_of_a_search_through_all_trees(count):
    trees = np.array(list(all_trees(count)))
    words = np.arange(count)
    for seed in range(40):
        scores = np.random.default_rng(seed).normal(size=(count, count + 1)) * 3
        totals = scores[words, trees].sum(1)
        found = best_tree([dict(enumerate(row)) for row in scores.tolist()])
        assert found == trees[totals.argmax()].tolist()
        expected = np.zeros_like(scores)
        for tree, weight in zip(trees, np.exp(totals) / np.exp(totals).sum(), strict=True):
            expected[words, tree] += weight
        assert np.allclose(arc_marginals(np.exp(scores)), expected, atol=1e-6)


def test_a_tree_is_told_from_anything_else():
    trees = set(all_trees(4))
    for heads in itertools.product(range(5), repeat=4):
        assert is_tree(heads) == (heads in trees)
    assert find_cycle([None, 3, 4, 2]) == [2, 3, 4]


def test_a_very_long_sentence_full_of_cycles_and_roots_becomes_one_tree():
    chance = random.Random(0)
    count = 20_000
    scores = [
        {head: math.log(chance.random()) for head in (0, word - 1, min(count, word + 1))}
        for word in range(1, count + 1)
    ]
    assert is_tree(best_tree(scores))
