"""`python -m resources.translate` lists the source's texts in each `.ts` file, and compiles it."""

import subprocess
import sysconfig
from pathlib import Path

import resources

ROOT = Path(resources.__file__).parents[1]
SOURCES = sorted(
    path
    for package in ("annotator", "engines", "resources")
    for path in (ROOT / package).rglob("*.py")
)


def update(catalogue: Path) -> None:
    tools = Path(sysconfig.get_path("scripts"))
    options = ["-no-obsolete", "-locations", "none", "-tr-function-alias", "QT_TR_NOOP+=marked"]
    subprocess.run([tools / "pyside6-lupdate", *options, *SOURCES, "-ts", catalogue], check=True)
    subprocess.run([tools / "pyside6-lrelease", catalogue], check=True)


if __name__ == "__main__":
    for path in resources.TRANSLATIONS.glob("*.ts"):
        update(path)
