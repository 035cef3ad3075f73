"""The JSON files inside a pack."""

import json
from pathlib import Path
from typing import Any


def write_json(path: Path, value: object, indent: int | None = None) -> None:
    separators = None if indent else (",", ":")
    text = json.dumps(value, ensure_ascii=False, indent=indent, separators=separators)
    path.write_bytes(f"{text}\n".encode())


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())
