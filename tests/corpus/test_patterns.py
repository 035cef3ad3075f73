import io
import itertools
import random

import pytest

from annotator.corpus.patterns import syntax
from annotator.corpus.patterns.matching import Matcher
from annotator.corpus.reader import read
from annotator.errors import VereditoError
from annotator.workflow.search.patterns import matches_in
from tests import toy

SENTENCES = list(read(io.BytesIO(toy.conllu(40).encode()), "toy"))


def found(text):
    matcher = Matcher(syntax.parse(text))
    matches = list(matches_in(matcher, SENTENCES))
    matcher.check_names()
    return matches


def searched(nodes, holds, unless=None):
    """Try every assignment of distinct words. A word is its row, with ID and HEAD as numbers."""
    matches = []
    for at, sentence in enumerate(SENTENCES):
        words = [(int(r[0]), *r[1:6], int(r[6]), r[7]) for r in sentence.rows]
        for chosen in itertools.permutations(words, nodes):
            others = (word for word in words if word not in chosen)
            if holds(*chosen) and not (unless and any(unless(*chosen, w) for w in others)):
                matches.append((at, chosen[0][0] - 1))
    return sorted(matches)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('pattern { N [form="que"|"se", upos<>PRON] }', (1, lambda n: n[3] == "SCONJ")),
        ('pattern { N [lemma=re".*ar"] }', (1, lambda n: n[2].endswith("ar"))),
        ("pattern { N [upos=PRON, !PronType] }", (1, lambda n: n[1:4:2] == ("se", "PRON"))),
        ("N [PronType<>Art]", (1, lambda n: "Rel" in n[5])),
        ("N [upos=ADP]|[Definite]", (1, lambda n: n[1] == "a")),
        (
            "pattern { V -[nsubj|obj]-> N }",
            (2, lambda v, n: n[6] == v[0] and n[7] in ("nsubj", "obj")),
        ),
        (
            "pattern { N [upos=NOUN]\n e: V -[^nsubj]-> N }",
            (2, lambda n, v: n[6] == v[0] and n[7] == "obj"),
        ),
        ("pattern { A -> B; B << A }", (2, lambda a, b: b[6] == a[0] > b[0])),
        (
            "pattern { A [upos=VERB]; B [upos=PUNCT]; A < B }",
            (2, lambda a, b: (a[3], b[3], a[0] + 1) == ("VERB", "PUNCT", b[0])),
        ),
        ("pattern { A [upos=NOUN]; B [upos=NOUN] }", (2, lambda a, b: a[3] == b[3] == "NOUN")),
        ("pattern { A -[root]-> B }", (1, lambda b: b[6] == 0)),
        (
            "pattern { A -> B; A.Gender = B.Gender } % agree",
            (2, lambda a, b: b[6] == a[0] and b[7] == "det"),
        ),
        (
            "pattern { V [upos=VERB] }\nwithout { V -[1=nsubj]-> S }",
            (1, lambda v: v[3] == "VERB", lambda v, s: s[6] == v[0] and s[7] == "nsubj"),
        ),
    ],
)
def test_matches_are_those_of_a_search_through_all_words(text, expected):
    assert found(text) == searched(*expected) != []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("pattern { N [upos=VERB }", "cannot be read from “}”"),
        ("pattern { N [upos=VERB]", "ends too soon"),
        ("pattern { }", "from 1 to 12 nodes"),
        ("N [upos=VREB]", "“VREB” is not a tag"),
        ("N [pos=VERB]", "no “pos”"),
        ("N [Nmuber=Sing]", "feature “Nmuber”"),
        ("A -[subj]-> B", "“subj” is not a relation"),
        ('N [form=re"("]', "Not a regular expression"),
    ],
)
def test_a_bad_pattern_says_what_is_wrong(text, cause):
    with pytest.raises(VereditoError, match=cause):
        found(text)


def test_any_text_is_matched_or_refused_with_a_message():
    parts = ["pattern", "without", *"{}[];,|!=<*.AB", "->", "-[det]->", "<<", "upos", "NOUN", "\n"]
    parts += ["-[root]->", "with"]
    chance = random.Random(0)
    valid = "pattern { A [ upos = NOUN ] ; A -[det]-> B ; B < A } without { A -> * }"
    matched = 0
    for _ in range(3000):
        words = valid.split()
        for _ in range(chance.randint(1, 2)):
            words[chance.randrange(len(words))] = chance.choice(parts)
        try:
            matched += bool(found(" ".join(words)))
        except VereditoError as error:
            assert str(error)
    assert matched > 5
