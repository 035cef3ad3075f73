"""Where the bundled files are."""

from pathlib import Path

_HERE = Path(__file__).parent

PORTUGUESE_PACK = _HERE / "packs" / "portuguese"
SAMPLE = _HERE / "amostra.conllu"
TAG_GUIDE = _HERE / "tag-guide.json"
ICON = _HERE / "icon.svg"
