"""Set Veredito up in `.venv`, if that is not done yet, and run it.

python run.py [ARGS]     is `veredito ARGS`
python run.py test       runs the tests
python run.py app        builds the double-click application in dist/Veredito
"""

import importlib.util
import platform
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
VERSION = (3, 14)
LAUNCHER = ["py", "-3.14"] if sys.platform == "win32" else ["python3.14"]
TASKS = {"test": ("[dev]", ["-m", "pytest"]), "app": ("[app]", ["-m", "bundle"])}


def obstacle(version: "tuple[int, int]", system: str, machine: str) -> "str | None":
    """Return why the dependencies cannot be installed, if they cannot.

    `system` is what Python was built for, as `sysconfig.get_platform` names it.
    """
    if version != VERSION:
        return (
            f"Veredito needs Python 3.14, and this is {version[0]}.{version[1]}. "
            "Install 3.14 beside it, and run this again."
        )
    if system.startswith("macosx") and machine != "arm64":
        return (
            "Veredito cannot run on an Intel Mac, for which torch is no longer built. "
            "On a Mac with Apple's own chip, use a Python for arm64."
        )
    if system.startswith("win") and system != "win-amd64":
        return "On Windows, Veredito needs the 64-bit Python for Intel and AMD processors (x64)."
    if system.startswith("linux") and machine not in ("x86_64", "aarch64"):
        return f"Veredito cannot run on this processor ({machine}), for which torch is not built."
    return None


def holds(condition: str) -> bool:
    """Tell whether the environment's Python runs, and finds this true."""
    code = f"import sys; from importlib.util import find_spec; sys.exit(not ({condition}))"
    return succeeds([str(PYTHON), "-c", code])


def succeeds(command: "list[str]") -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def set_up(extra: str) -> None:
    """Install the dependencies, if their list has changed."""
    wanted = (ROOT / "pyproject.toml").read_bytes()
    stamp = ENVIRONMENT / f"installed{extra}"
    if stamp.exists() and stamp.read_bytes() == wanted and PYTHON.exists():
        return
    if sys.version_info[:2] != VERSION and succeeds([*LAUNCHER, "--version"]):
        sys.exit(subprocess.call([*LAUNCHER, __file__, *sys.argv[1:]]))
    if reason := obstacle(sys.version_info[:2], sysconfig.get_platform(), platform.machine()):
        sys.exit(reason)
    print("Setting Veredito up. The first time takes some minutes.", file=sys.stderr)
    is_same = holds(f"sys.version == {sys.version!r}")  # a failed try may have been another's
    if not (is_same and holds("find_spec('pip')")):
        if importlib.util.find_spec("ensurepip") is None:
            sys.exit("This Python lacks pip. On Debian or Ubuntu: sudo apt install python3-venv")
        venv.create(ENVIRONMENT, clear=not is_same, with_pip=True, symlinks=sys.platform != "win32")
    if not holds("find_spec('torch')"):
        install_torch()
    install = [str(PYTHON), "-m", "pip", "install", "--editable", f".{extra}"]
    if subprocess.call(install, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The set-up failed; pip says why above. Run this again to go on from there.")
    stamp.write_bytes(wanted)


def install_torch() -> None:
    """Install torch for this hardware, unless pip's usual build is the right one."""
    from engines import cards

    card = cards.nvidia_card()
    if (card or sys.platform == "linux") and not cards.install_torch(str(PYTHON), card):
        print("torch's build for this machine could not be had; using pip's.", file=sys.stderr)


def main(arguments: "list[str]") -> int:
    if arguments and arguments[0] in TASKS:
        extra, command = TASKS[arguments[0]]
        set_up(extra)
        return subprocess.call([str(PYTHON), *command, *arguments[1:]], cwd=ROOT)
    set_up("")
    with subprocess.Popen([str(PYTHON), str(ROOT / "main.py"), *arguments]) as process:
        try:
            return process.wait()
        except KeyboardInterrupt:  # it has had the Ctrl-C too, and is cleaning up
            return process.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
