"""The notifier: pushes each viewer what that viewer may see."""
