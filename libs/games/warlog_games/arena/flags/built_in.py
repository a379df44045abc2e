"""The flags that need no mod."""

from warlog_games.arena.flags.proposed import PROPOSED_FLAGS
from warlog_games.arena.flags.stock import STOCK_FLAGS

FLAGS = {flag.code: flag for flag in (*STOCK_FLAGS, *PROPOSED_FLAGS)}

KINDS = ("good", "bad", "team")


def flag_word(word: str) -> str:
    """A code, or a kind of flag, in the case in which it is stored."""
    return word.lower() if word.lower() in KINDS else word.upper()
