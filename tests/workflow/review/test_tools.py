"""Concordance, precedents and progress."""

import csv

import pytest

from annotator.corpus.patterns import matching
from annotator.errors import VereditoError
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project.export import export
from annotator.workflow.review import precedents, progress
from annotator.workflow.search import concordance
from annotator.workflow.search.concordance import By, Column
from tests import toy
from tests.toy import decide, stored_words

TEXT = toy.plain(
    "mais/ADV de/ADP o/PRON que/SCONJ ele/PRON",
    "Mais/ADV de/ADP o/PRON que/SCONJ ela/PRON",
    "mais/ADV de/ADP o/DET que/PRON %s/X",
    "que/DET =1+1/SYM '--/X",
)


@pytest.fixture
def review(review_of, tmp_path):
    return review_of(toy.write(tmp_path / "a.conllu", TEXT))


@pytest.mark.parametrize(
    ("text", "by", "expected"),
    [
        ("QUE", By.FORM, "que/SCONJ que/SCONJ que/PRON que/DET"),
        ("de o que", By.FORM, "que/SCONJ que/SCONJ que/PRON"),
        ("de [o] que/PRON", By.FORM, "o/DET"),
        ("ele mais", By.FORM, ""),
        ("%s", By.FORM, "%s/X"),
        ("'--", By.FORM, "'--/X"),
        ("det [sym]", By.TAG, "=1+1/SYM"),
        ("el[ae]", By.REGEX, "ele/PRON ela/PRON"),
    ],
)
def test_search(review, text, by, expected):
    hits = concordance.search(review.project.path, text, by, review.opened, Column.UPOS, Monitor())
    lines = concordance.lines(review.project, [hit.word_id for hit in hits])
    assert " ".join(f"{line.word.form}/{line.word.tag}" for line in lines) == expected


def test_search_by_lemma(review_of, tmp_path):
    review = review_of(toy.write(tmp_path / "b.conllu", toy.conllu(5)))
    hits = concordance.search(
        review.project.path, "o", By.LEMMA, review.opened, Column.UPOS, Monitor()
    )
    assert len(hits) == toy.cells(tmp_path / "b.conllu").count("DET")


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("(", "Not a regular"),
        ("(?a)(?u)x", "Not a regular"),
        ("(a|aa)+(?<!a)", "too long"),
        ("((a{999}){999}){999}", "too long"),
        ("(" * 2000, "too long"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_or_endless_expression_is_stopped(
    review_of, tmp_path, monkeypatch, expression, message
):
    monkeypatch.setattr(matching, "_EXPRESSION_SECONDS", 0.1)
    review = review_of(toy.write(tmp_path / "b.conllu", toy.plain("a" * 80)))
    with pytest.raises(VereditoError, match=message):
        concordance.search(
            review.project.path, expression, By.REGEX, review.opened, Column.UPOS, Monitor()
        )


def test_inconsistencies_lead_to_their_lines(review, monitor):
    [found] = concordance.inconsistencies(review.project.path, review.opened, monitor)
    assert (found.query, found.tags) == ("de [o] que", [("PRON", 2), ("DET", 1)])


def test_precedents_say_who_gave_the_tag_and_the_most_alike_come_first(review, tmp_path, monitor):
    def shown():
        *_, found = precedents.precedents(review.project, stored_words(review)[3], {})
        lines = concordance.lines(review.project, list(found.similar))
        return [(line.right, found.similar[line.word.id].name) for line in lines]

    assert shown() == [("ela", "FILE"), ("%s", "FILE"), ("=1+1 '--", "FILE")]
    decide(review, 15, "DET")
    decide(review, 8, "SCONJ")
    assert shown() == [("ela", "DECIDED"), ("%s", "FILE"), ("=1+1 '--", "DECIDED")]
    gold = toy.write(
        tmp_path / "gold" / "g.conllu", toy.plain("mais/ADV de/ADP o/PRON que/SCONJ ele/PRON")
    )
    precedents.add_references(review.project.path, [gold], monitor)
    assert shown()[0] == ("ele", "REFERENCE")
    assert len(export(review.project.path, None, tmp_path / "out.conllu", monitor).files) == 1


def test_progress_counts_what_stands(review_of, tmp_path, monitor):
    review = review_of(toy.write(tmp_path / "b.conllu", toy.conllu(5, tagged=False)), vote=True)
    for index, tag in ((0, "PRON"), (1, "NOUN"), (2, "X")):
        decide(review, index, tag)
    review.undo()
    figures = progress.progress(review.project.path, review.opened, monitor)
    assert figures.corrections == {"DET → PRON": 1}
    assert figures.agreement["markov"] == 0.5 and figures.by_file["b.conllu"][0] == 2
    assert sum(count for _, count in figures.by_hour) == 2


def test_the_logs_csv_holds_no_formula(review, tmp_path, monitor):
    review.pick(stored_words(review)[16].id)
    review.flag('@SUM(A1), "não"')
    progress.export_log(review.project.path, tmp_path / "log.csv", monitor)
    with (tmp_path / "log.csv").open(encoding="utf-8-sig", newline="") as stream:
        [row] = csv.DictReader(stream)
    assert (row["form"], row["note"], row["sentence"]) == ("'=1+1", '\'@SUM(A1), "não"', "4")
