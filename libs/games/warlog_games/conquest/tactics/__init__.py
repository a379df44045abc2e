"""The bot. It knows only what its seat's view and options hold, and remembers nothing."""
