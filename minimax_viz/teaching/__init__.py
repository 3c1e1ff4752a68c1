"""Exercises, marking, worksheets and the code checker."""
