"""War notes: orders as plain text."""
