import random
import re

import pytest

from tests import toy, validator
from tests.script import row, set_cell

VALID = """# sent_id = {}
# text = A casa caiu
1\tA\to\tDET\t_\tDefinite=Def|Gender=Fem|Number=Sing|PronType=Art\t2\tdet\t_\t_
2\tcasa\tcasa\tNOUN\t_\tGender=Fem|Number=Sing\t3\tnsubj\t_\t_
3\tcaiu\tcair\tVERB\t_\tMood=Ind|Number=Sing|Person=3|Tense=Past|VerbForm=Fin\t0\troot\t_\t_

"""


@pytest.mark.parametrize(
    "query", ["que/SCONJ", "a [VERB]", "[DET] casa", "V -[nsubj]-> N; N [upos=PRON]"]
)
def test_files_and_their_project_give_the_same_rows(script, tmp_path, query):
    path = toy.write(tmp_path / "corpus" / "a.conllu", toy.conllu(60))
    rows = script.run("search", query, path)
    assert rows.startswith("file\tsentence\tword\tform\t") and rows.count("\n") > 3
    assert script.run("search", query, script.open(path)) == rows


def test_a_pattern_sees_decisions_and_outside_edits_and_is_counted(script, tmp_path):
    path = toy.write(tmp_path / "corpus" / "a.conllu", VALID.format(1) + VALID.format(2))
    project = script.open(path)
    query = ("search", "V -[nsubj]-> N; N [upos=NOUN]", project, "--count", "lemma")
    assert script.run(*query) == "lemma\tmatches\ncair\t2\n"
    set_cell(path, 1, 3, 2, "ruir")
    assert script.run(*query) == "lemma\tmatches\nruir\t1\ncair\t1\n"
    script.decide(project, ("a.conllu", 2, 2, "DEPREL", "obj"))
    assert script.run(*query) == "lemma\tmatches\nruir\t1\n"
    assert "is not a tag" in script.fails("search", "N [upos=NUON]", project)


def test_every_sentence_that_the_official_validator_rejects_is_flagged(veredito, tmp_path):
    chance = random.Random(0)
    cells = ["_", "0", "1", "7", "AUX", "punct", "conj", "Foo=Bar", "a b", "1:det", "SpaceAfter=No"]
    path = toy.write(tmp_path / "a.conllu", "".join(VALID.format(n % 149) for n in range(150)))
    for sentence in range(1, 120):
        column, cell = chance.randint(1, 9), chance.choice(cells)
        crashes = cell not in ("punct", "conj") if column == 7 else (column, cell) == (3, "_")
        if not crashes:  # the validator, that is
            set_cell(path, sentence, chance.randint(1, 3), column, cell)
    done = veredito("validate", path, "--ud-only")
    flagged = {(int(line) - 1) // 6 % 149 for line in re.findall(r"conllu:(\d+):", done.stdout)}
    official = {
        int(sentence) for sentence, _ in validator.errors(tmp_path, path.read_text("utf-8"))
    }
    assert done.returncode == 1 and flagged == official and 50 < len(official) < 120


def test_a_projects_problems_follow_its_decisions_and_rules(script, veredito, tmp_path):
    path = toy.write(tmp_path / "corpus" / "a.conllu", VALID.format(1) + VALID.format(2))
    project = script.open(path)
    assert script.run("validate", path) == script.run("validate", project) == ""
    masculine = ("a.conllu", 1, 2, "FEATS", "Gender=Masc|Number=Sing")
    script.decide(project, masculine, ("a.conllu", 2, 2, "DEPREL", "punct"))
    found = veredito("validate", project).stdout
    assert (
        f"{path}:3: It does not agree with its head in Gender" in found and f"{path}:10: " in found
    )
    script.run("undo", project)
    script.run("rules", project, "--add", "no casa", 'N [lemma="casa"]')
    assert veredito("validate", project).stdout.count("breaks the rule “no casa”") == 2
    assert script.run("validate", project, "--ud-only") == ""


def test_deps_follow_an_arc_that_they_mirror_and_are_flagged_otherwise(script, veredito, tmp_path):
    text = VALID.format(1).replace("det\t_", "det\t2:det").replace("nsubj\t_", "nsubj\t3:obj")
    path = toy.write(tmp_path / "corpus" / "a.conllu", text.replace("root\t_", "root\t0:root"))
    project = script.open(path)
    script.decide(project, ("a.conllu", 1, 1, "HEAD", 3), ("a.conllu", 1, 2, "DEPREL", "obl"))
    output = script.export(project, tmp_path / "out")
    assert (row(output, 1, 1)[8], row(output, 1, 2)[8]) == ("3:det", "3:obj")
    assert f"{path}:4: The arc has changed" in veredito("validate", project).stdout


def test_the_queue_is_a_table_for_decide_and_a_layer_is_handed_out_and_agreed_on(
    script, layer_pack, tmp_path
):
    path = toy.write(tmp_path / "corpus" / "a.conllu", toy.conllu(8).replace("\tdet\t", "\tdep\t"))
    project = script.open(path, "--pack", layer_pack.folder, "--layers", "tree", "--pre-annotate")
    options = ("--to", "one,two", "--overlap", 100, "--layer", "tree")
    script.run("hand-out", project, "-o", tmp_path / "out", *options)
    for name, relation in (("one", "det"), ("two", "amod")):
        packet = tmp_path / "out" / f"{name}.veredito-packet"
        table = script.run("queue", packet, "--layer", "tree").replace("\tdep\t", "\tdet\t")
        script.run(
            "decide",
            packet,
            toy.write(tmp_path / "t", table.replace("\tdet\t", f"\t{relation}\t", 1)),
        )
        script.run("merge", project, packet)
    count = table.count("DEPREL")
    assert count >= 8 and f"{count} words decided by two" in script.run(
        "agreement", project, "--layer", "tree"
    )
    assert script.run("packets", project).splitlines()[1].split()[3:5] == [str(count)] * 2
    assert script.run("queue", project, "--layer", "tree").count("DEPREL") == 1


@pytest.mark.parametrize(
    "body",
    ["N [Gender]", "A < B", "A<<B", "A.Gender = B.Gender", "A->B", "N []", "N [Mood, Tense]"],
)
def test_any_clause_may_stand_without_its_braces(script, tmp_path, body):
    path = toy.write(tmp_path / "a.conllu", VALID.format(1))
    rows = script.run("search", body, path)
    assert rows.count("\n") > 1 and rows == script.run("search", f"pattern {{ {body} }}", path)


@pytest.mark.parametrize(
    ("query", "told"),
    [(".*iu", 'form=re".*iu"'), ("a [casa", "lacks its pair"), ("N [upos=", "ends too soon")],
)
def test_a_search_that_cannot_be_words_says_so(script, tmp_path, query, told):
    path = toy.write(tmp_path / "corpus" / "a.conllu", VALID.format(1))
    assert told in script.fails("search", query, path)
    assert told in script.fails("search", query, script.open(path))


def test_the_queue_of_a_layer_that_has_no_votes_says_so(script, tmp_path):
    project = script.open(toy.write(tmp_path / "corpus" / "a.conllu", VALID.format(1)))
    assert len(script.run("queue", project, "--layer", "tree").splitlines()) == 1
    assert "--pre-annotate --layers tree" in script.messages
