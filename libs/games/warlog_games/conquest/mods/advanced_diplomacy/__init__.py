"""Advanced Diplomacy: war, peace and alliances, with money and trade."""
