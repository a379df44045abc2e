"""The War Guide: the clans, units and map of one war."""
