"""Mangled files: each is refused with its line, or comes whole through a project and the engines.

`--mutants 20000` makes a long run of it.
"""

import io
import random
import re

from annotator.corpus import reader
from annotator.errors import FileError
from annotator.workflow.project.export import export
from annotator.workflow.review.precedents import precedents
from annotator.workflow.search import concordance
from annotator.workflow.tagging import annotate, learning
from annotator.workflow.team import packets
from tests import toy

SEED_FILES = (
    "# newdoc\n# text = do\n1-2\tdo" + "\t_" * 7 + "\tSpaceAfter=No\n" + toy.conllu(2),
    "\ufeff# global.columns = UPOS FEATS ID FORM DEPREL\r\n"
    "DET\tA=b\t1\ta\tdet\r\n_\t_\t1.1\tb\t_\r\n",
    toy.plain("que/PRON se", "a"),
)
CELLS = (
    *("", " ", "_", "#", "0", "1", "2", "1-2", "2-1", "1-99999999999", "0.1", "٣", "²", "1e3"),
    *("\ufeff", "\ufeffDET", "\u2028", "\x85", "\x1c", "\xa0", "\u200b", "\u0301", "🙂", "İ", "ß"),
    *("=", "|", "A=", "=b", "ExtPos", "ExtPos=", "ExtPos=X|ExtPos=Y", "AUX", "A B", "__", "que"),
    *("fixed", "goeswith", "det:", "{0}", "x" * 300),
)
LINES = (
    *("", " ", "\t", "\r", "\ufeff", "#", "# sent_id =", "# sent_id", "#=", "# text = \t"),
    "# global.columns = ID FORM UPOS",
    "# global.columns = FORM LEMMA LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS ID",
    "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC",
    *(identifier + "\tx" + "\t_" * 8 for identifier in ("1", "3-4", "1-2", "9-99", "0.1")),
    *("1\ta\t_", "1-2\ta\t_"),
)


def mutant(chance):
    lines = chance.choice(SEED_FILES).split("\n")
    for _ in range(chance.randint(1, 5)):
        at = chance.randrange(len(lines))
        kind = chance.random()
        if kind < 0.6:
            cells = lines[at].split("\t")
            cells[chance.randrange(len(cells))] = chance.choice(CELLS)
            lines[at] = "\t".join(cells)
        elif kind < 0.9:
            lines.insert(at, chance.choice((*LINES, lines[at])))
        else:
            lines[at:] = lines[at + 1 :] or [lines[at][: chance.randrange(30)]]
    data = "\n".join(lines).encode()
    at = chance.randrange(20 * len(data) + 1)
    return data[:at] + chance.randbytes(1) + data[at + 1 :] if at < len(data) else data


def accepted(count):
    for seed in range(count):
        data = mutant(random.Random(seed))
        try:
            yield data, list(reader.read(io.BytesIO(data), "f"))
        except FileError as error:
            assert 1 <= int(re.match(r"f:(\d+): \S", str(error))[1]) <= data.count(b"\n") + 1


def test_the_reader_keeps_every_byte_and_reads_its_own_patches(pytestconfig):
    for data, sentences in accepted(20 * pytestconfig.getoption("mutants")):
        assert b"".join(sentence.raw for sentence in sentences) == data
        for sentence in sentences:
            again = reader.parse_sentence(sentence.raw, sentence.columns)
            assert (again.rows, again.columns) == (sentence.rows, sentence.columns), data
            assert [word for _, words, _ in sentence.tokens() for word in words] == sentence.forms
        tagged = b"".join(
            s.patched({(word, "UPOS"): "X" for word in range(len(s.rows))}) for s in sentences
        )
        assert [(s.forms, s.tags) for s in reader.read(io.BytesIO(tagged), "f")] == [
            (s.forms, ["X"] * len(s.rows)) for s in sentences
        ], data


def test_what_the_reader_accepts_can_be_worked_on(pytestconfig, review_of, tmp_path, monitor):
    files = dict(accepted(pytestconfig.getoption("mutants")))
    sources = [toy.write(tmp_path / "in" / f"{n}.conllu", data) for n, data in enumerate(files)]
    review = review_of(tmp_path / "in", vote=True)
    path = review.project.path
    assert len(review.opened) == len(sources) > 50
    outcome = annotate.annotate(annotate.Request(sources, tmp_path / "tagged"), monitor)
    export(path, None, tmp_path / "out", monitor)
    assert not outcome.failures
    for source in sources:
        exported, tagged = (tmp_path / folder / source.name for folder in ("out", "tagged"))
        assert exported.read_bytes() == tagged.read_bytes(), source.read_bytes()

    request = packets.HandOut(["one"], tmp_path / "mail", blind=True)
    [packet] = packets.hand_out(path, request, monitor)
    for each in (review_of(packet), review):
        ids = [word.id for document in each.opened for word in toy.stored_words(each, document)]
        for word in ids[::3]:
            each.pick(word)
            focus = each.focus()
            assert focus.sentence.forms == [other.form for other in focus.words]
            assert focus.sentence.text() and focus.sentence.sent_id != ""
        assert word not in [*precedents(each.project, focus.word, {})][-1].similar
        assert len(concordance.lines(each.project, ids)) == len(list(each.preview(ids, "PRON")))
    review.choose_for_all(ids[::2], "PRON")
    learning.learn(path, monitor)
    review.choose_for_all(ids, "DET")
    for file in export(path, None, tmp_path / "out", monitor).files:
        assert {tag for sentence in reader.read_file(file) for tag in sentence.tags} <= {"DET"}
