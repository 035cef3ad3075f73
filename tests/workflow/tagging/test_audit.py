"""Finding slips in a tagged corpus."""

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
