"""Where the bundled files are."""

from pathlib import Path

_HERE = Path(__file__).parent

PORTUGUESE_PACK = _HERE / "packs" / "portuguese"
SAMPLE = _HERE / "amostra.conllu"
TRANSLATIONS = _HERE / "translations"
ICON = _HERE / "icon.svg"
ICONS = _HERE / "icons"
# A wheel has the manual among the resources, and a checkout beside them.
MANUAL = _HERE / "manual" if (_HERE / "manual").is_dir() else _HERE.parent / "docs"
