"""The mods that come with the arena."""
