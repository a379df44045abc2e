"""How large an export may be. The XML and JSON parsers add the limits that they set for maps."""

FILE_BYTES = 32 << 20
TURNS = 2_000
BOARD_VISITS = 100_000_000
"""Turns times seats times territories, which is what a replay's time grows with."""
MISMATCHES = 200
