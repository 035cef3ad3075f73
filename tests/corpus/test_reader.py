import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.corpus import reader
from annotator.errors import FileError
from tests import toy


def read(data):
    return list(reader.read(io.BytesIO(data if isinstance(data, bytes) else data.encode()), "f"))


def row(identifier, form="a", tag="_"):
    return f"{identifier}\t{form}\t_\t{tag}" + "\t_" * 6 + "\n"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("1 a _ _ _ _ _ _ _ _\n", "f:1: the columns are separated by spaces"),
        ("# ok\n1\ta\t_\t_\t_\t_\t_\t_\t_\n", "f:2: 9 tab-separated columns where 10"),
        (row(1) + row(3), "f:2: word ID 3 where 2 was expected"),
        (row(1) + "# sent_id = 2\n" + row(1), "f:3: .* blank line before this sentence missing"),
        (row("01"), "f:1: '01' is not an ID"),
        (row("2-1"), "f:1: '2-1' is not an ID"),
        (row("9" * 5000), "f:1: '9+' is not an ID"),
        (row(1, ""), "f:1: the FORM is empty"),
        ((row(1) + row(2, "não")).encode("latin-1"), "f:2: not UTF-8"),
        (row(1).encode("utf-16"), "f:1: not UTF-8"),
        (row(1).encode("utf-16-le"), "f:1: a NUL byte"),
        (b"\x89PNG\r\n\x1a\n", "f:1: not UTF-8"),
        ("Era uma vez.\n", "f:1: not CoNLL-U"),
        (("# a\n" + row(1)).replace("\n", "\r"), "f:1: a carriage return"),
        ("# global.columns = ID FORM\n1\ta\n", "f:1: global.columns must name one UPOS"),
        (row("0.1") + "# global.columns = ID FORM UPOS\n", "f:2: global.columns changes inside"),
        ("#" + "é" * reader.MAX_LINE_BYTES, "f:1: the line is longer than the limit"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_refusals_name_the_line_and_cause(data, message):
    with pytest.raises(FileError, match=message):
        read(data)


def test_a_sentence_past_the_limit_is_refused():
    with pytest.raises(FileError, match="f:100001: the sentence has more than"):
        read("".join(row(i) for i in range(1, reader.MAX_SENTENCE_WORDS + 2)))


def test_ranges_and_empty_nodes_are_not_words():
    text = row("0.1", "é") + row("1-2", "do").replace("_\n", "SpaceAfter=No\n")
    [sentence] = read(text + row(1, "de") + row(2, "o") + row("2.1") + row(3, "!"))
    assert sentence.forms == ["de", "o", "!"]
    assert sentence.text() == "do!"


def test_sentences_know_their_lines_and_ids():
    first, second = read("\n# sent_id = x\n" + row(1) + "\n \n# note\n# sent_id = y = z\n" + row(1))
    assert (first.sent_id, second.sent_id) == ("x", "y = z")
    assert [s.line + s.row_lines[0] for s in (first, second)] == [3, 8]


@pytest.mark.parametrize("columns", ["UPOS ID FORM", "ID FORM UPOS"])
def test_a_first_or_last_upos_keeps_the_line_end(columns):
    values = "\t".join({"ID": "1", "FORM": "a", "UPOS": "_"}[name] for name in columns.split())
    text = f"\ufeff# global.columns = {columns}\r\n{values}\r\n\r\n{values}\r\n"
    patched = b"".join(sentence.patched({(0, "UPOS"): "DET"}) for sentence in read(text))
    assert patched == text.replace("_", "DET").encode()


forms = st.text(st.characters(codec="utf-8", exclude_characters="\t\n\r\0"), min_size=1, max_size=5)


@given(
    st.lists(st.tuples(st.lists(forms, min_size=1, max_size=4), forms), max_size=4),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["\n", "\n\n", " \t\n"]),
    st.sampled_from(["", "\ufeff"]),
)
def test_patching_changes_only_the_tags(sentences, newline, gap, mark):
    def text(tag):
        blocks = (
            "".join(row(i, form, tag) for i, form in enumerate(words, 1)) + f"#{comment}\n"
            for words, comment in sentences
        )
        return (mark + gap.join(blocks).replace("\n", newline)).encode()

    parsed = read(text("_"))
    assert [s.forms for s in parsed if s.rows] == [words for words, _ in sentences]
    assert b"".join(
        s.patched({(i, "UPOS"): "X" for i in range(len(s.rows))}) for s in parsed
    ) == text("X")


@given(
    st.lists(st.tuples(st.integers(0, 400), st.binary(max_size=3), st.integers(0, 30)), max_size=4)
)
def test_a_mangled_file_is_kept_whole_or_refused(edits):
    data = toy.conllu(2).encode()
    for at, inserted, removed in edits:
        data = data[:at] + inserted + data[at + removed :]
    try:
        parsed = read(data)
    except FileError as error:
        assert str(error).startswith("f:")
    else:
        assert b"".join(sentence.raw for sentence in parsed) == data
        assert all(reader.parse_sentence(s.raw, s.columns).rows == s.rows for s in parsed)
