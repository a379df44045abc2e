"""Warzone's Lua mods, run as mods of conquest."""
