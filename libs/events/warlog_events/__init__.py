"""The log's records, their encoding and their hash chain. Internal."""
