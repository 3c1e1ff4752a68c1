"""Searches over trees, and the record that they leave."""
