import random

import pytest

from engines.layers.decoder import is_tree
from engines.layers.resolver import resolve
from engines.layers.scores import Known, SentenceScores, WordScores
from engines.layers.substitutions import Substitution, Substitutions, find_substitutions
from resources import ud
from tests import validator

LAYERS = ("lemma", "feats", "tree")
TAGS = ["NOUN", "VERB", "DET", "ADP", "PUNCT", "AUX", "PROPN", "ADV", "PRON", "SCONJ"]
RELATIONS = "nsubj obj det case punct aux cop fixed conj obl nmod mark advmod cc goeswith".split()  # noqa: SIM905


def shares(chance, values):
    weights = {value: chance.random() ** 4 for value in values}
    total = sum(weights.values()) * 1.001
    return {value: weights[value] / total for value in sorted(weights, key=weights.get)[::-1]}


def nonsense(chance, count):
    """Scores that agree with nothing."""
    words = []
    for word in range(1, count + 1):
        tags = chance.sample(TAGS, 2)
        heads = chance.choices([head for head in range(count + 1) if head != word], k=3)
        arcs = [(head, chance.choice(RELATIONS) if head else "root") for head in heads]
        lemmas = {tag: shares(chance, chance.sample(["ser", "ir", "casa"], 2)) for tag in tags}
        feats = {tag: shares(chance, ["_", "Number=Sing"]) for tag in tags}
        words.append(WordScores(shares(chance, tags), lemmas, feats, shares(chance, arcs)))
    return SentenceScores(words, {}, "pt")


def values(scores, known=None):
    count = len(scores.words)
    analysis = resolve(["w"] * count, scores, known or [Known()] * count, LAYERS, lambda *_: ())
    return {layer: [cell.value for cell in cells] for layer, cells in analysis.items()}


def test_whatever_the_engines_say_the_official_validator_finds_no_fault_of_structure(tmp_path):
    chance = random.Random(0)
    blocks = []
    for number in range(400):
        found = values(nonsense(chance, chance.randint(1, 14)))
        rows = zip(found["lemma"], found["upos"], found["feats"], found["tree"], strict=True)
        lines = [
            f"{word}\tw\t{lemma}\t{tag}\t_\t{feats}\t{head}\t{relation}\t_\t_\n"
            for word, (lemma, tag, feats, (head, relation)) in enumerate(rows, 1)
        ]
        blocks.append(
            f"# sent_id = {number}\n# text = {' '.join('w' * len(lines))}\n{''.join(lines)}\n"
        )
    errors = validator.errors(tmp_path, "".join(blocks))
    assert {name for _, name in errors} <= {
        "feature-upos-not-permitted",
        "feature-value-upos-not-permitted",
    }


def test_known_values_stay_and_the_rest_makes_a_tree_around_them():
    chance = random.Random(1)
    for _ in range(300):
        count = chance.randint(2, 12)
        scores = nonsense(chance, count)
        order = chance.sample(range(1, count + 1), count)
        heads = {word: chance.choice(order[:at] or [0]) for at, word in enumerate(order)}
        known = [
            Known(head=heads[word]) if chance.random() < 0.5 else Known()
            for word in range(1, count + 1)
        ]
        found = [head for head, _ in values(scores, known)["tree"]]
        assert is_tree(found)
        assert all(given.head in (None, head) for given, head in zip(known, found, strict=True))


def test_a_file_whose_own_arcs_make_a_cycle_is_still_voted_on():
    scores = nonsense(random.Random(2), 4)
    known = [Known(head=2), Known(head=1), Known(), Known()]
    assert [head for head, _ in values(scores, known)["tree"]][:2] == [2, 1]


def word(tags, arcs, lemmas=None):
    lemmas = lemmas or {tag: {"x": 1.0} for tag in tags}
    return WordScores(tags, lemmas, {tag: {"_": 1.0} for tag in tags}, arcs)


