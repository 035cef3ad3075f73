# PyInstaller runs this. The programs share one folder of libraries.
import re
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files

ROOT = Path(SPECPATH).parent
ICON = str(ROOT / "build" / "veredito.ico")
UTF8 = [("X utf8", None, "OPTION")]


def modules(*packages):
    files = (path for package in packages for path in (ROOT / package).rglob("[!_]*.py"))
    return [".".join(path.relative_to(ROOT).with_suffix("").parts) for path in files]


def program(analysis, archive, name, options=(), console=True):
    return EXE(
        archive, analysis.scripts, options, name=name, console=console, icon=ICON, exclude_binaries=True
    )


def needed(entries):
    """Leave out torch's own test programs, over 100 MB."""
    unused = re.compile(r"torch/(test/|bin/(?!torch_shm_manager))")
    return [entry for entry in entries if not unused.match(Path(entry[0]).as_posix())]


resources = [
    (str(path), str(path.parent.relative_to(ROOT)))
    for path in (ROOT / "resources").rglob("*")
    if path.is_file() and path.suffix not in (".py", ".pyc", ".ts")
]
main = Analysis(
    [str(ROOT / "bundle" / "start.py")],
    pathex=[str(ROOT)],
    # transformers imports kernels, which PyInstaller does not know.
    datas=[*resources, (str(ROOT / "docs"), "resources/manual"), *collect_data_files("kernels")],
    hiddenimports=modules("annotator", "engines"),  # commands and engines are imported by name
    excludes=["dask", "distributed", "hypothesis", "mypy", "nltk", "pytest", "tkinter"],
)
validator = Analysis(
    [find_spec("udtools.cli").origin],
    datas=collect_data_files("udtools"),
    hiddenimports=["udapi.block.read.conllu"],
    module_collection_mode={"udtools": "py", "udapi": "py"},  # the GPL asks for their source
    excludes=["numpy", "scipy", "torch", "transformers", "tkinter"],
)
trainer = Analysis(
    [str(ROOT / "engines" / "taggers" / "udpipe_trainer.py")], excludes=["engines", "resources"]
)
archive = PYZ(main.pure)
COLLECT(
    program(main, archive, "Veredito", console=False),
    program(main, archive, "veredito-cli"),
    program(validator, PYZ(validator.pure), "ud-validator", UTF8),
    program(trainer, PYZ(trainer.pure), "udpipe-trainer", UTF8),
    *(needed(part) for each in (main, validator, trainer) for part in (each.binaries, each.datas)),
    name="Veredito",
)
