"""Running a command in a process of its own, so that even an engine's crash ends in a message."""

import signal
from argparse import Namespace
from collections.abc import Generator
from contextlib import closing
from importlib import import_module

from annotator.cli.terminal import Result, Terminal
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.jobs.worker import Message, Worker

_CANCELLED = 130


def run(arguments: Namespace) -> int:
    terminal = Terminal()
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)  # ends as Ctrl-C does
    try:
        with closing(_messages(arguments)) as messages:
            for kind, content in messages:
                if kind == "progress":
                    terminal.progress(*content)
                elif kind == "notice":
                    terminal.notice(content)
                elif kind == "done":
                    return terminal.result(content)
                elif kind == "failed":
                    terminal.notice(content.text)
                    if content.damaged:
                        terminal.notice(
                            f'To go back to a backup: veredito restore "{content.damaged}"'
                        )
                    return 1
    except KeyboardInterrupt:
        pass
    finally:
        signal.signal(signal.SIGTERM, previous)
    terminal.notice("Cancelled.")
    return _CANCELLED


def _messages(arguments: Namespace) -> Generator[Message, None, None]:
    worker = Worker(command, arguments, background=False)
    try:
        while not worker.ended:
            yield from worker.messages(timeout=1)
    finally:
        worker.stop()


def command(arguments: Namespace, monitor: Monitor) -> Result:
    module, _, name = arguments.function.rpartition(".")
    result: Result = getattr(import_module(f"annotator.cli.{module}"), name)(arguments, monitor)
    return result
