"""Reading and writing the files inside a pack."""

import json
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any


@contextmanager
def native_path(path: Path) -> Iterator[str]:
    """Yield a name of `path` for a native library, which reads names as UTF-8 in any locale."""
    if sys.platform == "win32" or str(path).isascii():
        yield str(path)
        return
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        link = Path(folder, "link")
        link.symlink_to(path.absolute())
        yield str(link)


def write_json(path: Path, value: object, indent: int | None = None) -> None:
    separators = None if indent else (",", ":")
    text = json.dumps(value, ensure_ascii=False, indent=indent, separators=separators)
    path.write_bytes(f"{text}\n".encode(errors="backslashreplace"))


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())
