"""The built-in tokenizer on news, tweets and theses, by UD's scorer."""

import subprocess
import sys
from pathlib import Path

from annotator.corpus.reader import read_file
from annotator.corpus.sentence import Sentence
from annotator.workflow import packs
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.tagging import raw_text
from benchmarks.common import parser, scratch, show, write
from engines.text.layout import Split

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


def scores(sentences: list[Sentence], split: Split, folder: Path) -> tuple[float, ...]:
    """Return the F1 of sentences, tokens and words. Unless split by lines, five make a line."""
    size = 1 if split == Split.LINES else 5
    paragraphs = (sentences[at : at + size] for at in range(0, len(sentences), size))
    text = "\n\n".join(" ".join(sentence.text() for sentence in each) for each in paragraphs)
    (folder / "text.txt").write_text(text, "utf-8")
    options = raw_text.SplitOptions(split)
    raw_text.tokenize(folder / "text.txt", folder / "split", packs.built_in(), options, Monitor())
    pair = (
        flattened(write(folder / "held", sentences), folder / "gold"),
        flattened(folder / "split", folder / "ours"),
    )
    printed = subprocess.check_output([sys.executable, "-c", _SCORER, *map(str, pair)], text=True)
    return tuple(100 * float(f1) for f1 in printed.split())


def main() -> None:
    data = parser(__doc__).parse_args().data
    news = list(read_file(data / "porttinari-release/sample.conllu"))[::5]
    tweets = list(read_file(data / "dantestocks/dev.conllu"))
    theses = [s for s in read_file(data / "petrogold/dev.conllu") if s.text()[-1] in ".!?"]
    with scratch() as folder:
        sentence_f1, _, word_f1 = scores(news, Split.AUTO, folder)
        show("news, sentence F1", sentence_f1)
        show("news, word F1", word_f1, 99.5)
        show("tweets, one to a line, word F1", scores(tweets, Split.LINES, folder)[2], 97.5)
        show("theses, sentence F1", scores(theses, Split.AUTO, folder)[0], 97.5)


if __name__ == "__main__":
    main()
