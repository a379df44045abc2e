"""Worlds: the stored form, and reading it from BZW files."""
