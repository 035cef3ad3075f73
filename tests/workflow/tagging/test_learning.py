"""Learning from a project's decisions."""

from annotator.workflow.tagging import learning
from tests import toy
from tests.toy import decide, stored_words


def test_confirming_the_files_exceptions_casts_no_doubt_on_its_other_tags(
    review_of, tmp_path, monitor
):
    odd = [f"a/PRON {noun}/NOUN se/PRON abriu/VERB ./PUNCT" for noun in toy.NOUNS]
    review = review_of(
        toy.write(tmp_path / "b.conllu", toy.plain(*odd) + toy.conllu(30)), vote=True
    )
    before = stored_words(review)[50:]
    for sentence in range(9):
        decide(review, 5 * sentence, "PRON")
    learning.learn(review.project.path, monitor)
    assert stored_words(review)[50:] == before


def test_decisions_are_learned_and_unlearned_and_the_pack_is_untouched(
    review_of, default_pack, tmp_path, monitor
):
    texts = [f"a casa viu #{chr(65 + n % 26)}VALE{n} ." for n in range(40)]
    review = review_of(
        toy.write(tmp_path / "b.conllu", toy.plain(*texts, "a mesa se abriu .")), vote=True
    )
    pack = {p: p.read_bytes() for p in default_pack.folder.rglob("*.*")}
    before = stored_words(review)
    for sentence in range(25):
        decide(review, 5 * sentence + 3, "X")
        if sentence == 9:  # too few to be trusted
            learning.learn(review.project.path, monitor)
            assert stored_words(review)[198].tag == before[198].tag
    learning.learn(review.project.path, monitor)
    after = stored_words(review)
    assert [word.tag for word in after[128:200:5]].count("X") >= 12  # of the 15 undecided
    assert after[198].upos.state == "unseen"
    assert [word.tag for word in after[200:]] == [word.tag for word in before[200:]]
    assert after[198].upos.vote.ballots == before[198].upos.vote.ballots
    for _ in range(25):
        review.undo()
    learning.learn(review.project.path, monitor)
    assert stored_words(review) == before
    assert pack == {p: p.read_bytes() for p in default_pack.folder.rglob("*.*")}


def test_a_list_of_errors_does_not_teach_that_the_vote_is_always_wrong(
    review_of, tmp_path, monitor
):
    """Nothing tells the corrected third of `a` from the rest, which were passed over."""
    review = review_of(toy.write(tmp_path / "b.conllu", toy.conllu(150, tagged=False)), vote=True)
    articles = [word.id for word in stored_words(review) if word.tag == "DET"]
    review.choose_for_all(articles[::3], "PRON")
    before = [word.tag for word in stored_words(review)]
    learning.learn(review.project.path, monitor)
    assert [word.tag for word in stored_words(review)] == before


def test_a_large_project_is_gone_through_only_when_the_log_has_doubled(
    review_of, tmp_path, monitor, monkeypatch
):
    monkeypatch.setattr(learning, "_SMALL_PROJECT", 10)
    texts = [f"a casa viu #{chr(65 + n % 26)}VALE{n} ." for n in range(80)]
    review = review_of(toy.write(tmp_path / "b.conllu", toy.plain(*texts)), vote=True)
    reached = []
    for sentence in range(60):
        decide(review, 5 * sentence + 3, "X")
        if sentence + 1 in (25, 40, 60):
            learning.learn(review.project.path, monitor)
            reached.append(review.project.settings().learned_everywhere)
    assert reached == [25, 25, 60]
