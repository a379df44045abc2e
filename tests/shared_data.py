"""Real games and maps that belong to their authors, and so lie beside the repository."""

from pathlib import Path

SHARED = Path(__file__).resolve().parents[2] / "shared"
