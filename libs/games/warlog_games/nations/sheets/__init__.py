"""The stats sheet: reading it as people keep it, and writing it back."""
