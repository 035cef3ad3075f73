"""The one build step that pyproject.toml cannot state: the manual goes among the resources."""

import shutil
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py


class WithManual(build_py):
    def run(self) -> None:
        super().run()
        if not self.editable_mode:
            shutil.copytree("docs", Path(self.build_lib, "resources", "manual"), dirs_exist_ok=True)


setup(cmdclass={"build_py": WithManual})
