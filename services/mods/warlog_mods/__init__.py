"""The mods service: runs hooks and bots, and logs what they did."""
