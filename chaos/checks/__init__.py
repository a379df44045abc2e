"""The checker. It reads a run's journal and its copy of the log, and talks to nothing."""
