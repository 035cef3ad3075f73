"""Build the application in dist/Veredito, with its icon and the licences of all that it holds."""

import re
import shutil
import sys
import sysconfig
import tomllib
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

import PyInstaller.__main__
from packaging.requirements import Requirement
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

import resources

ROOT = Path(__file__).resolve().parents[1]
_LICENCE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def write_icon(target: Path) -> None:
    reader = QImageReader(str(resources.ICON))
    reader.setScaledSize(QSize(256, 256))
    target.parent.mkdir(exist_ok=True)
    if not reader.read().save(str(target)):
        sys.exit(f"{target}: the icon could not be drawn ({reader.errorString()})")


def dependencies(requirements: Iterable[str]) -> dict[str, metadata.Distribution]:
    """Return the installed packages that these need, directly or not, by name."""
    found: dict[str, metadata.Distribution] = {}
    waiting = list(requirements)
    while waiting:
        wanted = Requirement(waiting.pop())
        if wanted.marker is None or wanted.marker.evaluate({"extra": ""}):
            for package in metadata.distributions(name=wanted.name):
                if found.setdefault(package.name, package) is package:
                    waiting += package.requires or []
    return found


def write_licences(folder: Path) -> None:
    own = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    folder.mkdir()
    for path in (ROOT / "LICENSE", ROOT / "docs/credits.md", *ROOT.glob("resources/*LICENSE")):
        shutil.copy(path, folder)
    for place in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for path in Path(place).glob("LICENSE*.txt"):
            shutil.copy(path, folder / "Python.txt")
    for name, package in dependencies(own).items():
        files = (file for file in package.files or () if _LICENCE.search(file.name))
        paths = (Path(file.locate()) for file in files if file.suffix not in (".py", ".pyc"))
        fields = ("License-Expression", "License", "Home-page", "Project-URL")
        stated = [value for field in fields for value in package.metadata.get_all(field, [])]
        texts = [path.read_bytes() for path in paths if path.is_file()]
        heading = "\n".join([f"{name} {package.version}", *stated]).encode()
        (folder / f"{name}.txt").write_bytes(b"\n\n".join([heading, *texts]))


def main() -> None:
    write_icon(ROOT / "build" / "veredito.ico")
    places = ["--distpath", str(ROOT / "dist"), "--workpath", str(ROOT / "build")]
    PyInstaller.__main__.run([str(ROOT / "bundle" / "veredito.spec"), "--noconfirm", *places])
    folder = ROOT / "dist" / "Veredito"
    write_licences(folder / "licences")
    print(f"Built {folder}")


if __name__ == "__main__":
    main()
