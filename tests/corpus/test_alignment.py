from hypothesis import given, settings
from hypothesis import strategies as st

from annotator.corpus.alignment import Outline, Version, align
from tests import toy


def outlines(*texts):
    return version([(None, text.split()) for text in texts])


def version(sentences):
    return Version([Outline.of(*sentence) for sentence in sentences], lambda i: sentences[i][1])


def test_a_split_sentence_keeps_all_its_words():
    alignment = align(outlines("x y", "a b c d e f"), outlines("x y", "a b c", "d e f"))
    assert [alignment.source(2, word) for word in range(3)] == [(1, 3), (1, 4), (1, 5)]


def test_one_of_two_like_words_is_not_guessed_at():
    alignment = align(
        outlines("x y", "foi a a praia ontem ."), outlines("x y", "foi a praia ontem .")
    )
    assert [alignment.source(1, word) for word in range(3)] == [(1, 0), None, (1, 3)]


def test_one_of_two_like_sentences_is_not_guessed_at():
    alignment = align(outlines("x", "a b", "a b", "y"), outlines("x", "a b", "y"))
    assert alignment.source(1, 0) is None
    assert alignment.twins == {1: 1}


def test_an_unrelated_sentence_in_the_same_place_gets_nothing():
    alignment = align(outlines("x", "sei que ela vem ."), outlines("x", "o livro que li ."))
    assert not alignment.words


edits = st.lists(
    st.tuples(
        st.sampled_from(["add", "drop", "move", "retokenize"]),
        st.integers(0, 99),
        st.integers(0, 99),
    ),
    max_size=6,
)


@settings(max_examples=300)
@given(edits, st.booleans())
def test_no_word_lands_on_another_and_untouched_sentences_all_land(edits, with_ids):
    """Each word carries where it came from, which the alignment is not shown."""
    old = [
        (f"s{s}", [(form, (s, w)) for w, form in enumerate(example.forms)])
        for s, example in enumerate(toy.examples(10))
    ]
    new = list(old)
    for number, (edit, one, other) in enumerate(edits):
        at = one % len(new)
        if edit == "add":
            new.insert(
                at, (f"n{number}", [(f, None) for f in f"a n{number} que m{number} o p q".split()])
            )
        elif edit == "drop":
            del new[at]
        elif edit == "move":
            new.insert(other % len(new), new.pop(at))
        else:
            name, words = new[at]
            cut = other % len(words)
            new[at] = (
                name,
                [*words[:cut], (f"{words[cut][0]}-", None), ("x", None), *words[cut + 1 :]],
            )

    def shown(side):
        return version(
            [(name if with_ids else None, [f for f, _ in words]) for name, words in side]
        )

    alignment = align(shown(old), shown(new))
    for n, sentence in enumerate(new):
        for w, (_, origin) in enumerate(sentence[1]):
            assert alignment.source(n, w) in ((origin,) if sentence in old else (origin, None))
