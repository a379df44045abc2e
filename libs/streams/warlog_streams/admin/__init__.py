"""What `warlog admin` does on JetStream. No service imports this."""
