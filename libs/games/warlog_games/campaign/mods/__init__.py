"""The built-in mods of `campaign`."""
