"""The application's first script."""

import multiprocessing
import os
import sys

for name in ("stdout", "stderr"):  # a Windows program without a console has none
    if getattr(sys, name) is None:
        setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
multiprocessing.freeze_support()  # a job's process goes no further

from annotator.cli import main  # noqa: E402

sys.exit(main())
