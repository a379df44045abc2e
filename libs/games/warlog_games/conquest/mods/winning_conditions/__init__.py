"""Extended Winning Conditions: other ways to win than taking the whole map."""
