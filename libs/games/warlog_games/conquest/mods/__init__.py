"""The mods that come with conquest."""
