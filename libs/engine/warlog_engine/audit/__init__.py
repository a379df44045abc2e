"""What an auditor does with a verified log: replay, explain, compare and weigh luck."""
