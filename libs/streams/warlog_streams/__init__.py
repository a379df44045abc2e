"""What the services share: JetStream access, settings, tokens and logging. Internal."""
