"""A weekly war between clans, with sieges, fleets, ambushes and a judge."""
