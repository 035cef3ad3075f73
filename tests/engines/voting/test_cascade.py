import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from engines.voting.cascade import Cascade
from engines.voting.prediction import Query

doubts = st.lists(st.lists(st.sampled_from([0] * 9 + [1]), min_size=1, max_size=50), min_size=1)


@given(doubts, st.sampled_from([(["udpipe"], 3, 1), (["udpipe", "bertimbau"], 20, 15)]))
def test_slow_engines_read_around_each_doubt_and_never_across_sentences(sentences, engines):
    slow, read, asked = engines
    queries = [
        Query([(s, w) for w in range(len(words))], [None] * len(words))
        for s, words in enumerate(sentences)
    ]
    combined = np.array([[0.6, 0.4] if doubt else [1, 0] for s in sentences for doubt in s])
    ballots = np.zeros((len(combined), 2), int)
    ambiguous = np.ones(len(combined), bool)
    mask = Cascade().select_words(
        queries, ["markov"], slow, ("A", "B"), ballots, combined, ambiguous
    )

    def near(reach):
        places = (place for query in queries for place in query.forms)
        return [(s, w) for s, w in places if any(sentences[s][max(0, w - reach) : w + reach + 1])]

    passages = mask.passages([query.forms for query in queries])
    words = [place for passage in passages for place in passage]
    assert words == near(read)
    assert [words[i] for i in np.flatnonzero(mask.asked[mask.read])] == near(asked)
    for passage in passages:
        (s, w) = passage[0]
        size = len(passage)
        assert passage == tuple((s, w + step) for step in range(size)) and (s, w - 1) not in words


def test_without_a_queue_only_the_distilled_networks_doubts_go_on():
    engines = ["markov", "crf", "distilled", "bertimbau"]
    brief = Cascade(for_queue=False)
    assert brief.slow_engines(engines) == ["crf", "bertimbau"]
    assert Cascade().slow_engines(engines) == ["bertimbau"]
    assert brief.slow_engines(["markov", "crf", "udpipe"]) == ["udpipe"]
    queries = [Query(["a"], [tag]) for tag in (None, None, None, "B")]
    combined = np.array([[0.97, 0.03], [1, 0], [0.7, 0.3], [1, 0]])
    ballots = np.array([[0, 0], [1, 0], [0, 0], [0, 0]])
    given = queries, ["distilled"], ["bertimbau"], ("A", "B"), ballots, combined, np.ones(4, bool)
    assert brief.select_words(*given).asked.tolist() == [False, False, True, True]
    assert Cascade().select_words(*given).asked.all()
