"""A file's own tags as evidence."""

import pytest

from engines.voting.consistency import Consistency, adjusted


def file_with(differing):
    """The vote expects 100 errors. The disagreements are spread, and go both ways."""
    consistency = Consistency()
    for n in range(5_000):
        vote, other = ("NOUN", "ADJ") if n % 2 else ("ADJ", "NOUN")
        consistency.add(f"w{n % 500}", vote, 0.02, other if n < differing else vote)
    return consistency


def test_a_careful_file_is_believed_against_the_vote():
    assert adjusted(0.9, file_with(120).odds("w1", "NOUN", "ADJ")) < 0.6


@pytest.mark.parametrize("differing", [0, 40])
def test_a_file_that_the_engines_could_have_tagged_is_no_evidence(differing):
    assert file_with(differing).odds("w499", "NOUN", "NOUN") == pytest.approx(1, abs=0.01)


def test_a_careless_file_is_evidence_only_where_it_agrees():
    consistency = file_with(400)
    assert consistency.odds("w1", "NOUN", "ADJ") == pytest.approx(1, abs=0.01)
    assert consistency.odds("w499", "NOUN", "NOUN") > 5


def test_a_word_with_many_slips_is_believed_less():
    consistency = file_with(110)
    for n in range(40):
        consistency.add("tudo", "NOUN", 0.02, "ADJ" if n < 10 else "NOUN")
    assert consistency.odds("tudo", "NOUN", "ADJ") < consistency.odds("w1", "NOUN", "ADJ") / 3
