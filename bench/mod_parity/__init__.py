"""The built-in mods played side by side with the Lua mods that they follow."""
