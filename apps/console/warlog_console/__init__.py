"""The web console: static files that use only the public API."""

from pathlib import Path

FILES = Path(__file__).with_name("static")
