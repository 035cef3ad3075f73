"""What differs from machine to machine: paths, shells, Pythons and graphics cards."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest

import run
from annotator.corpus import files
from annotator.errors import FileError
from annotator.store.database import sqlite_uri
from engines import cards
from tests import toy


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\server\share\a b.veredito"), "file:////server/share/a%20b.veredito"),
        (PureWindowsPath(r"C:\ação\a#1.veredito"), "file:///C:/a%C3%A7%C3%A3o/a%231.veredito"),
        (PurePosixPath("/a?b/50%.veredito"), "file:///a%3Fb/50%25.veredito"),
    ],
)
def test_a_project_on_any_drive_has_a_uri_without_a_host(path, uri):
    assert sqlite_uri(path) == uri


def test_sqlite_opens_that_uri(tmp_path):
    path = tmp_path / "ação #1 50%.veredito"
    with closing(sqlite3.connect(f"{sqlite_uri(path)}?mode=rwc", uri=True)) as connection:
        connection.execute("CREATE TABLE a (b)")
    assert [*tmp_path.iterdir()] == [path]


def test_wildcards_that_the_shell_has_left_are_expanded(veredito, tmp_path):
    for name in ("a1.conllu", "a2.conllu", "b.conllu"):
        toy.write(tmp_path / "[x]" / name, toy.conllu(3))
    found = veredito("search", "[VERB]", tmp_path / "[x]" / "a?.*", "--count", "file").stdout
    assert [line.split("\t")[0] for line in found.splitlines()[1:]] == ["a1.conllu", "a2.conllu"]
    assert "no such file" in veredito("search", "[VERB]", tmp_path / "z*").stderr


def test_a_folder_that_denies_writes_is_not_left_to_tempfile(tmp_path, monkeypatch):
    tries = []

    def denied(path, *_, **__):
        tries.append(path)
        raise PermissionError(13, "Permission denied", str(path))

    with monkeypatch.context() as patch, pytest.raises(FileError, match="cannot be written"):
        patch.setattr(os, "open", denied)
        with files.replacing(tmp_path / "out"):
            pass
    assert len(tries) == 1 and str(tries[0]).endswith(".partial")


def test_the_hubs_libraries_fetch_no_kernels_and_download_over_http():
    code = (
        "import engines.packs.hub, huggingface_hub.constants as c, os;"
        "print(c.HF_HUB_DISABLE_XET, os.environ['USE_HUB_KERNELS'])"
    )
    environment = os.environ | {"HF_HUB_DISABLE_XET": "0", "USE_HUB_KERNELS": "1"}
    told = subprocess.check_output([sys.executable, "-c", code], cwd=toy.ROOT, env=environment)
    assert told.split() == [b"True", b"0"]


@pytest.mark.parametrize(
    ("version", "system", "machine", "told"),
    [
        ((3, 13), "linux-x86_64", "x86_64", "this is 3.13"),
        ((3, 15), "win-amd64", "AMD64", "Install 3.14"),
        ((3, 14), "macosx-10.13-universal2", "x86_64", "Intel Mac"),
        ((3, 14), "win32", "AMD64", "64-bit"),
        ((3, 14), "linux-armv7l", "armv7l", "armv7l"),
        ((3, 14), "macosx-10.13-universal2", "arm64", None),
        ((3, 14), "win-amd64", "ARM64", None),
    ],
)
def test_an_unsupported_python_or_machine_is_named(version, system, machine, told):
    found = run.obstacle(version, system, machine)
    assert told in found if told else found is None


@pytest.mark.parametrize("is_installed", [True, False])
def test_another_python_hands_over_to_the_needed_one(tmp_path, monkeypatch, is_installed):
    commands = []
    monkeypatch.setattr(run, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(run, "VERSION", (3, 99))
    monkeypatch.setattr(run, "LAUNCHER", [sys.executable if is_installed else "no-such-python"])
    monkeypatch.setattr(subprocess, "call", lambda command, **_: commands.append(command) or 7)
    with pytest.raises(SystemExit) as ended:
        run.set_up("")
    if is_installed:
        assert ended.value.code == 7 and commands[0][:2] == [sys.executable, run.__file__]
    else:
        assert "needs Python" in ended.value.code and not commands


def test_a_set_up_that_failed_under_another_python_starts_afresh(tmp_path, monkeypatch):
    environment = tmp_path / ".venv"
    python = environment / run.PYTHON.relative_to(run.ENVIRONMENT)
    stale = toy.write(environment / "lib" / "python3.15" / "left", "")
    toy.write(python, "not a program")
    commands = []
    monkeypatch.setattr(run, "ENVIRONMENT", environment)
    monkeypatch.setattr(run, "PYTHON", python)
    monkeypatch.setattr(run.venv.EnvBuilder, "_setup_pip", lambda *_: None)  # takes seconds
    monkeypatch.setattr(cards, "nvidia_card", lambda: cards.Card("GeForce GTX 1060", 6.1))
    monkeypatch.setattr(subprocess, "call", lambda command, **_: commands.append(command) or 0)
    run.set_up("")
    run.set_up("")
    assert not stale.exists() and len(commands) == 3
    assert "--torch-backend=cu126" in commands[1] and "--editable" in commands[2]


@pytest.mark.parametrize(
    ("card", "backend"),
    [(None, "cpu"), (cards.Card("GT 710", 3.5), "cpu"), (cards.Card("RTX 3050", 8.6), "auto")],
)
def test_torchs_build_follows_the_card(card, backend):
    assert cards.torch_backend(card) == backend
