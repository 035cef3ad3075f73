import http.server
import os
import shutil
import subprocess
import sys
import tempfile
import threading

import pytest
from hypothesis import settings

# No test sees the user's models, or any server but its own.
os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["HF_HUB_OFFLINE"] = "1"
os.environ.pop("HF_HUB_ETAG_TIMEOUT", None)  # one meant as "never" overflows a socket's
os.environ["HF_HUB_CACHE"] = tempfile.mkdtemp(prefix="veredito-hub-")

os.environ["QT_LOGGING_RULES"] = "default.warning=false"  # offscreen windows complain

from annotator import cli
from annotator.cli import supervisor
from annotator.cli.terminal import Terminal
from annotator.cli.window import QT_ADVICE
from annotator.workflow import preferences
from annotator.workflow.jobs.failures import EXPECTED_ERRORS, failure_of
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.packs import EngineChoice
from annotator.workflow.project.opening import open_paths
from annotator.workflow.review.review import Review
from annotator.workflow.tagging.preannotate import preannotate
from annotator.workflow.training import train
from tests import toy
from tests.script import Script

try:
    import PySide6.QtWidgets  # noqa: F401
except ImportError as error:
    pytest.exit(f"{error}\n{QT_ADVICE}")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--kills", type=int, default=12, help="how many times to kill Veredito")
    parser.addoption("--histories", type=int, default=25, help="how many project histories to try")
    parser.addoption("--mutants", type=int, default=300, help="how many files to fuzz with")


def pytest_unconfigure():
    shutil.rmtree(os.environ["HF_HUB_CACHE"], ignore_errors=True)


class Listener(Monitor):
    def __init__(self):
        self.notices = []
        self.stages = []

    def progress(self, stage, done):
        self.stages.append((stage, done))

    def notice(self, message):
        self.notices.append(message)


@pytest.fixture
def monitor():
    return Listener()


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("VEREDITO_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def gold(tmp_path_factory):
    return toy.write(tmp_path_factory.mktemp("gold") / "gold.conllu", toy.conllu(250))


@pytest.fixture(scope="session")
def toy_pack(tmp_path_factory, gold):
    """Engines that start at once."""
    folder = tmp_path_factory.mktemp("packs") / "toy"
    request = train.Request([gold], folder, engines=("markov", "crf", "frequency"), language="pt")
    return train.train(request, Monitor())


@pytest.fixture(scope="session")
def layer_pack(tmp_path_factory, gold):
    """Two small networks that know every layer."""
    folder = tmp_path_factory.mktemp("packs") / "layers"
    quick = {"epochs": "1", "least_updates": "120", "batch_words": "200", "size": "32"}
    engines = ("markov", "lff", "distilled")
    options = dict.fromkeys(engines[1:], quick)
    request = train.Request([gold], folder, engines=engines, options=options, language="pt")
    return train.train(request, Monitor())


@pytest.fixture
def default_pack(toy_pack, home):
    preferences.put("default-pack", str(toy_pack.folder))
    return toy_pack


@pytest.fixture
def review_of(default_pack):
    reviews = []

    def open_(*paths, vote=False, monitor=None):
        opened = open_paths(paths, monitor or Monitor())
        if vote:
            preannotate(opened.project, opened.documents, EngineChoice(), Monitor())
        reviews.append(Review(opened.project, opened.documents))
        return reviews[-1]

    yield open_
    for review in reviews:
        review.close()


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    return toy.write_encoder(tmp_path_factory.mktemp("encoder"))


@pytest.fixture
def veredito(capsys, monkeypatch):
    """The command, without the process of its own that `command` gives it."""

    def messages(arguments):
        try:
            yield "done", supervisor.command(arguments, Terminal())
        except EXPECTED_ERRORS as error:
            yield "failed", failure_of(error)

    monkeypatch.setattr(supervisor, "_messages", messages)

    def run(*arguments):
        status = cli.main([str(argument) for argument in arguments])
        return subprocess.CompletedProcess(arguments, status, *capsys.readouterr())

    return run


@pytest.fixture
def command():
    """The real command, in a process of its own with no display."""

    def run(*arguments, through=(), **variables):
        environment = {
            k: v
            for k, v in os.environ.items()
            if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
        }
        line = [*through, sys.executable, str(toy.ROOT / "main.py"), *map(str, arguments)]
        return subprocess.run(
            line,
            env=environment | variables,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=300,
        )

    return run


@pytest.fixture
def serve():
    """Serves `answer(method, path, body) -> (status, headers, body)` on loopback."""
    servers = []

    def start(answer):
        class Handler(http.server.BaseHTTPRequestHandler):
            def respond(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                status, headers, content = answer(self.command, self.path, body)
                self.send_response(status)
                for name, value in {"Content-Length": len(content), **headers}.items():
                    self.send_header(name, str(value))
                self.end_headers()
                if self.command != "HEAD":
                    self.wfile.write(content)

            do_GET = do_HEAD = do_POST = respond

            def log_message(self, *_):
                pass

        servers.append(http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=servers[-1].serve_forever, args=(0.02,), daemon=True).start()
        return f"http://127.0.0.1:{servers[-1].server_port}"

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def script(veredito, default_pack, tmp_path_factory):
    return Script(veredito, tmp_path_factory.mktemp("script"))
