"""Opening the window, or saying why it cannot open."""

import os
import sys
from pathlib import Path
from typing import NoReturn

QT_ADVICE = """If a system library is missing, this installs all that Qt needs.
Debian, Ubuntu: sudo apt install libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 \
libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0
Fedora: sudo dnf install mesa-libEGL mesa-libGL glib2 dbus-libs fontconfig libxkbcommon-x11 \
xcb-util-cursor xcb-util-wm xcb-util-keysyms"""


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
        print(error, file=sys.stderr)
        _cannot_start()
    return run(paths, _cannot_start)


def _cannot_start() -> NoReturn:
    advice = QT_ADVICE if sys.platform == "linux" else ""
    print(f"The window cannot open. {advice}", file=sys.stderr, flush=True)
    os._exit(1)  # before Qt aborts
