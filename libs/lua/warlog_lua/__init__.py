"""A sandbox in which Lua that nobody trusts gives the same results on every run."""
