"""The command line. Results go to stdout or files; progress and messages go to stderr."""

import io
import sys
from collections.abc import Sequence

from annotator import tune_process
from annotator.cli.arguments import parse


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    tune_process()
    arguments = parse(sys.argv[1:] if argv is None else argv)
    if arguments.command is None:
        from annotator.cli.window import open_window

        return open_window(arguments.paths)

    from annotator.cli.supervisor import run

    return run(arguments)
