"""Posting notifications to the addresses that users have registered."""
