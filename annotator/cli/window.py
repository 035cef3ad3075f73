"""Opening the window, or saying why it cannot open."""

import os
import sys
from pathlib import Path

_QT_LIBRARIES = (
    "sudo apt install libegl1 libgl1 libdbus-1-3 libfontconfig1 libxkbcommon-x11-0 libxcb-cursor0 "
    "libxcb-icccm4 libxcb-keysyms1 libxcb-shape0"
)


def open_window(paths: list[Path]) -> int:
    for path in paths:
        if not path.exists():
            print(f"{path}: no such file, folder or command; see --help", file=sys.stderr)
            return 1
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, screens)):
        print("No display for the window. The commands in --help need none.", file=sys.stderr)
        return 1
    try:
        from annotator.ui.application import run
    except ImportError as error:
        advice = f"\nOn Debian or Ubuntu: {_QT_LIBRARIES}" if sys.platform == "linux" else ""
        print(f"Qt cannot start: {error}{advice}", file=sys.stderr)
        return 1
    return run(paths)
