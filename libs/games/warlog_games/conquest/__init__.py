"""Conquest: simultaneous turns of deploying and attacking, by the rules of Warzone."""
