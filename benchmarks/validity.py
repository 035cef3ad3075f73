"""How much of `annotate --layers all` on plain text UD's validator passes, before any review."""

import re
import subprocess
import sys
from pathlib import Path

from annotator.corpus.reader import read_file
from benchmarks import peers
from benchmarks.common import parser, scratch, show

_WORDS = 4_000  # of each kind of text; all together are a large job, with its shortcuts
_ERROR = re.compile(r"Sent (\S+?)(?: Node \S+)?\]: \[L(\d) ")


def texts(data: Path) -> dict[str, list[str]]:
    """Return the paragraphs of each kind of text."""
    found = {path.stem: path.read_text("utf-8").splitlines() for path in data.glob("text/*.txt")}
    for name in ("bosque", "petrogold", "dantestocks"):
        found[name] = [sentence.text() for sentence in read_file(data / name / "dev.conllu")]
    return {
        name: lines[:: 1 + sum(len(line.split()) for line in lines) // _WORDS]
        for name, lines in found.items()
    }


def errors(path: Path) -> list[tuple[str, str]]:
    """Return each error's sentence and level."""
    options = "--lang", "pt", "--level", "5", "--max-err", "0", "--no-warnings"
    command = [sys.executable, "-X", "utf8", "-m", "udtools.cli", str(path), *options]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    if "*** " not in (output := done.stdout + done.stderr):
        raise SystemExit(output)
    return _ERROR.findall(output)


def main() -> None:
    data = parser(__doc__).parse_args().data
    with scratch() as folder:
        (folder / "in").mkdir()
        for name, lines in texts(data).items():
            (folder / "in" / f"{name}.txt").write_text("\n\n".join(lines), "utf-8")
        for engines, switches in (("default pack", ()), ("light engines", ("--engines", "light"))):
            out = folder / engines
            peers.command("annotate", folder / "in", "-o", out, "--layers", "all", *switches)
            joined = folder / "all.conllu"
            joined.write_bytes(b"".join(map(Path.read_bytes, out.glob("*.conllu"))))
            count = sum(1 for _ in read_file(joined))
            found = errors(joined)
            for level, target in (("2", 100), ("5", 98)):
                failed = {sentence for sentence, own in found if own <= level}
                title = f"{engines}: % of {count:,} sentences valid at level {level}"
                show(title, 100 - 100 * len(failed) / count, target)


if __name__ == "__main__":
    main()
