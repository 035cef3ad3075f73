"""The command line. Results go to stdout or files; progress and messages go to stderr."""

import io
import signal
import sys
from collections.abc import Sequence

from annotator import tune_process
from annotator.cli.arguments import parse


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a console may not have every letter
    tune_process()
    arguments = parse(sys.argv[1:] if argv is None else argv)
    if arguments.command is None:
        from annotator.cli.window import open_window

        return open_window(arguments.paths)

    from annotator.cli import commands
    from annotator.cli.terminal import Terminal
    from annotator.workflow.monitor import EXPECTED_ERRORS, describe

    terminal = Terminal()
    # A polite kill cleans up as Ctrl-C does.
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        status: int = getattr(commands, arguments.command.replace("-", "_"))(arguments, terminal)
    except EXPECTED_ERRORS as error:
        terminal.notice(describe(error))
        return 1
    except KeyboardInterrupt:
        terminal.notice("Cancelled.")
        return 130
    finally:
        terminal.close()
        signal.signal(signal.SIGTERM, previous)
    return status
