"""The game types that ship with Warlog."""
