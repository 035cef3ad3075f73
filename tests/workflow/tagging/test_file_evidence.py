"""The risk of an existing tag is the same in a project, among its candidates, and in `--votes`."""

import json

import pytest

from tests import toy


@pytest.fixture
def source(tmp_path):
    """Unknown words leave the engines unsure, and the file differs from them on many."""
    odd = [f"a/DET zu{n}/NOUN xi{n}/ADJ ko{n}/VERB ./PUNCT" for n in range(30)]
    return toy.write(tmp_path / "corpus" / "a.conllu", toy.conllu(30) + toy.plain(*odd))


def test_the_files_consistency_lowers_risks_alike_everywhere(source, review_of, veredito, tmp_path):
    votes = tmp_path / "votes.jsonl"
    veredito("annotate", source, "-o", tmp_path / "out.conllu", "--votes", votes)
    written = [json.loads(line)["risk"] for line in votes.read_text("utf-8").splitlines()]
    cells = [word.upos for word in toy.stored_words(review_of(source, vote=True))]
    assert [cell.risk for cell in cells] == pytest.approx(written, abs=0.002)
    weighed = [cell for cell in cells if cell.risk < 0.5 * cell.vote.risk(cell.file_value)]
    assert weighed
    for cell in weighed:
        assert cell.probability(cell.file_value) == pytest.approx(1 - cell.risk)
        assert sum(map(cell.probability, cell.vote.probabilities)) == pytest.approx(1, abs=0.02)


def test_the_engines_own_output_keeps_its_risks(source, review_of, veredito):
    veredito("annotate", source, "-o", source, "--retag")
    cells = [word.upos for word in toy.stored_words(review_of(source, vote=True))]
    assert [cell.risk for cell in cells] == pytest.approx([cell.vote_risk for cell in cells])
