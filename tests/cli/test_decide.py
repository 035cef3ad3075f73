"""Deciding from a table, as scripts and spreadsheets write them."""

import csv
import json

import pytest

from annotator.workflow.project import backups
from tests import toy
from tests.script import add_comment, row, tagged

HEAD = "file\tsentence\tword\tform\tcolumn\tvalue\n"
TABLE = HEAD + 'ação/a.conllu\t1\t2\tcasa\tUPOS\tX\nação/a.conllu\t2\t1\t"\tLEMMA\t"\n'


@pytest.fixture
def source(tmp_path):
    return toy.write(tmp_path / "ação" / "a.conllu", toy.plain("a/DET casa/NOUN", '"/PUNCT sim'))


@pytest.fixture
def project(script, source):
    return script.open(source.parents[1])


@pytest.mark.parametrize(
    "saved",
    [
        str,
        lambda t: "\ufeff" + t.replace("\n", "\r\n"),
        lambda t: t.replace('\t"', '\t""""') + "\t\t\t\t\t\n\n",
        lambda t: t.replace("\n", "\textra\n").replace("UPOS", " upos ").replace("file", "File"),
        lambda t: t.replace("ação/", ".\\ac\u0327a\u0303o\\").replace("\t1\t2", "\t1.0\t2.0"),
        lambda t: "".join(
            "\t".join('"' + cell.replace('"', '""') + '"' for cell in line.split("\t")) + "\n"
            for line in t.splitlines()
        ),
    ],
)
def test_a_table_is_one_undo_step_however_it_was_saved(script, project, source, tmp_path, saved):
    original = source.read_bytes()
    script.run("decide", project, toy.write(tmp_path / "t.tsv", saved(TABLE)), "--as", "one")
    script.export(project, source)
    assert (row(source, 1, 2)[3], row(source, 2, 1)[2]) == ("X", '"')
    assert "nothing to undo" in script.run("undo", project, "--as", "two")
    script.run("undo", project, "--as", "one")
    assert script.export(project, source).read_bytes() == original
    script.run("redo", project, "--as", "one")
    assert script.status(project) == {"ação/a.conllu": 2}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("b.conllu\t1\t1\ta\tUPOS\tX", "has no file 'b.conllu'"),
        ("ação/a.conllu\t3\t1\ta\tUPOS\tX", "no sentence 3"),
        ("ação/a.conllu\t1\t3\ta\tUPOS\tX", "no word 3"),
        ("ação/a.conllu\t0\t1\ta\tUPOS\tX", "whole number from 1"),
        ("ação/a.conllu\t1\t1-2\ta\tUPOS\tX", "whole number from 1"),
        ("ação/a.conllu\t1\t1\to\tUPOS\tX", "is 'a', not 'o'"),
        ("ação/a.conllu\t1\t1\ta\tUPOS\tdet", "not in the tag set"),
        ("ação/a.conllu\t1\t1\ta\tFORM\to", "cannot be decided"),
        ("ação/a.conllu\t1\t1\ta\tLEMMA\t", "the value is empty"),
        ("ação/a.conllu\t1\t1\ta\tFEATS\tFem", "not a list of features"),
        ("ação/a.conllu\t1\t2\tcasa\tUPOS\tADJ", "line 2 gives this cell another value"),
    ],
)
def test_one_bad_row_is_named_and_nothing_is_decided(script, project, tmp_path, line, cause):
    table = toy.write(tmp_path / "t.tsv", f"{TABLE}{line}\n")
    message = script.fails("decide", project, table)
    assert message.startswith(f"{table}:4: ") and cause in message
    assert script.status(project) == {"ação/a.conllu": 0}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (TABLE.replace("\t", ";").encode(), "separated by tabs"),
        (TABLE.encode("utf-16"), "not UTF-8"),
        (TABLE.encode("cp1252"), "not UTF-8"),
        (b"", "the header lacks file"),
    ],
)
def test_a_table_that_cannot_be_read_is_explained(script, project, tmp_path, data, cause):
    assert cause in script.fails("decide", project, toy.write(tmp_path / "t.tsv", data))


def test_status_counts_choices_but_no_flag_or_derived_value(script, tmp_path):
    project = script.open(toy.write(tmp_path / "dev" / "a.conllu", toy.conllu(20)).parents[1])
    script.decide(
        project,
        ("dev/a.conllu", 1, 1, "UPOS", "ADP"),
        ("dev/a.conllu", 2, 1, "UPOS", "DET"),
        ("dev/a.conllu", 2, 1, "LEMMA", "a"),
        ("dev/a.conllu", 3, 1, "FLAG", "why?"),
    )
    words = len(toy.cells(tmp_path / "dev" / "a.conllu"))
    counts = {"file": "dev/a.conllu", "words": words, "decided": 2, "flagged": 1, "unplaced": 0}
    assert json.loads(script.run("status", project, "--json")) == {"documents": [counts]}


def test_commands_make_backups_and_write_the_log(script, project, source, tmp_path):
    script.tag(project, "ação/a.conllu", [1, 2], reviewer="one")
    assert [backup.decisions for backup in backups.listed(project)] == [2]
    script.run("log", project, "-o", tmp_path / "log.csv")
    rows = csv.DictReader((tmp_path / "log.csv").read_text("utf-8-sig").splitlines())
    assert [(r["reviewer"], r["form"], r["new_tag"]) for r in rows] == [
        ("one", "casa", "X"),
        ("one", "sim", "X"),
    ]
    assert tagged(script.export(project, source)) == [1, 2]


@pytest.fixture
def decided(script, tmp_path):
    source = toy.write(tmp_path / "mine" / "a.conllu", toy.conllu(8))
    project = script.open(source)
    script.decide(project, ("a.conllu", 2, 2, "FEATS", "Number=Plur|NumType=Card|Case=Nom"))
    return source, project


def test_features_are_written_in_uds_order(script, decided):
    source, project = decided
    assert row(script.export(project, source), 2, 2)[5] == "Case=Nom|Number=Plur|NumType=Card"


def test_the_log_lists_carried_decisions_once(script, decided, tmp_path):
    source, project = decided
    add_comment(renamed := source.rename(source.with_name("b.conllu")))
    script.open(renamed, "--carry-over")
    script.run("log", project, "-o", tmp_path / "log.csv")
    [line] = (tmp_path / "log.csv").read_text("utf-8-sig").splitlines()[1:]
    assert "b.conllu" in line


def test_a_renamed_folder_is_backed_up_by_any_command(script, decided, tmp_path):
    project = decided[1].parent.rename(tmp_path / "moved") / decided[1].name
    script.status(project)
    project.unlink()
    script.run("restore", project.parent)
    assert script.status(project) == {"a.conllu": 1}


def test_an_export_tells_of_unplaced_decisions(script, decided, tmp_path):
    source, project = decided
    blocks = source.read_text("utf-8").split("\n\n")
    toy.write(source, "\n\n".join(blocks[:1] + blocks[2:]))
    assert "1 reviewed word could not" in script.run("export", project, "-o", tmp_path / "o.conllu")
