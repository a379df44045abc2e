"""What each flag is, and the rules that a new one must pass."""
