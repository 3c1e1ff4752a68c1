"""Read trees from pasted text, files and sheets."""
