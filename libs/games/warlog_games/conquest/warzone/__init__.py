"""Warzone's own files: its settings object and its game exports."""
