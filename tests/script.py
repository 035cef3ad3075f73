"""Working on projects through the command line alone, as a user's script does."""

import json
from pathlib import Path

from tests import toy

PROJECT = "review.veredito"


class Script:
    def __init__(self, veredito, scratch):
        self._veredito = veredito
        self._scratch = scratch
        self.messages = ""  # of the last command

    def run(self, *arguments):
        done = self._veredito(*arguments)
        self.messages = done.stderr
        assert done.returncode == 0, done.stderr
        return done.stdout

    def fails(self, *arguments):
        done = self._veredito(*arguments)
        assert done.returncode == 1, done.stdout + done.stderr
        return done.stderr

    def open(self, *arguments):
        return Path(self.run("open", *arguments).splitlines()[0])

    def table(self, rows):
        lines = [("file", "sentence", "word", "column", "value"), *rows]
        text = "".join("\t".join(map(str, line)) + "\n" for line in lines)
        return toy.write(self._scratch / "table.tsv", text)

    def decide(self, project, *rows, reviewer=None):
        """Each row is a file, a sentence, a word, a column and a value."""
        name = ("--as", reviewer) if reviewer else ()
        self.run("decide", project, self.table(rows), "--no-learning", *name)

    def tag(self, project, file, sentences, tag="X", word=2, reviewer=None):
        rows = [(file, sentence, word, "UPOS", tag) for sentence in sentences]
        self.decide(project, *rows, reviewer=reviewer)

    def status(self, project, count="decided"):
        documents = json.loads(self.run("status", project, "--json"))["documents"]
        return {document["file"]: document[count] for document in documents}

    def export(self, project, output):
        self.run("export", project, "-o", output)
        return output


def row(path, sentence, word):
    """Return a word's columns, read without the product's reader."""
    block = path.read_text("utf-8").split("\n\n")[sentence - 1]
    return next(r for line in block.split("\n") if (r := line.split("\t"))[0] == str(word))


def tagged(path, tag="X", word=2):
    """Return the numbers of the sentences in which that word has the tag."""
    count = path.read_text("utf-8").count("\n\n")
    return [number for number in range(1, count + 1) if row(path, number, word)[3] == tag]


def set_cell(path, sentence, word, column, value):
    """Edit a file as another program would."""
    cells = row(path, sentence, word)
    blocks = path.read_text("utf-8").split("\n\n")
    edited = [*cells[:column], value, *cells[column + 1 :]]
    blocks[sentence - 1] = blocks[sentence - 1].replace("\t".join(cells), "\t".join(edited))
    toy.write(path, "\n\n".join(blocks))


def add_comment(path):
    toy.write(path, b"# checked\n" + path.read_bytes())
