"""Finding slips in a tagged corpus."""

import json

import pytest

from annotator.workflow.packs import EngineChoice
from annotator.workflow.tagging import audit
from tests import toy
from tests.toy import stored_words


def test_an_audit_finds_slips_by_the_corpuss_own_conventions(review_of, tmp_path, monitor):
    """Here the relative `que` is PART, which the pack has never seen."""
    lines = toy.conllu(150, seed=3).replace("PRON\t_\tPronType", "PART\t_\tPronType").split("\n")
    slips = [n for n, line in enumerate(lines) if "\tNOUN\t" in line][::60]
    for number in slips:
        lines[number] = lines[number].replace("NOUN", "VERB")
    source = toy.write(tmp_path / "own.conllu", "\n".join(lines))
    suspects = audit.audit_files([source], None, EngineChoice(), monitor)
    assert {suspect.line - 1 for suspect in suspects[: len(slips)]} == set(slips)
    review = review_of(source)
    said = audit.audit(review.project.path, review.opened, EngineChoice(), monitor)
    assert f"doubts {len(slips)} tags" in said
    assert [word.tag for word in stored_words(review)] == toy.cells(source)


def test_an_audit_keeps_the_ranking_of_a_pack_that_suits_the_corpus(
    default_pack, veredito, tmp_path, monitor
):
    lines = toy.conllu(60, seed=5).split("\n")
    for number in [n for n, line in enumerate(lines) if "\tNOUN\t" in line][::9]:
        lines[number] = lines[number].replace("NOUN", "VERB")
    source = toy.write(tmp_path / "own.conllu", "\n".join(lines))
    votes = tmp_path / "votes.jsonl"
    veredito("annotate", source, "-o", tmp_path / "out.conllu", "--votes", votes)
    by_pack = [json.loads(line)["risk"] for line in votes.read_text("utf-8").splitlines()]
    suspects = audit.audit_files([source], None, EngineChoice(), monitor)
    audited = [suspect.risk for suspect in sorted(suspects, key=lambda suspect: suspect.line)]
    doubted = [n for n, risk in enumerate(by_pack) if risk > 0.1]
    assert len(doubted) > 10
    assert [audited[n] for n in doubted] == pytest.approx([by_pack[n] for n in doubted], abs=0.01)
