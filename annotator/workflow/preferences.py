"""What Veredito remembers about its user. Each preference is a file, so processes never race."""

import getpass
import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from annotator.corpus.files import numbered_names, replacing
from annotator.errors import FileError


def home() -> Path:
    """Return the folder of preferences, packs, backups and read-only folders' projects."""
    return Path(os.environ.get("VEREDITO_HOME") or user_data_path("Veredito", appauthor=False))


def place_for(kind: str, path: Path) -> Path:
    """Return a path in `home` that stands for a path outside it."""
    mark = hashlib.sha256(bytes(path)).hexdigest()[:10]
    return home().resolve() / kind / f"{path.name}-{mark}"


def get(name: str, default: Any = None) -> Any:
    try:
        return json.loads(_file(name).read_bytes())
    except (OSError, ValueError):
        return default


def put(name: str, value: object) -> None:
    with replacing(_file(name)) as stream:
        stream.write(json.dumps(value).encode())


def put_if_possible(name: str, value: object) -> None:
    """Keep a convenience, such as the layout, if the disk allows."""
    with suppress(FileError):
        put(name, value)


def put_first(name: str, value: object, limit: int | None = None) -> None:
    """Bring a value to the front of a list, such as the recent files."""
    values = get(name, [])
    if values[:1] != [value]:
        put_if_possible(name, [value, *(other for other in values if other != value)][:limit])


def new_pack_folder(name: str) -> Path:
    return next(path for path in numbered_names(home() / "packs" / name) if not path.exists())


def reviewer() -> str:
    try:
        return str(get("reviewer") or getpass.getuser())
    except (OSError, KeyError):  # an account with no name, as in some containers
        return "reviewer"


def _file(name: str) -> Path:
    return home() / "preferences" / f"{name}.json"
