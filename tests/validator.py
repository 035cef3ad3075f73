"""UD's own validator and scorer, each run as a separate process."""

import re
import subprocess
import sys

from tests import toy


def errors(folder, text, level=5):
    """Return the sentence id and the name of each error. Warnings are left out."""
    path = toy.write(folder / "validated.conllu", text)
    options = ["--lang", "pt", "--level", str(level), "--max-err", "0"]
    command = [sys.executable, "-m", "udtools.cli", *options, str(path)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    output = done.stdout + done.stderr
    assert re.search(r"\*\*\* (PASSED|FAILED)", output), output
    found = re.findall(r"Sent (\S+?)(?: Node \S+)?\]: \[L\d (\w+) (\S+)\]", output)
    return [(sentence, name) for sentence, kind, name in found if kind.upper() != "WARNING"]


def scores(gold, system):
    """Return the scorer's F1 by metric, from 0 to 1."""
    script = (
        "import sys; from udtools import udeval as u\n"
        "found = u.evaluate(*(u.load_conllu_file(path, {}) for path in sys.argv[1:]))\n"
        "for name, score in found.items(): print(name, score.f1)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, gold, system], capture_output=True, text=True, check=True
    )
    return {name: float(f1) for name, f1 in map(str.split, done.stdout.splitlines())}
