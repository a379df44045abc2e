"""One module for each command. Each imports what it needs, so that none pays for another."""
