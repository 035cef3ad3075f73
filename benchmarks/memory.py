"""The peak memory of `veredito annotate`, over all of its processes, as the input grows."""

import contextlib
import subprocess
import sys
import time

import psutil

from benchmarks.common import MAIN, parser, scratch, show, unseen, words, write
from engines.registry import LIGHT


def peak(*arguments: object) -> float:
    """Return the peak in MB. Where the system can tell, shared pages are counted once."""
    process = psutil.Popen(
        [sys.executable, str(MAIN), *map(str, arguments)], stderr=subprocess.DEVNULL
    )
    most = 0
    while process.poll() is None:
        with contextlib.suppress(psutil.Error):
            family = (member.memory_full_info() for member in (process, *process.children(True)))
            most = max(most, sum(getattr(memory, "pss", memory.rss) for memory in family))
        time.sleep(0.5)
    if process.returncode:
        raise SystemExit("annotate failed")
    return most / 1e6


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--millions", type=int, nargs="*", default=[1, 10])
    arguments = options.parse_args()
    sentences = unseen(arguments.data)
    count = words(sentences)
    with scratch() as folder:
        source = write(folder / "text.conllu", sentences, blank=True)
        out = folder / "out"
        show(
            f"default pack, {count:,} words: MB", peak("annotate", source, "-o", out), at_most=3000
        )
        text = source.read_bytes()
        for millions in arguments.millions:
            with source.open("wb") as stream:
                stream.writelines([text] * round(millions * 1e6 / count))
            show(
                f"light engines, {millions} million words: MB",
                peak("annotate", source, "-o", out, "--engines", ",".join(LIGHT)),
            )


if __name__ == "__main__":
    main()
