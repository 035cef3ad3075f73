import json

import pytest

from engines.layers.decoder import is_tree
from engines.packs.pack import Pack
from tests import toy, validator

LEMMA, UPOS, FEATS, HEAD, DEPREL = 2, 3, 5, 6, 7
ALL = (LEMMA, UPOS, FEATS, HEAD, DEPREL)
GOLD = toy.conllu(40, seed=7)
OLD_PACK = toy.ROOT / "tests" / "stored" / "v1" / "pack"


@pytest.fixture
def annotate(veredito, layer_pack, tmp_path):
    def run(text, *options, layers="all"):
        source = toy.write(tmp_path / "in.conllu", text)
        output = tmp_path / "out.conllu"
        line = ("annotate", source, "-o", output, "--pack", layer_pack.folder, "--layers", layers)
        done = veredito(*line, *options)
        assert done.returncode == 0, done.stderr
        run.messages = done.stderr
        return output

    return run


def accuracy(path, column):
    pairs = list(zip(toy.cells(path, column), toy.values(GOLD, column), strict=True))
    return sum(value == right for value, right in pairs) / len(pairs)


def test_every_column_is_filled_and_the_file_is_valid(annotate, tmp_path):
    output = annotate(toy.without(GOLD, *ALL), "--votes", tmp_path / "votes")
    assert min(accuracy(output, column) for column in ALL) > 0.97
    assert validator.errors(tmp_path, output.read_text("utf-8"), level=3) == []
    first = json.loads((tmp_path / "votes").read_text("utf-8").splitlines()[0])["layers"]
    assert first["lemma"].keys() == first["feats"].keys() == {"value", "risk"}
    assert first["tree"] == {"head": 2, "deprel": "det", "risk": pytest.approx(0, abs=0.05)}


@pytest.mark.parametrize(
    ("layers", "filled"),
    [("upos", [UPOS]), ("lemma", [LEMMA]), ("feats,tree", [FEATS, HEAD, DEPREL])],
)
def test_only_the_layers_asked_for_are_written(annotate, layers, filled):
    bare = toy.without(GOLD, *ALL).replace("\n", "\r\n")
    output = annotate(bare, layers=layers)
    assert toy.without(output.read_bytes().decode(), *filled) == bare
    assert all(accuracy(output, column) > 0.97 for column in filled)


def test_a_finished_treebank_stays_as_it_is_and_its_errors_are_doubted(annotate, tmp_path):
    wrong = GOLD.replace("\to\tDET", "\ta\tDET", 1).replace("Gender=Fem|Number=Sing\t", "_\t", 1)
    assert annotate(wrong, "--votes", tmp_path / "votes").read_text("utf-8") == wrong
    assert "doubts 1 existing lemma, 1 existing feature set" in annotate.messages
    lemma = json.loads((tmp_path / "votes").read_text("utf-8").splitlines()[0])["layers"]["lemma"]
    assert (lemma["value"], lemma["existing"]) == ("o", "a") and lemma["risk"] > 0.9
    assert annotate(wrong, "--retag", layers="lemma,feats").read_text("utf-8") == GOLD


def test_the_rest_is_filled_around_the_values_that_the_file_has(annotate):
    rows = [line.split("\t") for line in toy.plain("a casa viu a rua que abriu .").split("\n")]
    rows[6][HEAD] = "0"
    rows[5][DEPREL] = "mark"
    output = annotate("\n".join(map("\t".join, rows)))
    heads = list(map(int, toy.cells(output, HEAD)))
    assert heads[6] == 0 and is_tree(heads)
    assert (toy.cells(output, UPOS)[5], toy.cells(output, DEPREL)[5]) == ("SCONJ", "mark")
    assert toy.cells(annotate("\n".join(map("\t".join, rows)), layers="upos"))[5] == "SCONJ"


def test_odd_words_and_a_very_long_sentence_get_one_tree_each(annotate):
    long = "|".join(form for example in toy.examples(120) for form in example.forms)
    output = annotate(toy.plain("_|#x|10 000|🙂|\u200b|" + "x" * 5000, "que", ". . .", long))
    for block in output.read_text("utf-8").split("\n\n")[:-1]:
        rows = [line.split("\t") for line in block.split("\n")]
        assert is_tree([int(row[HEAD]) for row in rows]) and all(all(row) for row in rows)


