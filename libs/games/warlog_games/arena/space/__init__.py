"""Geometry, in operations whose results IEEE 754 fixes, so that every machine agrees to the bit."""
