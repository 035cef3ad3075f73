import os
import sys

import pytest

from annotator.corpus import files
from tests import toy


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = toy.write(tmp_path / "a", "old")
    with pytest.raises(KeyboardInterrupt), files.replacing(path) as stream:
        stream.write(b"new")
        raise KeyboardInterrupt
    assert [p.read_text("utf-8") for p in tmp_path.iterdir()] == ["old"]


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX links and modes")
def test_replacing_keeps_links_and_modes(tmp_path):
    path = toy.write(tmp_path / "a", "old")
    link = tmp_path / "link"
    path.chmod(0o640)
    link.symlink_to(path)
    with files.replacing(link) as stream:
        stream.write(b"new")
    assert (path.read_text("utf-8"), link.is_symlink(), path.stat().st_mode & 0o777) == (
        "new",
        True,
        0o640,
    )


def test_folders_are_searched_below_but_not_their_hidden_files(tmp_path):
    for name in ("b.conllu", "sub/A.CONLLU", "notes.txt", "._b.conllu", ".git/c.conllu"):
        toy.write(tmp_path / name, "")
    found = files.find([tmp_path, tmp_path / "b.conllu"])
    assert [os.path.relpath(path, tmp_path) for path in found] == [
        "b.conllu",
        f"sub{os.sep}A.CONLLU",
    ]
