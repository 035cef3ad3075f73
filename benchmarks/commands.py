"""The seconds that each command takes, start-up included, on copies of real text."""

from itertools import cycle
from pathlib import Path

from annotator.corpus.sentence import Sentence
from benchmarks import peers
from benchmarks.common import parser, scratch, show, unseen, write

_PATTERN = "V [upos=VERB]; V -[obj]-> N; N << V"
_ENGINES = "--engines", "markov,crf"


def repeated(sentences: list[Sentence], count: int) -> list[Sentence]:
    taken = []
    for sentence in cycle(sentences):
        taken.append(sentence)
        if (count := count - len(sentence.rows)) <= 0:
            break
    return taken


def commands(source: Path, out: Path) -> dict[str, tuple[object, ...]]:
    project = source.parent
    table = out / "table.tsv"
    table.write_text(f"file\tsentence\tword\tcolumn\tvalue\n{source.name}\t1\t1\tUPOS\tX\n")
    return {
        "search in the file": ("search", _PATTERN, source),
        "open": ("open", source),
        "open, voting with markov and crf": ("open", source, "--pre-annotate", *_ENGINES),
        "status": ("status", project),
        "queue": ("queue", project),
        "decide": ("decide", project, table),
        "undo": ("undo", project),
        "edit": ("edit", project, source.name, 1, 2, "--split"),
        "search for a word": ("search", "que", project),
        "search for a pattern": ("search", _PATTERN, project),
        "conventions": ("conventions", project),
        "spot-check": ("spot-check", project, "--draw"),
        "log": ("log", project, "-o", out / "log.csv"),
        "export": ("export", project, "-o", out / "exported.conllu"),
        "hand-out": ("hand-out", project, "-o", out, "--to", "one,two"),
        "merge": ("merge", project, out / "one.veredito-packet"),
        "agreement": ("agreement", project),
    }


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--words", type=int, nargs="*", default=[1_000, 1_000_000])
    arguments = options.parse_args()
    sentences = unseen(arguments.data)
    for count in arguments.words:
        with scratch() as folder:
            source = write(folder / "corpus" / "a.conllu", repeated(sentences, count))
            for name, line in commands(source, folder).items():
                show(f"{count:,} words: {name}", peers.command(*line))


if __name__ == "__main__":
    main()
