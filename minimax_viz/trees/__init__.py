"""Game trees: from lists, names, graphs, text and files to one checked form."""
