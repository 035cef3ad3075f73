import os
import shutil
import sys
import time

import psutil
import pytest

from tests import toy


@pytest.fixture
def source(tmp_path):
    return toy.write(tmp_path / "corpus" / "a.conllu", toy.conllu(300))


@pytest.fixture
def worked(review_of, source):
    """A project whose first ten words were corrected to PART."""
    review = review_of(source, vote=True)
    for word in range(1, 11):
        review.pick(word)
        review.choose("PART")
    return review


@pytest.fixture
def limited():
    """What to start a command `through`, to have it run under a limit such as `--as=BYTES`."""
    if not shutil.which("prlimit"):
        pytest.skip("needs Linux's prlimit")
    return lambda limit: ("prlimit", limit)


@pytest.fixture
def unprivileged():
    """What to start a command `through`, so that file modes bind even an administrator."""
    if sys.platform == "win32":
        pytest.skip("needs POSIX file modes")
    if os.geteuid():
        return ()
    if not shutil.which("setpriv"):
        pytest.skip("needs setpriv, or an account other than root")
    return ("setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override")


@pytest.fixture
def all_gone():
    def is_alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    def wait(processes):
        deadline = time.monotonic() + 20
        while any(map(is_alive, processes)) and time.monotonic() < deadline:
            time.sleep(0.05)
        return bool(processes) and not any(map(is_alive, processes))

    return wait
