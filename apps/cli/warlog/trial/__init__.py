"""Trying a mod out: a short game offline, in which every button of the mod gets pressed."""
