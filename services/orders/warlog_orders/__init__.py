"""The HTTP gateway: identity, submissions and queries."""
