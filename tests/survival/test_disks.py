"""A full disk, a read-only folder, and a source that has gone."""

import errno
import os
import sys

import pytest

from annotator.errors import FileError
from annotator.workflow.project.export import export
from tests import toy


def listing(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_decision_that_finds_the_disk_full_is_not_shown_as_made(worked):
    def room(pages):
        with worked.project.database.reading() as connection:
            connection.exec_driver_sql(f"PRAGMA max_page_count = {pages}")

    word = worked.word_id
    room(1)
    with pytest.raises(FileError, match="disk is full, so the last change was not saved"):
        worked.flag("long " * 20_000)
    assert (worked.word_id, worked.project.log.count()) == (word, 10)
    room(100_000)
    worked.choose("X")
    assert worked.project.words.get(word).tag == "X"


def test_an_export_that_finds_the_disk_full_leaves_the_earlier_one(
    worked, source, monitor, monkeypatch
):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "")

    target = source.parent.parent / "out" / "a.conllu"
    export(worked.project.path, None, target, monitor)
    before = listing(target.parent)
    toy.decide(worked, 20, "X")
    with monkeypatch.context() as patch, pytest.raises(FileError, match="the disk is full"):
        patch.setattr(os, "fsync", full)
        export(worked.project.path, None, target, monitor)
    assert listing(target.parent) == before
    export(worked.project.path, None, target, monitor)
    assert toy.cells(target)[20] == "X"


def test_writes_that_the_system_cuts_short(command, limited, default_pack, source, tmp_path):
    target = toy.write(tmp_path / "out" / "a.conllu", "earlier")
    done = command("annotate", source, "-o", target, through=limited("--fsize=20000"))
    assert done.returncode == 1 and f"{target}: cannot be written" in done.stderr
    assert "Traceback" not in done.stderr and listing(target.parent) == {"a.conllu": b"earlier"}


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_device(veredito, default_pack, source):
    done = veredito("annotate", source, "-o", "/dev/full")
    assert done.returncode == 1 and "/dev/full: cannot be written: the disk is full" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_results_that_cannot_be_printed(command, default_pack, source):
    done = command("evaluate", source, through=("sh", "-c", '"$@" >/dev/full', "sh"))
    assert done.returncode == 1 and done.stderr.endswith("cannot be written: the disk is full\n")


def test_a_read_only_folder(command, unprivileged, worked, source):
    folder = source.parent
    before = listing(source.parent)
    folder.chmod(0o555)
    try:
        for line in (("annotate", source), ("export", worked.project.path)):
            done = command(*line, "-o", folder / "new.conllu", through=unprivileged)
            assert done.returncode == 1
            assert "new.conllu: cannot be written: it is protected" in done.stderr
    finally:
        folder.chmod(0o755)
    assert listing(folder) == before


def test_a_source_that_has_gone(worked, review_of, source, monitor):
    tags = toy.cells(source)
    source.unlink()
    review = review_of(worked.project.path, monitor=monitor)
    assert "is gone. The project holds a whole copy" in monitor.notices[0]
    toy.decide(review, 10, "X")
    export(review.project.path, None, source, monitor)
    assert toy.cells(source) == ["PART"] * 10 + ["X"] + tags[11:]
