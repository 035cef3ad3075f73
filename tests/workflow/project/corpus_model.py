"""A corpus on disk, and the oracle that is kept in step with it."""

import itertools
import random
from contextlib import contextmanager
from typing import NamedTuple

from annotator.store.records import Layer
from annotator.workflow import packs
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project import access, opening
from annotator.workflow.project.export import export
from annotator.workflow.project.sync import sources
from annotator.workflow.review.choices import Chooser
from annotator.workflow.tagging.preannotate import vote_on_new_words
from tests import toy
from tests.workflow.project import oracle
from tests.workflow.project.oracle import COLUMNS, FEATS, LEMMA, UPOS, Choice, Event

MONITOR = Monitor()
TAGS = ("NOUN", "VERB", "ADJ")
VALUES = {UPOS: TAGS, LEMMA: ("one", "two", "_"), FEATS: ("Case=Nom", "Case=Acc", "_")}
KINDS = {"confirm": "choice", "correct": "choice", "rule": "ruling", "derive": "derived"}


class Away(NamedTuple):
    """A packet or a copy of a project, with the work done in it."""

    path: object
    is_blind: bool
    events: set
    choices: list  # each with its document and its cell
    own: dict  # the files' values then, by document


class Corpus:
    def __init__(self, seed, scratch):
        self.chance = random.Random(seed)
        self.scratch = scratch
        self.root = scratch / "corpus"
        self.numbers = itertools.count(1)
        self.forms = (f"w{n}" for n in itertools.count())
        self.paths = {}  # of each document, below the root
        self.versions = {}
        self.projects = {}  # by folder, below the root
        self.backups = {}
        self.away = []
        self.abandoned = {}
        for name in ("dev/a", "dev/b", "train/c"):
            self.paths[name] = f"{name}.conllu"
            self.write(name, "".join(self.sentence(name != "dev/b") for _ in range(3)))
        for folder in self.chance.choice([["."], ["dev", "train"]]):
            self.open(folder)

    def open(self, folder):
        inner = list(self.projects) if folder == "." else []
        if inner and inner != ["."]:
            self.backups.clear()
            self.away = [away for away in self.away if away.path.suffix == access.PACKET_SUFFIX]
        model = oracle.Project()
        for other in map(self.projects.pop, inner):
            model.documents |= other.documents
            model.events |= other.events
            model.packets |= other.packets
        for name, path in self.paths.items():
            if folder in (".", path.split("/")[0]) and name not in model.documents:
                model.documents[name] = oracle.Document(self.read(name))
        self.projects[folder] = model
        opened = opening.open_paths([self.root / folder], MONITOR)
        assert opened.project == access.in_folder(self.root / folder) and not opened.failures
        with self.connect(folder) as project:
            project.update_settings(pack_by_name=True)
        return opened

    def reopen(self, name):
        """A backup or a copy from before a file was renamed may not know it under its new name."""
        folder = self.folder_of(name)
        self.backups.pop(folder, None)
        self.away = [away for away in self.away if away.path.suffix == access.PACKET_SUFFIX]
        opened = opening.open_paths([self.root / self.paths[name]], MONITOR)
        assert opened.project == access.in_folder(self.root / folder)
        return opened

    @contextmanager
    def connect(self, folder):
        """Yield the project, after both it and the oracle have seen the files."""
        model = self.projects[folder]
        for name, document in model.documents.items():
            if self.read(name) != document.base:
                document.reload(self.read(name), model.undone)
        with access.connect(access.in_folder(self.root / folder)) as project:
            sources.synchronize(project, MONITOR)
            vote_on_new_words(project.path, MONITOR)
            yield project
            for name, word in self.words(project):
                model.documents[name].votes.pop((word.form, UPOS), None)
                if word.upos.vote_value:
                    model.documents[name].votes[word.form, UPOS] = word.upos.vote_value

    def names(self, project, folder=None):
        """Return the name of each of the project's documents, by its id."""
        by_path = {self.root / path: name for name, path in self.paths.items()}
        folder = folder or project.folder
        return {d.id: by_path[folder / project.name_of(d.path)] for d in project.documents.all()}

    def words(self, project, folder=None):
        return [
            (name, word)
            for document, name in self.names(project, folder).items()
            for page in project.sentences.pages(document)
            for words in project.words.of(page)
            for word in words
        ]

    def choose(self, project, folder, reviewer, count, columns):
        """Decide some cells, preferring the first words so that people meet on them."""
        words = self.words(project, self.root / folder)
        pool = words[:4] if count < 4 and self.chance.random() < 0.5 else words
        values = {
            (name, (word.form, column)): self.chance.choice(VALUES[column])
            for name, word in self.chance.sample(pool, min(count, len(pool)))
            for column in self.chance.sample(columns, self.chance.randint(1, len(columns)))
        }
        return self.record(project, reviewer, values, self.root / folder)

    def record(self, project, reviewer, values, folder=None):
        words = {(name, word.form): word for name, word in self.words(project, folder)}
        layers = {column: Layer(layer) for layer, column in COLUMNS.items()}
        choices = [(words[n, form], layers[c], v) for (n, (form, c)), v in values.items()]
        before = project.log.count()
        time = next(self.numbers)
        chooser = Chooser(project, packs.pack_of(project))
        project.log.record(reviewer, chooser.changes(choices, reviewer))
        made = self.logged(project, before, time, reviewer, folder)
        assert {(n, cell): c.value for n, cell, c in made if c.kind != "derived"} == values
        return {Event(time, reviewer, "step", time)}, made

    def logged(self, project, after, time, reviewer, folder=None):
        """The log tells which choices were rulings, and which values were derived."""
        names = self.names(project, folder)
        rows = project.log.between(after + 1, project.log.count())
        return [
            (names[word.document_id], (word.form, COLUMNS[row.layer]), choice)
            for row in rows
            if row.action in KINDS and row.reviewer == reviewer
            for word in [project.words.get(row.word_id)]
            for choice in [Choice(time, reviewer, KINDS[row.action], row.new)]
        ]

    def adopt(self, folder, events, choices):
        self.projects[folder].events |= events
        for name, cell, choice in choices:
            self.projects[folder].documents[name].choices.setdefault(cell, []).append(choice)

    def work_away(self, folder, path, files, reviewer, is_blind):
        with access.reading(path, files) as project:
            events, made = self.choose(project, folder, reviewer, 3, tuple(VALUES))
        documents = self.projects[folder].documents
        own = {name: dict(document.own) for name, document in documents.items()}
        self.away.append(Away(path, is_blind, events, made, own))
        if self.chance.random() < 0.3:
            self.edit_cell(made[0][0])

    def export(self, folder, in_place):
        with self.connect(folder) as project:
            names = self.names(project)
        model = self.projects[folder]
        assert sorted(names.values()) == sorted(model.documents)
        for document, name in names.items():
            target = self.root / self.paths[name]
            if not in_place:
                target = self.scratch / "out" / f"{next(self.numbers)}.conllu"
            export(project.path, [document], target, MONITOR)
            expected = model.documents[name].export(model.undone)
            assert target.read_text("utf-8") == expected
            if in_place:
                model.documents[name].saw(expected)
                self.versions[name].append(expected)

    def pick_project(self):
        return self.chance.choice(sorted(self.projects))

    def pick_file(self, name=None, up_to_date=False):
        """Only one file has unseen changes at a time, lest two changes amount to a swap."""
        name = name or self.chance.choice(sorted(self.paths))
        folder = self.folder_of(name)
        documents = self.projects[folder].documents
        if any(self.read(n) != d.base for n, d in documents.items() if up_to_date or n != name):
            with self.connect(folder):
                pass
        return name, self.read(name)

    def has_work(self, name):
        """Tell whether it has decisions or votes, and no copy for which it could be taken."""
        document = self.projects[self.folder_of(name)].documents[name]
        is_alone = not any("copy" in other for other in self.paths)
        return is_alone and bool(document.choices or document.votes)

    def folder_of(self, name):
        return next(folder for folder, model in self.projects.items() if name in model.documents)

    def sentence(self, is_tagged):
        cells = "one\tNOUN\t_\tCase=Nom" if is_tagged else "_\t_\t_\t_"
        return "".join(f"{n}\t{next(self.forms)}\t{cells}\t_\t_\t_\t_\n" for n in (1, 2, 3)) + "\n"

    def read(self, name):
        return (self.root / self.paths[name]).read_text("utf-8")

    def write(self, name, text):
        toy.write(self.root / self.paths[name], text)
        self.versions.setdefault(name, []).append(text)
