import json
import re
import unicodedata

import pytest

import resources
from annotator.workflow.project.opening import open_paths
from tests import toy

CLEAN = toy.conllu(8, seed=2, tagged=False).replace("casa", "ação")
SPANISH = (
    "el gobierno de la ciudad anunció que los vecinos no podrán usar el parque durante las obras , "
    "pero nadie sabe cuándo van a terminar ni cuánto dinero se ha gastado en una reforma que "
    "muchos consideran innecesaria para un barrio con tantos problemas y tan pocas escuelas ."
)


@pytest.fixture
def annotate(veredito, toy_pack, tmp_path):
    def run(text, *options):
        source = toy.write(tmp_path / "in.conllu", text)
        out = tmp_path / "out.conllu"
        result = veredito("annotate", source, "-o", out, "--pack", toy_pack.folder, *options)
        result.source = source
        result.out = out
        return result

    return run


@pytest.mark.parametrize(
    "saved",
    [
        lambda t: "\ufeff" + t,
        lambda t: t.replace("\n", "\r\n"),
        lambda t: t.rstrip("\n"),
        lambda t: "\n" + t.replace("\n\n", "\n \t\n\n"),
        lambda t: unicodedata.normalize("NFD", t),
        lambda t: t.replace("# text", "#free\n# k =\n# k = a = b\n# k = c\n# text"),
        lambda t: re.sub(r"# .*\n", "", t),
        lambda t: re.sub(r"sent_id = .*", "sent_id = same", t),
        lambda t: t.replace("\t_\n", "\tFlag|A=b=c|A=|A=\n"),
        lambda t: t.replace(
            "\n1\t", "\n0.1\tx" + "\t_" * 8 + "\n1-2\tà\tl" + "\t_" * 6 + "\tSpaceAfter=No\n1\t"
        ),
        lambda t: t.replace("# sent_id", "\ufeff# sent_id"),
    ],
)
def test_a_file_as_people_save_it_gets_the_clean_files_tags(annotate, saved):
    expected = toy.cells(annotate(CLEAN).out)
    result = annotate(saved(CLEAN))
    assert toy.cells(result.out) == expected and "_" not in expected
    assert toy.without_tags(result.out.read_bytes()) == result.source.read_bytes()


def test_conllu_plus(annotate):
    head = "# global.columns = ID UPOS FORM NOTE\n"
    result = annotate(head + "1\t_\ta\t*\n2\t_\tcasa\t*\n\n")
    assert result.out.read_text("utf-8") == head + "1\tDET\ta\t*\n2\tNOUN\tcasa\t*\n\n"


@pytest.mark.parametrize("text", ["", "\n", "# nothing\n"])
def test_a_file_with_no_words(annotate, text):
    assert annotate(text).out.read_text("utf-8") == text


def test_existing_tags_stay_unless_retagged_and_scope_limits_both(annotate):
    text = toy.plain("a/ADP+DET casa/VERB se viu .")
    result = annotate(text)
    assert toy.cells(result.out) == ["ADP+DET", "VERB", "PRON", "VERB", "PUNCT"]
    assert "in.conllu:1: 1 invalid tag" in result.stderr
    assert toy.cells(annotate(text, "--retag").out)[:2] == ["DET", "NOUN"]
    assert toy.cells(annotate(text, "--retag", "--scope", "ambiguous").out) == [
        "DET",
        "VERB",
        "PRON",
        "_",
        "_",
    ]


def test_votes(annotate, tmp_path):
    votes = tmp_path / "votes.jsonl"
    annotate(
        toy.plain("a\u2028b", "a/PRON casa se viu"), "--votes", votes, "--engines", "markov,crf"
    )
    _, doubted, plain, *_ = records = [
        json.loads(line) for line in votes.read_text("utf-8").splitlines()
    ]
    assert len(records) == 5 and doubted.pop("risk") > 0.9 and plain["risk"] < 0.1
    assert doubted == {
        "file": "in.conllu",
        "sentence": 2,
        "word": 1,
        "form": "a",
        "existing": "PRON",
        "tag": "DET",
        "votes": {"markov": "DET", "crf": "DET"},
    }


def test_unsplit_contractions_are_kept_and_pointed_out(annotate):
    result = annotate(toy.plain("a casa", "a porta da escola"))
    assert toy.cells(result.out, 1)[4] == "da"
    assert "in.conllu:6: 1 contraction such as “da” not split" in result.stderr


def test_a_file_that_trained_the_pack_is_pointed_to_an_audit(annotate, gold):
    assert "An audit judges them afresh" in annotate(gold.read_text("utf-8")).stderr
    assert "audit" not in annotate(CLEAN).stderr


