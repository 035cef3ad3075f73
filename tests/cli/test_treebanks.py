"""Real files, read in place."""

import json
import re
from collections import Counter

import pytest

from annotator.corpus.reader import read_file
from annotator.workflow import packs
from annotator.workflow.project.opening import open_paths
from engines.text.language import LanguageDetector
from tests import toy
from tests.toy import SHARED

pytestmark = toy.needs_shared


def test_every_treebank_is_read_byte_for_byte():
    treebanks = [path for path in SHARED.rglob("*.conllu") if "invalid" not in path.parent.name]
    assert len(treebanks) > 20
    for path in treebanks:
        assert b"".join(sentence.raw for sentence in read_file(path)) == path.read_bytes(), path


def test_each_format_case_is_carried_through_or_refused(veredito, default_pack, tmp_path):
    outcomes = set()
    for path in (SHARED / "format-cases").rglob("*.conllu"):
        out = tmp_path / path.name
        result = veredito("annotate", path, "-o", out)
        outcomes.add(result.returncode)
        if result.returncode:
            assert "invalid" in path.parent.name and not out.exists()
            assert re.search(rf"{path.name}:\d+: \S", result.stderr)
        else:
            assert out.read_bytes() == path.read_bytes(), path
    assert outcomes == {0, 1}


def test_a_treebank_passes_through_a_project_unchanged(veredito, default_pack, tmp_path, monitor):
    source = toy.write(
        tmp_path / "a.conllu", (SHARED / "porttinari-release/sample.conllu").read_bytes()
    )
    veredito("export", open_paths([source], monitor).project, "-o", tmp_path / "out.conllu")
    assert (tmp_path / "out.conllu").read_bytes() == source.read_bytes()


@pytest.mark.parametrize(
    "name",
    [
        "dantestocks/train",
        "bosque/dev",
        "petrogold/dev",
        "indonesian/train",
        "turkish/dev",
        "uyghur/dev",
        "kyrgyz/train",
    ],
)
def test_any_500_words_tell_the_language(name):
    forms = [form for sentence in read_file(SHARED / f"{name}.conllu") for form in sentence.forms]
    detector = LanguageDetector(packs.built_in().lexicon, "pt")
    verdicts = {
        bool(detector.is_foreign(Counter(forms[at : at + 500])))
        for at in range(0, len(forms) - 500, 1000)
    }
    assert verdicts == {not name.startswith(("dante", "bosque", "petro"))}


def test_the_light_engines_keep_their_accuracy(veredito):
    folder = SHARED / "porttinari"
    line = ("evaluate", folder / "dev.conllu", "--words", folder / "ambiguous-words.txt", "--json")
    accuracy = json.loads(veredito(*line, "--engines", "markov,udpipe,crf,lff").stdout)["accuracy"]
    for tagger, least in {
        "markov": 0.94,
        "udpipe": 0.955,
        "crf": 0.96,
        "lff": 0.97,
        "vote": 0.973,
    }.items():
        assert accuracy[tagger]["ambiguous"] > least