@pytest.mark.parametrize(("language", "arc"), [("pt", (1, "obj")), ("tr", (3, "det"))])
def test_a_chosen_tag_takes_the_arc_that_is_usual_for_it_in_the_language(language, arc):
    words = [
        word({"VERB": 1.0}, {(0, "root"): 1.0}),
        word({"DET": 0.9, "PRON": 0.1}, {(3, "det"): 0.9, (1, "obj"): 0.1}),
        word({"NOUN": 1.0}, {(1, "obl"): 1.0}),
    ]
    known = [Known(), Known(tag="PRON"), Known()]
    assert values(SentenceScores(words, {}, language), known)["tree"][1] == arc


QUE = SentenceScores(
    [
        word({"VERB": 1.0}, {(0, "root"): 0.7, (3, "advcl"): 0.3}),
        word(
            {"PRON": 0.6, "SCONJ": 0.4},
            {(3, "nsubj"): 0.45, (3, "mark"): 0.55},
            {"PRON": {"que": 1.0}, "SCONJ": {"quê": 1.0}},
        ),
        word({"VERB": 1.0}, {(1, "ccomp"): 0.6, (0, "root"): 0.4}),
    ],
    {},
    "pt",
)


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (Known(), ("PRON", "que", (3, "nsubj"))),
        (Known(tag="SCONJ"), ("PRON", "quê", (3, "mark"))),  # the vote still doubts the tag
        (Known(relation="mark"), ("SCONJ", "quê", (3, "mark"))),
        (Known(lemma="quê"), ("SCONJ", "quê", (3, "mark"))),
    ],
)
def test_a_known_value_brings_the_other_layers_with_it(given, expected):
    found = values(QUE, [Known(), given, Known()])
    assert (found["upos"][1], found["lemma"][1], found["tree"][1]) == expected


def test_a_new_root_takes_the_old_one_as_its_dependent_and_removes_its_risk():
    known = [Known(), Known(), Known(head=0, relation="root")]
    [first, _, _] = resolve("abc", QUE, known, LAYERS, lambda *_: ())["tree"]
    assert first.value == (3, "advcl") and first.risk(first.value) < 0.01


def test_a_fixed_expression_gets_its_part_of_speech():
    words = [
        word({"VERB": 1.0}, {(0, "root"): 1.0}),
        word({"ADP": 1.0}, {(1, "advmod"): 1.0}),
        word({"ADJ": 1.0}, {(2, "fixed"): 1.0}),
    ]
    found = values(SentenceScores(words, {}, "pt"))
    assert (found["tree"][1], found["feats"]) == ((1, "advmod"), ["_", "ExtPos=ADV", "_"])


def test_a_tag_that_no_engine_expected_gets_a_guessed_lemma():
    known = [Known("ADJ"), Known(), Known()]
    analysis = resolve("abc", QUE, known, LAYERS, lambda form, tag: [(form + tag, "Foo=Bar", 3)])
    assert (analysis["lemma"][0].value, analysis["feats"][0].value) == ("aADJ", "Foo=Bar")


def test_scores_are_the_same_once_stored():
    scores = nonsense(random.Random(3), 9)
    assert SentenceScores.decode(scores.encode()) == scores


def test_crossing_arcs_are_all_found():
    chance = random.Random(4)
    for _ in range(200):
        heads = [chance.choice([h for h in range(9) if h != word]) for word in range(1, 9)]
        spans = [sorted(pair) for pair in enumerate(heads, 1)]
        expected = {
            (a, b)
            for a, (left, right) in enumerate(spans)
            for b, (start, end) in enumerate(spans)
            if left < start < right < end
        }
        assert set(ud.crossings(heads)) == expected


def test_a_relation_is_substituted_once_eight_words_show_it_and_nobody_disagrees():
    changed = [Substitution("tree", key, "VERB", "ccomp", "parataxis") for key in "abcdefgh"]
    kept = Substitution("tree", "k", "VERB", "ccomp", "ccomp")
    assert find_substitutions(changed[:7]) == find_substitutions([*changed, kept, kept]) == []
    learned = Substitutions(find_substitutions(changed))
    assert next(iter(learned.apply("z", QUE.words[2]).arcs)) == (1, "parataxis")
