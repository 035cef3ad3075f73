"""Starting the programs that run in a process of their own."""

import subprocess
import sys
from pathlib import Path

IS_BUNDLED: bool = getattr(sys, "frozen", False)  # as the double-click application
NO_CONSOLE: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)  # a creation flag, for Windows


def command(name: str, *source: str) -> list[str]:
    """Return the application's program of that name, or else Python with a script or `-m`."""
    if IS_BUNDLED:
        return [str(Path(sys.executable).with_name(name + Path(sys.executable).suffix))]
    return [sys.executable, "-P", "-X", "utf8", *source]
