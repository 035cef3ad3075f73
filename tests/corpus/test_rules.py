"""The official validator, run as a separate process, is the oracle."""

import itertools
import re
import subprocess
import sys

from annotator.corpus.reader import read_file
from annotator.corpus.rules import Tree
from annotator.corpus.ud import UPOS
from tests import toy

RELATIONS = "det aux cop nummod punct advmod expl case mark cc fixed goeswith nsubj aux:pass acl"
ABOUT_TAGS = r"rel-upos-|upos-rel-|aux-lemma|goeswith-upos|obl-should-be-nmod"


def test_objections_are_the_validators(tmp_path):
    cases = [(r, "ser", "_", "dep") for r in RELATIONS.split()]
    cases += [("aux", "ficar", "_", "dep"), ("mark", "ser", "ExtPos=SCONJ", "fixed")]
    cases += [
        ("acl", "ser", "_", "fixed"),
        ("obj", "ser", "_", "obl"),
        ("advmod", "ser", "_", "goeswith"),
    ]
    text = "".join(
        f"# sent_id = {number}\n# text = a b c\n"
        "1\ta\ta\tVERB\t_\t_\t0\troot\t_\t_\n"
        f"2\tb\t{lemma}\t{tag}\t_\t{feats}\t1\t{relation}\t_\t_\n"
        f"3\tc\t_\tX\t_\t_\t2\t{below}\t_\t_\n\n"
        for number, ((relation, lemma, feats, below), tag) in enumerate(
            itertools.product(cases, UPOS)
        )
    )
    path = toy.write(tmp_path / "all.conllu", text)
    command = [sys.executable, "-m", "udtools.cli", "--lang", "pt", "--max-err", "0", str(path)]
    probabilities = subprocess.run(command, capture_output=True, text=True, check=False)
    lines = (probabilities.stdout + probabilities.stderr).split("\n")
    official = {re.search(r"Sent (\d+)", line)[1] for line in lines if re.search(ABOUT_TAGS, line)}
    ours = {s.sent_id for s in read_file(path) if Tree(s, "pt").objection(1, s.tags[1])}
    assert len(official) > 100
    assert ours == official
