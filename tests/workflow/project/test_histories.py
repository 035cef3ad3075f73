"""Random histories of a corpus, in which every export must be what the oracle expects."""

import copy
import shutil

import pytest

from annotator.store.records import Action, Change
from annotator.store.repositories.queue import QueueFilter
from annotator.workflow import packs, preferences
from annotator.workflow.project import access, backups
from annotator.workflow.project.merge import offers, restoring
from annotator.workflow.tagging.preannotate import preannotate
from annotator.workflow.team import packets, returning
from annotator.workflow.training import train
from tests import toy
from tests.workflow.project import oracle
from tests.workflow.project.corpus_model import MONITOR, TAGS, VALUES, Corpus
from tests.workflow.project.oracle import UPOS, Event

STEPS = 24


def pytest_generate_tests(metafunc):
    metafunc.parametrize("seed", range(metafunc.config.getoption("--histories")))


@pytest.fixture(scope="module")
def pack(tmp_path_factory, gold):
    """Its dictionary gives every word a lemma and features under each tag."""
    folder = tmp_path_factory.mktemp("histories")
    for tag in TAGS:
        lines = (f"w{n}\t{tag.lower()}\tClass={tag}\n" for n in range(400))
        toy.write(folder / f"{tag}.tsv", "".join(lines))
    request = train.Request([gold], folder / "pack", engines=("markov",), dictionary=folder)
    return train.train(request, MONITOR)


