"""Which pack is used, and starting its engines."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import resources
from annotator.corpus.ud import UPOS
from annotator.workflow import preferences
from annotator.workflow.jobs.monitor import Monitor
from engines.errors import EngineError
from engines.layers import LAYERS
from engines.packs.hub import EncoderSource
from engines.packs.pack import MANIFEST, Pack
from engines.runtime import Runtime, RuntimeConfig, Server
from resources.text import marked, number, tr

if TYPE_CHECKING:
    from annotator.store.project import Project

_BUILT_IN = "built-in"  # as a project stores it, so that it opens on any machine


@dataclass(frozen=True)
class EngineChoice:
    """How the user wants the engines run."""

    engines: tuple[str, ...] | None = None  # the pack's own, if None
    device: str = "auto"
    method: str = marked("fitted")
    server: Server | None = None
    may_download: bool = True
    exact: bool = False  # every engine on every sentence, with encoders in full precision
    precision: str = "auto"
    cluster: str | None = None  # a Dask scheduler's address


def built_in() -> Pack:
    return Pack.open(resources.PORTUGUESE_PACK)


def open_pack(folder: Path | None, monitor: Monitor) -> Pack:
    """Open the pack named, or the user's default."""
    if folder is not None:
        return Pack.open(folder)
    default = preferences.get("default-pack")
    if default and Path(default, MANIFEST).is_file():
        return Pack.open(Path(default))
    if default:
        monitor.notice(
            tr("Your default pack, {default}, is gone; the built-in pack is used.", default=default)
        )
    return built_in()


def available_layers(pack: Pack, choice: EngineChoice) -> tuple[str, ...]:
    """Return the layers that the chosen engines know."""
    members = pack.manifest.engines
    chosen = (members[name] for name in choice.engines or members if name in members)
    return pack.manifest.layers if any(member.all_layers for member in chosen) else ("upos",)


def layers_for(
    pack: Pack, choice: EngineChoice, wanted: Collection[str] | None, monitor: Monitor
) -> tuple[str, ...]:
    """Return the layers to vote on, in order: those wanted, or if None all that can be."""
    available = available_layers(pack, choice)
    missing = [layer for layer in LAYERS if layer in (wanted or LAYERS) and layer not in available]
    if not missing:
        return tuple(layer for layer in LAYERS if layer in (wanted or LAYERS))
    if set(missing) <= set(pack.manifest.layers):
        able = (name for name, member in pack.manifest.engines.items() if member.all_layers)
        problem = tr("Lemmas, features and trees need one of: {names}.", names=", ".join(able))
    else:
        problem = tr(
            "The pack “{pack}” has no {missing}, only {layers}. To get more, train a pack on a "
            "treebank with those columns, with a neural engine such as distilled.",
            pack=pack.manifest.name,
            missing=", ".join(layer for layer in missing if layer not in pack.manifest.layers),
            layers=", ".join(pack.manifest.layers),
        )
    if wanted:
        raise EngineError(problem)
    monitor.notice(problem)
    return available


def folder_of(project: "Project") -> Path | None:
    """Return the folder of the project's pack, or None for the built-in one."""
    settings = project.settings()
    if settings.packet or settings.pack in (None, _BUILT_IN):
        return None
    return project.folder / str(settings.pack)


def pack_of(project: "Project") -> Pack:
    folder = folder_of(project)
    return Pack.open(folder) if folder else built_in()


def pack_if_present(project: "Project") -> Pack | None:
    """Return the project's pack, or None if it is gone or damaged. Reviewing needs none."""
    with suppress(EngineError):
        return pack_of(project)
    return None


def use_pack(project: "Project", pack: Pack, by_name: bool) -> None:
    """Make it the project's. A pack chosen `by_name` is trusted to suit the files' language."""
    folder = pack.folder.resolve()
    is_built_in = folder == resources.PORTUGUESE_PACK.resolve()
    with project.transaction():
        settings = project.settings()
        project.set_tags({*UPOS, *pack.manifest.tags})
        project.set_ambiguous(
            {*pack.manifest.ambiguous, *settings.words_added} - {*settings.words_removed}
        )
        project.update_settings(
            language=pack.manifest.language,
            pack_by_name=by_name,
            pack=_BUILT_IN if is_built_in else project.name_of(folder),
        )


def add_layers(
    project: "Project", wanted: Collection[str] | None, choice: EngineChoice, monitor: Monitor
) -> None:
    """Have the engines vote on more layers from now on; if None, on all that they know."""
    layers = {*project.settings().layers, *layers_for(pack_of(project), choice, wanted, monitor)}
    project.update_settings(layers=[layer for layer in LAYERS if layer in layers])


def choice_of(project: "Project") -> EngineChoice:
    """Return how this user last chose to run the project's engines.

    It is kept among the user's preferences, so a project from someone else can name no server.
    """
    stored = preferences.get("engine-choices", {}).get(str(project.path))
    if not stored or stored["pack"] != project.settings().pack:
        return EngineChoice()
    engines = stored["engines"]
    server = stored["server"]
    return EngineChoice(
        engines and tuple(engines), stored["device"], stored["method"], server and Server(**server)
    )


def save_choice(project: "Project", choice: EngineChoice) -> None:
    stored = {"pack": project.settings().pack, **asdict(choice)}
    preferences.put(
        "engine-choices", preferences.get("engine-choices", {}) | {str(project.path): stored}
    )


def edit_ambiguous(project: "Project", keys: set[str]) -> None:
    """Set the project's list. What was added and removed outlives a change of pack."""
    own = set(pack_of(project).manifest.ambiguous)
    with project.transaction():
        project.update_settings(words_added=sorted(keys - own), words_removed=sorted(own - keys))
        project.set_ambiguous(keys)


def runtime_for(choice: EngineChoice, threads: int | None = None) -> Runtime:
    precision = "full" if choice.exact else choice.precision
    return Runtime(
        RuntimeConfig(
            choice.device, choice.server, precision, preferences.home() / "encoders", threads
        )
    )


def fetch(encoder: EncoderSource, choice: EngineChoice, monitor: Monitor) -> None:
    if not choice.may_download and encoder.folder() is None:
        raise EngineError(tr("the encoder {encoder} has not been downloaded", encoder=encoder.name))
    download(encoder, monitor)


def download(encoder: EncoderSource, monitor: Monitor) -> None:
    if encoder.folder() is None:
        encoder.download(
            monitor.stage(
                tr(
                    "Downloading {encoder} ({size})",
                    encoder=encoder.name,
                    size=megabytes(encoder.size),
                )
            )
        )


def megabytes(size: int) -> str:
    return number(size / 1e6, ",.0f") + " MB"
