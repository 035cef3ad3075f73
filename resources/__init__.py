"""Where the bundled files are."""

from pathlib import Path

_HERE = Path(__file__).parent

PORTUGUESE_PACK = _HERE / "packs" / "portuguese"
SAMPLE = _HERE / "amostra.conllu"
TRANSLATIONS = _HERE / "translations"
ICON = _HERE / "icon.svg"
