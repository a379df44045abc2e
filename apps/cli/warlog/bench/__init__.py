"""What `warlog bench` measures, and the load that it makes."""