class History(Corpus):
    # What happens in Veredito

    def decide(self, count=1, columns=tuple(VALUES)):
        folder = self.pick_project()
        reviewer = self.chance.choice(["lead", "lead", "other"])
        with self.connect(folder) as project:
            self.adopt(folder, *self.choose(project, folder, reviewer, count, columns))

    def decide_tag(self):
        self.decide(columns=[UPOS])

    def bulk_edit(self):
        self.decide(count=6, columns=[self.chance.choice(list(VALUES))])

    def rule(self):
        folder = self.pick_project()
        with self.connect(folder) as project:
            model = self.projects[folder]
            for name, document in model.documents.items():
                for cell in oracle.parse(document.base):
                    if document.is_in_conflict(cell, model.undone):
                        value = self.chance.choice(VALUES[cell[1]])
                        self.adopt(folder, *self.record(project, "lead", {(name, cell): value}))
                        assert document.value(cell, model.undone) == value

    def undo(self, kind="undo"):
        folder = self.pick_project()
        reviewer = self.chance.choice(["lead", "lead", "other"])
        with self.connect(folder) as project:
            step = getattr(self.projects[folder], f"to_{kind}")(reviewer)
            assert bool(getattr(project.log, kind)(reviewer)) == bool(step)
            if step:
                self.projects[folder].events.add(Event(next(self.numbers), reviewer, kind, step))

    def redo(self):
        self.undo("redo")

    def preannotate(self):
        folder = self.pick_project()
        with self.connect(folder) as project:
            ids = [document.id for document in project.documents.all()]
            preannotate(project.path, ids, packs.EngineChoice(), MONITOR)
        for document in self.projects[folder].documents.values():
            assert {c for c in oracle.parse(document.base) if c[1] == UPOS} <= {*document.votes}

    def export_in_place(self):
        self.export(self.pick_project(), in_place=True)

    def export_elsewhere(self):
        self.export(self.pick_project(), in_place=False)

    def hand_out(self):
        folder = self.pick_project()
        mail = self.scratch / f"mail{next(self.numbers)}"
        with self.connect(folder) as project:
            words = [word for _, word in self.words(project)]
            flags = [Change(word.id, Action.FLAG) for word in self.chance.sample(words, 2)]
            project.log.record("flagger", flags)
            blind = self.chance.random() < 0.5
            queue = QueueFilter(ambiguous_only=False)
            [path] = packets.hand_out(
                project.path, packets.HandOut([mail.name], mail, queue, blind=blind), MONITOR
            )
        self.projects[folder].packets.add(path)
        self.work_away(folder, path, None, mail.name, blind)

    def make_conflicted_copy(self):
        folder = self.pick_project()
        path = self.scratch / f"copy{next(self.numbers)}.veredito"
        with self.connect(folder) as project:
            shutil.copy(project.path, path)
        self.work_away(folder, path, self.root / folder, path.stem, False)

    def merge(self):
        if not self.away:
            return
        away = self.chance.choice(self.away)
        folder = self.folder_of(away.choices[0][0])
        with self.connect(folder) as project:
            model = self.projects[folder]
            before = away.path.read_bytes()
            rows = project.log.count()
            assert not returning.merge(project.path, [away.path], MONITOR).refused
            assert away.path.read_bytes() == before
            if away.events <= model.events:
                assert project.log.count() == rows
                return
            [step] = away.events
            derived = self.logged(project, rows, step.time, step.reviewer)
        model.events |= away.events
        is_packet = away.path.suffix == access.PACKET_SUFFIX
        derived = [entry for entry in derived if is_packet and entry[2].kind == "derived"]
        for name, cell, choice in copy.deepcopy(away.choices) + derived:
            then = away.own[name][cell]
            document = model.documents[name]
            document.choices.setdefault(cell, []).append(choice)
            if then != document.own[cell] and (away.path in model.packets or not away.is_blind):
                document.contradict(cell, [choice])

    def back_up(self):
        folder = self.pick_project()
        with self.connect(folder) as project:
            is_due = backups.is_due(project)
        backups.back_up(project.path, MONITOR)
        if is_due:
            self.backups[folder] = copy.deepcopy(self.projects[folder])

    def delete_and_restore(self):
        """Sometimes work goes on in a new project before the backup is restored."""
        folder = self.pick_project()
        if folder not in self.backups:
            return
        path = access.in_folder(self.root / folder)
        later = (set(), [])
        path.unlink()
        if self.chance.random() < 0.5:
            del self.projects[folder]
            assert self.open(folder).backup
            with self.connect(folder) as project:
                later = self.choose(project, folder, "lead", 2, tuple(VALUES))
        restoring.restore(path, MONITOR)
        self.projects[folder] = self.backups.pop(folder)
        self.away = [a for a in self.away if a.path in self.projects[folder].packets]
        with self.connect(folder):
            self.adopt(folder, *later)

    def open_the_root(self):
        self.open(".")

    # What happens outside it

    def edit_cell(self, name=None):
        name, text = self.pick_file(name)
        model = self.projects[self.folder_of(name)].documents[name]
        cells = list(oracle.parse(text))
        away = {cell for away in self.away for _, cell, _ in away.choices}
        decided = [cell for cell in cells if cell in model.choices or cell in away]
        cell = self.chance.choice(decided if decided and self.chance.random() < 0.6 else cells)
        self.write(name, oracle.patched(text, {cell: self.chance.choice([*VALUES[cell[1]], "_"])}))

    def edit_sentences(self):
        name, text = self.pick_file()
        blocks = [f"{block}\n\n" for block in text.split("\n\n")[:-1]]
        taken = blocks.pop(self.chance.randrange(len(blocks)))
        options = [taken, f"# note\n{taken}", taken + self.sentence(False), *[""] * bool(blocks)]
        blocks.insert(self.chance.randint(0, len(blocks)), self.chance.choice(options))
        self.write(name, "".join(blocks))

    def check_out(self):
        name, _ = self.pick_file()
        self.write(name, self.chance.choice(self.versions[name]))

    def rename_file(self):
        name, _ = self.pick_file(up_to_date=True)
        is_edited = self.chance.random() < 0.3 and self.has_work(name)
        new = f"{self.paths[name].split('/')[0]}/renamed{next(self.numbers)}.conllu"
        (self.root / self.paths[name]).rename(self.root / new)
        self.paths[name] = new
        if is_edited:
            self.write(name, "# renamed\n" + self.read(name))
        opened = self.reopen(name)
        offered = [offer.document for offer in opened.offers if offer.file == self.root / new]
        assert bool(offered) == is_edited
        offers.answer(opened.project, offered, True, MONITOR)

    def swap_files(self):
        one, _ = self.pick_file(up_to_date=True)
        other = self.chance.choice(list(self.projects[self.folder_of(one)].documents))
        texts = self.read(one), self.read(other)
        if texts[0] != texts[1]:
            self.paths[one], self.paths[other] = self.paths[other], self.paths[one]
            self.write(one, texts[0])
            self.write(other, texts[1])
            self.reopen(one)

    def copy_file(self):
        original, text = self.pick_file(up_to_date=True)
        name = f"{self.paths[original].split('/')[0]}/copy{next(self.numbers)}"
        self.paths[name] = f"{name}.conllu"
        self.write(name, text)
        self.projects[self.folder_of(original)].documents[name] = oracle.Document(text)
        opened = self.reopen(name)
        offers.answer(opened.project, opened.documents, False, MONITOR)

    def rename_folder(self):
        self.root = self.root.rename(self.scratch / f"renamed{next(self.numbers)}")
        self.backups.clear()  # they belong to the project's path

    def copy_folder(self):
        self.abandoned |= {p: p.read_bytes() for p in self.root.rglob("*") if p.is_file()}
        self.root = shutil.copytree(self.root, self.scratch / f"copied{next(self.numbers)}")
        self.backups.clear()


WEIGHTS = {
    "decide": 4,
    "decide_tag": 4,
    "bulk_edit": 1,
    "rule": 1,
    "undo": 3,
    "redo": 2,
    "preannotate": 1,
    "export_in_place": 4,
    "export_elsewhere": 1,
    "hand_out": 2,
    "make_conflicted_copy": 1,
    "merge": 4,
    "back_up": 3,
    "delete_and_restore": 3,
    "open_the_root": 1,
    "edit_cell": 5,
    "edit_sentences": 2,
    "check_out": 3,
    "rename_file": 1,
    "swap_files": 0.5,
    "copy_file": 0.5,
    "rename_folder": 0.5,
    "copy_folder": 0.5,
}


def test_every_export_is_what_the_oracle_expects(seed, pack, tmp_path):
    preferences.put("default-pack", str(pack.folder))
    history = History(seed, tmp_path)
    for name in history.chance.choices(list(WEIGHTS), WEIGHTS.values(), k=STEPS):
        print(name)
        getattr(history, name)()
    for folder in history.projects:
        history.export(folder, in_place=False)
    assert {path: path.read_bytes() for path in history.abandoned} == history.abandoned
