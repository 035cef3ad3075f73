"""`python -m tests.stored.make FOLDER` stores a project, a packet and a pack as this version does.

Run it for a new format version, in a new folder. The folders that are here must never change.
"""

import json
import os
import sys
import tempfile
from pathlib import Path

from annotator.workflow import packs, preferences
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project.export import export
from annotator.workflow.project.opening import open_paths
from annotator.workflow.review.review import Review
from annotator.workflow.tagging.preannotate import preannotate
from annotator.workflow.team import packets
from annotator.workflow.training import gold
from engines import registry
from engines.packs.building import PackBuilder
from engines.packs.hub import EncoderSource
from engines.packs.training import Recipe
from engines.runtime import Runtime, RuntimeConfig
from tests import toy

SMALL = {"size": "8", "least_updates": "150"}
OPTIONS = {
    **{name: {} for name in ("markov", "udpipe", "crf", "frequency")},
    **dict.fromkeys(("lff", "distilled", "bert-bilstm", "affixtag"), SMALL),
    "bertimbau": SMALL | {"encoder": "tuned"},
}
PROBE = [example.forms for example in toy.examples(3, seed=9)]


def make_pack():
    """Its frozen encoder is named by a relative path, so it runs from within the folder."""
    toy.write_encoder(Path("encoder"), layers=2, width=16)
    read = gold.read_gold([toy.write(Path("gold.conllu"), toy.conllu(200))])
    Path("gold.conllu").unlink()
    configs = {name: registry.configure(name, options) for name, options in OPTIONS.items()}
    with_encoder = [name for name in configs if registry.needs_encoder(name, configs[name])]
    recipe = Recipe(configs, dict.fromkeys(with_encoder, EncoderSource("encoder")))
    about = {
        "name": "toy",
        "language": "pt",
        "provenance": {"encoders": dict.fromkeys(with_encoder, "toy")},
    }
    Path("pack").mkdir()
    runtime = Runtime(RuntimeConfig("cpu", precision="full"))
    (train, dev) = gold.hold_out(read.examples)
    builder = PackBuilder(train, dev, recipe, gold.morphology_of(train, None), about)
    pack = builder.build(Path("pack").resolve(), runtime, float)
    probabilities = {name: pack.load_engine(name, runtime).predict(PROBE) for name in configs}
    rounded = {name: rows.astype(float).round(3).tolist() for name, rows in probabilities.items()}
    Path("predictions.json").write_text(json.dumps(rounded))
    return pack


def make_project(pack):
    """With every kind of decision, an export, and a packet that is yet to be merged."""
    monitor = Monitor()
    text = toy.conllu(12, seed=4).replace("que\tSCONJ", "que\tDET")
    opened = open_paths([toy.write(Path("a.conllu"), text)], monitor)
    review = Review(opened.project, opened.documents)
    packs.use_pack(review.project, pack, by_name=True)
    preannotate(opened.project, opened.documents, packs.EngineChoice(), monitor)
    review.reload()
    toy.decide(review, 0, "DET")
    toy.decide(review, 1, "X")
    review.pick(3)
    review.skip()
    review.pick(4)
    review.flag("dúvida")
    review.choose_for_all([5, 6], "SYM")
    toy.decide(review, 6, "INTJ")
    review.undo()
    [path] = packets.hand_out(opened.project, packets.HandOut(["one"], Path.cwd()), monitor)
    packet = Review(path, [1])
    packet.pick(4)
    packet.choose("PART")
    export(opened.project, None, Path("a.reviewed.conllu"), monitor)


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir()
    os.chdir(sys.argv[1])
    with tempfile.TemporaryDirectory() as home:
        os.environ["VEREDITO_HOME"] = home
        preferences.put("reviewer", "lead")
        make_project(make_pack())