def test_evaluate_agrees_with_the_official_scorer(veredito, annotate, layer_pack, tmp_path):
    changes = [
        ("\tcasa\tNOUN", "\t_\tNOUN"),
        ("\tmesa\tNOUN", "\tmesas\tNOUN"),
        ("\tobj\t", "\tobj:x\t"),
        ("\texpl\t", "\tiobj\t"),
        ("PronType=Rel", "PronType=Rel|Typo=Yes"),
        ("NOUN\t_\tGender=Fem|Number=Sing\t3", "NOUN\t_\tGender=Masc|Number=Sing\t3"),
        ("PUNCT\t_\t_\t3", "PUNCT\t_\t_\t2"),
    ]
    text = GOLD
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    gold = toy.write(tmp_path / "gold.conllu", text)
    official = validator.scores(gold, annotate(toy.without(GOLD, *ALL)))
    report = json.loads(veredito("evaluate", gold, "--pack", layer_pack.folder, "--json").stdout)
    ours = {
        n: v for layer in report["layers"].values() for n, v in layer["accuracy"]["vote"].items()
    }
    assert ours == pytest.approx(
        {name: official[name] for name in ("Lemmas", "UFeats", "UAS", "LAS")}
    )
    assert max(ours.values()) < 1


@pytest.mark.parametrize(
    ("blank", "layers"),
    [((HEAD, DEPREL), ("lemma", "feats")), ((LEMMA, FEATS), ("tree",)), ((2, 5, 6, 7), ())],
)
def test_a_pack_learns_whichever_columns_the_treebank_has(veredito, tmp_path, blank, layers):
    gold = toy.write(tmp_path / "g.conllu", toy.without(toy.conllu(60), *blank))
    quick = ("--set", "distilled.least_updates=5", "--set", "distilled.epochs=2")
    trained = veredito("train", gold, "-o", tmp_path / "p", "--engines", "distilled", *quick)
    assert Pack.open(tmp_path / "p").manifest.layers == ("upos", *layers), trained.stderr
    line = ("annotate", gold, "-o", tmp_path / "out", "--pack", tmp_path / "p", "--layers")
    done = veredito(*line, "all")
    assert done.returncode == 0 and "has no" in done.stderr
    assert veredito(*line, "upos,lemma,feats,tree").returncode == 1


def test_layers_need_an_engine_that_knows_them(veredito, layer_pack, gold, tmp_path):
    line = ("annotate", gold, "-o", tmp_path / "out", "--layers", "tree", "--pack")
    done = veredito(*line, layer_pack.folder, "--engines", "markov")
    assert done.returncode == 1 and "need one of: lff, distilled" in done.stderr
    assert "has no tree, only upos" in veredito(*line, OLD_PACK).stderr
    assert not (tmp_path / "out").exists()


def test_transformers_teach_the_light_networks_and_are_named_by_their_encoder(
    veredito, gold, encoder, tmp_path
):
    words = [" ".join(e.forms).replace("casa", "vila") for e in toy.examples(300, seed=3)]
    text = toy.write(tmp_path / "raw" / "a.txt", "\n".join(line.capitalize() for line in words))
    tabs = toy.write(tmp_path / "b.tsv", "".join(f"a\txícara\t{verb}\n" for verb in toy.VERBS))
    quick = [
        argument
        for engine in ("distilled", "bert-bilstm")
        for option in ("least_updates=40", "epochs=2", "size=32", "batch_words=200")
        for argument in ("--set", f"{engine}.{option}")
    ]
    engines = ("--engines", "distilled,bert-bilstm", "--encoder", encoder, "--language", "pt")
    unlabelled = ("--unlabelled", text.parent, "--unlabelled", tabs)
    done = veredito("train", gold, "-o", tmp_path / "p", *unlabelled, *engines, *quick)
    assert f"{encoder.name}-BiLSTM" in done.stdout, done.stderr
    stored = json.loads((tmp_path / "p" / "distilled" / "network.json").read_text("utf-8"))
    assert {"vila", "xícara"} <= stored["vocabularies"]["word"].keys()
    assert Pack.open(tmp_path / "p").manifest.engines["distilled"].scores.layers["tree"] > 0.9
