"""Bots play on a real cluster while faults are injected, and a checker audits what was kept."""
