"""Read trees from pasted text, files and sheets. Start with text.py."""
