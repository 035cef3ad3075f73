"""The built-in tokenizer on the sentences of Porttinari's release that it was not trained on.

Every fifth sentence is held out. `--write-training FILE` writes the others, to train it with.
"""

import subprocess
import sys
from pathlib import Path

from annotator.corpus.reader import read_file
from annotator.workflow import packs
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.tagging import raw_text
from benchmarks.common import parser, scratch, show, write

_SCORER = """
import sys
from udtools.udeval import evaluate, load_conllu_file
scores = evaluate(*map(load_conllu_file, sys.argv[1:]))
print(*(scores[name].f1 for name in ("Sentences", "Tokens", "Words")))
"""


def flattened(source: Path, target: Path) -> Path:
    """Attach each word to the first, since the scorer needs trees."""
    sentences = read_file(source)
    with target.open("wb") as stream:
        for s in sentences:
            cells = {(word, "HEAD"): str(min(word, 1)) for word in range(len(s.rows))}
            stream.write(s.patched(cells | {(word, "DEPS"): "_" for word, _ in cells}))
    return target


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--write-training", metavar="FILE", type=Path)
    arguments = options.parse_args()
    sentences = list(read_file(arguments.data / "porttinari-release/sample.conllu"))
    if arguments.write_training:
        write(arguments.write_training, (s for number, s in enumerate(sentences) if number % 5))
        return
    held_out = sentences[::5]
    with scratch() as folder:
        paragraphs = (held_out[at : at + 5] for at in range(0, len(held_out), 5))
        text = "\n\n".join(" ".join(sentence.text() for sentence in each) for each in paragraphs)
        (folder / "text.txt").write_text(text, "utf-8")
        raw_text.tokenize(folder / "text.txt", folder / "split", packs.built_in(), Monitor())
        pair = (
            flattened(write(folder / "held", held_out), folder / "gold"),
            flattened(folder / "split", folder / "ours"),
        )
        printed = subprocess.check_output(
            [sys.executable, "-c", _SCORER, *map(str, pair)], text=True
        )
    for name, f1 in zip(("sentence", "token", "word"), map(float, printed.split()), strict=True):
        show(f"{name} F1 by the UD scorer", 100 * f1, 99.5 if name == "word" else None)


if __name__ == "__main__":
    main()
