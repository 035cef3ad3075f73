"""Makes `v1-projects.tar.xz`. It runs only on the code of commit 8bafa50, from that checkout:

    PYTHONPATH=. python PATH/make_v1_projects.py /corpora v1-projects.tar.xz

The archive has projects as that release left them, and under `expected` what it exported from them.
"""

import json
import os
import shutil
import sys
import tarfile
from pathlib import Path

from annotator.workflow.export import export
from annotator.workflow.monitor import Monitor
from annotator.workflow.preannotate import preannotate

from annotator.workflow import backups, learning, opening, precedents, preferences, team
from annotator.workflow.packs import EngineChoice
from annotator.workflow.review import Review
from tests import toy

MONITOR = Monitor()


def open_(*paths, vote=False):
    opened = opening.open_paths(paths, MONITOR)
    if vote:
        preannotate(opened.project, opened.documents, EngineChoice(("markov", "crf")), MONITOR)
    return Review(opened.project, opened.documents)


def index_of(review, form, tag, skip=0):
    words = toy.stored_words(review)
    return [i for i, word in enumerate(words) if (word.form, word.tag) == (form, tag)][skip]


def edit(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new, 1))


def make_rich(root):
    """Every kind of step, exports in place and elsewhere, outside edits, and packets out."""
    tagged = toy.write(root / "rich" / "a.conllu", toy.conllu(20, 1).replace("se\tPRON", "se\tX"))
    toy.write(root / "rich" / "sub" / "b.conllu", toy.conllu(12, 2, tagged=False))
    review = open_(root / "rich", vote=True)
    path = review.project.path
    second = review.opened[1]
    precedents.add_references(path, [toy.write(root / "gold.conllu", toy.conllu(4, 3))], MONITOR)
    toy.decide(review, index_of(review, "a", "ADP"), "DET")
    toy.decide(review, index_of(review, "que", "SCONJ"), "PRON")
    toy.decide(review, 1, "PROPN")
    review.undo()
    review.redo()
    for review.reviewer, tag in (("one", "ADJ"), ("two", "ADV")):
        toy.decide(review, 2, tag)
        toy.decide(review, 1, tag, second)
    review.reviewer = "lead"
    toy.decide(review, 2, "ADJ")
    review.choose_for_all([word.id for word in toy.stored_words(review, second)[-3:]], "SYM")
    toy.decide(review, len(toy.stored_words(review)) - 2, "INTJ")
    learning.learn(path, MONITOR)
    export(path, None, root / "rich", MONITOR)
    edit(tagged, "\tPROPN\t", "\tNUM\t")
    tagged.write_text("\n\n".join(tagged.read_text("utf-8").split("\n\n")[:-2]) + "\n\n")
    review = open_(root / "rich")
    request = team.HandOut(["one", "two"], root / "mail", overlap=1)
    packets = [*team.hand_out(path, request, MONITOR)]
    packets += team.hand_out(path, team.HandOut(["three"], root / "mail", blind=True), MONITOR)
    for packet, tag in zip(packets, ("SCONJ", "SCONJ", "PART"), strict=True):
        annotator = open_(packet)
        annotator.go(1)
        annotator.choose(tag)
        if packet == packets[0]:
            team.merge(path, [packet], MONITOR)
        annotator.choose(tag)
        annotator.choose("X")
        annotator.undo()
    export(path, None, root / "rich", MONITOR)
    export(path, [second], root / "rich" / "b.reviewed.conllu", MONITOR)
    backups.back_up(path, MONITOR)
    review.reload()
    review.retag()
    toy.decide(review, 0, "NUM", second)
    review.undo()
    return path, packets


def make_joined(root):
    """Files of two folders opened together, one of which had a project of its own."""
    files = [
        toy.write(root / n / f"{n}.conllu", toy.conllu(9 - len(n), len(n)))
        for n in ("main", "annex")
    ]
    for file in files:
        toy.decide(open_(file), 1, "X")
    review = open_(*files)
    for document in review.opened:
        toy.decide(review, 2, "SYM", document)
    return review.project.path


def make_read_only(root):
    source = toy.write(root / "locked" / "a.conllu", toy.conllu(4, 7))
    opening._is_writable = lambda project: project.parent != source.parent
    review = open_(source)
    toy.decide(review, 1, "X")
    return review.project.path


def record(path, folder):
    export(path, None, folder.mkdir(parents=True) or folder, MONITOR)
    review = open_(path)
    states = {
        document.path.name: [(w.state, w.vote_tag, w.risk) for w in toy.stored_words(review, id_)]
        for id_, document in review.documents.items()
    }
    (folder / "states.json").write_text(json.dumps(states))


if __name__ == "__main__":
    root = Path(sys.argv[1])
    root.mkdir()
    os.environ["VEREDITO_HOME"] = str(root / "home")
    preferences.put("reviewer", "lead")
    rich, packets = make_rich(root)
    projects = {"rich": rich, "joined": make_joined(root), "locked": make_read_only(root)}
    snapshot = shutil.copytree(root, root.with_name(f"{root.name}-snapshot"))
    for name, path in projects.items():
        record(path, snapshot / "expected" / name)
    team.merge(rich, packets, MONITOR)
    record(rich, snapshot / "expected" / "merged")
    with tarfile.open(sys.argv[2], "w:xz") as archive:
        archive.add(snapshot, ".")
    for folder in (root, snapshot):
        shutil.rmtree(folder)
