"""Paths with accents and spaces, locales that are not UTF-8, and files that are open elsewhere."""

import errno
import os
import shutil
import sys
from pathlib import Path

import pytest

import resources
from annotator.errors import FileError
from annotator.workflow.project import backups
from annotator.workflow.project.export import export
from annotator.workflow.review import progress
from tests import toy

ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's locales and names")


@linux
def test_every_kind_of_model_in_an_accented_folder_and_an_ascii_locale(
    command, encoder, gold, tmp_path
):
    folder = tmp_path / "Área de trabalho"
    shutil.copytree(encoder, folder / "codificação")
    source = shutil.copy(gold, folder / "revisão.conllu")
    pack = folder / "português"
    options = ("udpipe.iterations=1", "bertimbau.least_updates=1", "bertimbau.encoder=tuned")
    trained = command(
        *("train", source, "-o", pack, "--language", "pt", "--encoder", folder / "codificação"),
        *("--engines", "udpipe,crf,bertimbau", *(f"--set={option}" for option in options)),
        **ASCII,
        TMPDIR=str(folder),
    )
    assert trained.returncode == 0, trained.stderr
    text = toy.write(folder / "canção.txt", "A menina é você.")
    line = ("annotate", text, "-o", folder / "saída", "--pack", pack, "--votes", folder / "não")
    done = command(*line, **ASCII, VEREDITO_HOME=str(folder))
    assert "Voted: udpipe, crf, codifica" in done.stderr
    assert toy.cells(folder / "saída", 1) == ["A", "menina", "é", "você", "."]


@linux
def test_a_name_that_is_not_unicode(review_of, tmp_path, monitor):
    source = toy.write(tmp_path / os.fsdecode(b"cole\xe7\xe3o/a\xe7\xe3o.conllu"), toy.conllu(5))
    toy.decide(review_of(source, vote=True), 0, "X")
    review = review_of(source.parent)
    export(review.project.path, None, source, monitor)
    assert toy.cells(source)[0] == "X"
    assert progress.export_log(review.project.path, tmp_path / "log.csv", monitor) == 1
    backups.back_up(review.project.path, monitor)
    assert backups.listed(review.project.path)


def test_a_file_that_windows_will_not_replace(worked, source, monitor, monkeypatch):
    def refuse(partial, target):
        raise PermissionError(errno.EACCES, "", str(partial), 32, str(target))

    before = sorted(source.parent.iterdir()), source.read_bytes()
    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(FileError, match=r"a\.conllu: .* open in another program"):
        export(worked.project.path, None, source, monitor)
    assert (sorted(source.parent.iterdir()), source.read_bytes()) == before


@linux
def test_a_missing_qt_library_gives_the_line_that_installs_it(command, tmp_path):
    toy.write(tmp_path / "libEGL.so.1", "not a library")
    for variables in (
        {"LD_LIBRARY_PATH": str(tmp_path), "QT_QPA_PLATFORM": "offscreen"},
        {"QT_QPA_PLATFORM": "absent"},  # as when its plugin for X11 cannot be loaded
    ):
        done = command(resources.SAMPLE, **variables)
        assert done.returncode == 1 and "sudo apt install libegl1" in done.stderr
        assert "Traceback" not in done.stderr
