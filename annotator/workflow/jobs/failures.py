"""From an error to what the user is told. An unexpected one also goes to the log file."""

import platform
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from annotator import __version__
from annotator.errors import DamagedProject, VereditoError, reason
from annotator.workflow import preferences
from engines.errors import EngineError
from resources.text import tr

EXPECTED_ERRORS = (VereditoError, EngineError, OSError, MemoryError)
"""What is shown as a message, with no traceback."""

_MAX_LOG_BYTES = 1_000_000  # then the log is set aside, in place of the one before it


class Failure(NamedTuple):
    text: str
    details: str = ""  # for a bug report
    damaged: Path | None = None  # a project that has a backup


def describe(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return tr(
            "There is not enough memory. Close other programs, or try fewer files or engines."
        )
    if isinstance(error, OSError):
        return f"{error.filename}: {reason(error)}" if error.filename else reason(error)
    return str(error)


def failure_of(error: BaseException) -> Failure:
    if isinstance(error, DamagedProject):
        from annotator.workflow.project.backups import listed

        if backups := listed(error.path):
            return Failure(
                f"{error}. " + tr("Its latest backup is of {backups}.", backups=backups[0]),
                damaged=error.path,
            )
    if isinstance(error, EXPECTED_ERRORS):
        return Failure(describe(error))
    what = f"{type(error).__name__}: {str(error)[:200]}"
    return logged(
        tr("Something unexpected went wrong ({what}). Your decisions are safe.", what=what),
        "".join(traceback.format_exception(error)),
    )


def log_file() -> Path:
    return preferences.home() / "errors.log"


def logged(text: str, evidence: str) -> Failure:
    details = (
        f"{datetime.now():%Y-%m-%d %H:%M:%S} · Veredito {__version__} · "
        f"Python {platform.python_version()} · {platform.platform()}\n{evidence}"
    )
    path = log_file()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > _MAX_LOG_BYTES:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as stream:
            stream.write(f"{details}\n")
        text += " " + tr("The details are in {path}.", path=path)
    return Failure(text, details)
