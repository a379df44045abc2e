"""The mods that ship with `nations`."""
