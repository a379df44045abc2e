"""The `warlog` command."""
