"""Set Veredito up in `.venv`, if that is not done yet, and run it.

python run.py [ARGS]     is `veredito ARGS`
python run.py test       runs the tests
"""

import importlib.util
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def set_up(extra: str) -> None:
    """Install the dependencies, if their list has changed."""
    wanted = (ROOT / "pyproject.toml").read_bytes()
    stamp = ENVIRONMENT / f"installed{extra}"
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Setting Veredito up. The first time takes some minutes.", file=sys.stderr)
    if not any(PYTHON.parent.glob("pip*")):  # also after a first try that failed half-way
        if importlib.util.find_spec("ensurepip") is None:
            sys.exit("This Python lacks pip. On Debian or Ubuntu: sudo apt install python3-venv")
        venv.create(ENVIRONMENT, with_pip=True, symlinks=sys.platform != "win32")
    install = [str(PYTHON), "-m", "pip", "install", "--editable", f".{extra}"]
    if subprocess.call(install, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The set-up failed; pip says why above.")
    stamp.write_bytes(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs before anything can check it)
        sys.exit("Veredito needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        set_up("[dev]")
        return subprocess.call([str(PYTHON), "-m", "pytest", *arguments[1:]], cwd=ROOT)
    set_up("")
    with subprocess.Popen([str(PYTHON), str(ROOT / "main.py"), *arguments]) as process:
        try:
            return process.wait()
        except KeyboardInterrupt:  # it has had the Ctrl-C too, and is cleaning up
            return process.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
