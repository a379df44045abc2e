"""A day-by-day war between role-played countries."""
