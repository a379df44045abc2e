"""NATS and the four services on this machine, for `demo`, `up` and the tests."""
