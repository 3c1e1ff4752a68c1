"""The ipywidgets front ends: explorer, quiz and game board."""
