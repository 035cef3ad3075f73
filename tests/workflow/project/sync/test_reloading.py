import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from annotator.errors import FileError
from annotator.workflow.project.export import export
from tests import toy
from tests.toy import decide, stored_words


@pytest.fixture
def source(tmp_path):
    return toy.write(tmp_path / "a.conllu", toy.conllu(6, tagged=False))


@pytest.fixture
def review(review_of, source):
    review = review_of(source, vote=True)
    decide(review, 0, "X")
    return review


def edit(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new, 1))


def test_a_changed_source_is_not_overwritten_and_its_edit_survives(review, source, monitor):
    edit(source, "# sent_id = s3", "# checked\n# sent_id = s3")
    edited = source.read_bytes()
    with pytest.raises(FileError, match="has changed since it was imported"):
        export(review.project.path, None, source, monitor)
    assert source.read_bytes() == edited
    export(review.project.path, None, source, monitor)
    assert toy.without_tags(source.read_bytes()) == edited and toy.cells(source)[0] == "X"


def test_exporting_over_the_source_can_be_repeated_and_undone(review, source, monitor):
    export(review.project.path, None, source, monitor)
    review.undo()
    export(review.project.path, None, source, monitor)
    assert toy.cells(source)[0] == "DET"


@pytest.mark.parametrize("in_place", [True, False])
def test_guesses_in_an_edited_export_are_still_guesses(
    review, review_of, source, monitor, in_place
):
    path = source if in_place else source.with_name("out.conllu")
    export(review.project.path, None, path, monitor)
    edit(path, "\tNOUN\t", "\tPROPN\t")
    words = stored_words(review_of(path))
    assert [(w.tag, w.file_upos) for w in words[:2]] == [("X", None), ("PROPN", "PROPN")]
    assert {word.file_upos for word in words[2:]} == {None}


def test_an_edited_export_is_not_overwritten(review, tmp_path, monitor):
    path = export(review.project.path, None, tmp_path / "out.conllu", monitor).files[0]
    edit(path, "\tNOUN\t", "\tPROPN\t")
    with pytest.raises(FileError, match="edited after it was exported"):
        export(review.project.path, None, path, monitor)


def test_a_tag_changed_outside_too_stands_and_is_flagged(review, review_of, source, monitor):
    export(review.project.path, None, source, monitor)
    edit(source, "\tX\t", "\tSYM\t")
    again = review_of(source, monitor=monitor)
    word = stored_words(again)[0]
    assert word.id in [item.word_id for item in again.items]
    assert (word.tag, word.upos.state) == ("SYM", "flagged")
    assert "contradict the decisions on 1 word" in monitor.notices[-1]


def test_a_decision_whose_sentence_left_is_listed_and_returns_with_it(review, review_of, source):
    whole = source.read_text("utf-8")
    toy.write(source, whole.partition("\n\n")[2])
    again = review_of(source)
    assert [word.tag for word in again.project.words.unplaced(again.opened)] == ["X"]
    assert "X" not in {word.tag for word in stored_words(again)}
    toy.write(source, whole)
    assert stored_words(review_of(source))[0].tag == "X"


def test_export_refuses_the_project_and_other_sources(review_of, source, monitor):
    other = toy.write(source.with_name("b.conllu"), toy.conllu(2, seed=9))
    review = review_of(source, other)
    for target in (review.project.path, other):
        with pytest.raises(FileError, match="Nothing was written"):
            export(review.project.path, review.opened[:1], target, monitor)


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.permutations(range(8)),
    st.integers(3, 8),
    st.sets(st.integers(0, 5), min_size=1),
    st.integers(0, 7),
)
def test_decisions_follow_their_words(
    review_of, tmp_path_factory, monitor, order, kept, decided, retokenized
):
    texts = [f"w{n} a casa que viu n{n} ." for n in range(8)]
    source = toy.write(tmp_path_factory.mktemp("edits") / "a.conllu", toy.plain(*texts[:6]))
    review = review_of(source)
    for sentence in decided:
        decide(review, 7 * sentence + 3, "X")
    texts[retokenized] = texts[retokenized].replace("casa", "ca sa")
    toy.write(source, toy.plain(*(texts[n] for n in order[:kept])))
    out = export(review.project.path, None, source.with_name("out.conllu"), monitor).files[0]
    assert toy.without_tags(out.read_bytes()) == source.read_bytes()
    forms = toy.cells(out, 1)
    landed = {(forms[i], forms[i + 2]) for i, tag in enumerate(toy.cells(out)) if tag == "X"}
    assert landed == {("que", f"n{n}") for n in decided & set(order[:kept])}
    assert len(review.project.words.unplaced(review.opened)) == len(decided) - len(landed)
    assert review.totals().words == len(forms)
