"""Reading and writing the files inside a pack."""

import json
import sys
import threading
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import Any

_moving = threading.Lock()


@contextmanager
def inside(folder: Path | str) -> Iterator[None]:
    """For native libraries, which get a bare file name since they misread paths with accents."""
    with _moving:
        sys.path[:] = [str(Path(entry).absolute()) for entry in sys.path]  # import nothing from it
        with chdir(folder):
            yield


def write_json(path: Path, value: object, indent: int | None = None) -> None:
    separators = None if indent else (",", ":")
    text = json.dumps(value, ensure_ascii=False, indent=indent, separators=separators)
    path.write_bytes(f"{text}\n".encode(errors="backslashreplace"))


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())
