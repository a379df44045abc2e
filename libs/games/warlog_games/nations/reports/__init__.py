"""What happened, told for a chat channel."""
