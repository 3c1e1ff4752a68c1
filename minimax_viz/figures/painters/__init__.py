"""Each painter turns a Scene into one kind of picture, and decides nothing about its content."""