def test_a_bad_file_leaves_no_output(annotate, tmp_path):
    result = annotate(CLEAN + "1\tshort\n", "--votes", tmp_path / "votes")
    assert (
        result.returncode == 1
        and f"in.conllu:{CLEAN.count(chr(10)) + 1}: 2 tab-sep" in result.stderr
    )
    assert list(tmp_path.iterdir()) == [result.source]


def test_a_folder_is_mirrored_past_a_bad_file_and_its_results_are_not_input(
    veredito, default_pack, tmp_path
):
    for name, text in {"x/a.conllu": CLEAN, "y/a.conllu": CLEAN, "y/bad.conllu": "?\n"}.items():
        toy.write(tmp_path / name, text)
    for _ in range(2):
        result = veredito("annotate", tmp_path, "-o", tmp_path / "out")
    assert result.returncode == 1 and "bad.conllu:1" in result.stderr
    written = sorted(
        p.relative_to(tmp_path / "out").as_posix() for p in (tmp_path / "out").rglob("*.conllu")
    )
    assert written == ["x/a.conllu", "y/a.conllu"]


def test_an_input_is_replaced_only_when_named_as_the_output(
    annotate, veredito, default_pack, tmp_path
):
    result = annotate(CLEAN, "--votes", tmp_path / "in.conllu")
    assert result.returncode == 1 and result.source.read_text("utf-8") == CLEAN
    veredito("annotate", result.source, "-o", result.source)
    assert "_" not in toy.cells(result.source)


def test_a_project_is_never_an_output(veredito, default_pack, tmp_path, monitor):
    source = toy.write(tmp_path / "in.conllu", CLEAN)
    project = open_paths([source], monitor).project
    before = project.read_bytes()
    assert veredito("annotate", source, "-o", project).returncode == 1
    assert project.read_bytes() == before


def test_another_language_is_refused_unless_the_pack_is_named(veredito, tmp_path):
    source = toy.write(tmp_path / "es.conllu", toy.plain(*[SPANISH] * 12))
    out = tmp_path / "out"
    result = veredito("annotate", source, "-o", out, "--engines", "markov")
    assert result.returncode == 1 and "not the language" in result.stderr and not out.exists()
    assert (
        veredito(
            "annotate",
            source,
            "-o",
            out,
            "--engines",
            "markov",
            "--pack",
            resources.PORTUGUESE_PACK,
        ).returncode
        == 0
    )


def test_one_rare_word_many_times_over_is_not_another_language(veredito, tmp_path):
    source = toy.write(tmp_path / "a.conllu", toy.plain("paralelepípedo " * 600 + "que"))
    assert (
        veredito("annotate", source, "-o", tmp_path / "out", "--engines", "markov").returncode == 0
    )


def test_a_device_that_is_not_there_is_an_error(command, tmp_path):
    out = tmp_path / "out.conllu"
    result = command(
        "annotate", resources.SAMPLE, "-o", out, "--device", "cuda", CUDA_VISIBLE_DEVICES=""
    )
    assert result.returncode == 1 and "Traceback" not in result.stderr and not out.exists()


def test_the_first_run_needs_no_display_no_network_and_no_training(command, tmp_path):
    result = command("annotate", resources.SAMPLE, "-o", tmp_path / "out.conllu")
    assert result.returncode == 0 and result.stdout == ""
    assert (
        "bert-bilstm cannot run" in result.stderr
        and "Voted: markov, udpipe, crf, lff" in result.stderr
    )
    assert toy.cells(tmp_path / "out.conllu")[:7] == [
        "PRON",
        "VERB",
        "SCONJ",
        "DET",
        "NOUN",
        "PRON",
        "VERB",
    ]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: "<<<<<<< HEAD\n" + text, "Git conflict marker"),
        (lambda text: text.replace("\n1\t", '\n"1\t', 1).replace("_\n", '_"\n', 1), "spreadsheet"),
        (lambda text: text.replace("\t.\t", '\t""""\t', 1), "spreadsheet"),
        (lambda text: text.replace("\ta\t", "\ta \t", 1), "space"),
    ],
)
def test_other_programs_marks_are_named(veredito, tmp_path, damage, cause):
    source = toy.write(tmp_path / "a.conllu", damage(toy.conllu(2, tagged=False)))
    done = veredito("annotate", source, "-o", tmp_path / "out.conllu", "--engines", "markov")
    assert cause in done.stderr and "a.conllu:" in done.stderr
