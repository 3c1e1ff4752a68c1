"""Pictures: a layout places the nodes, a scene lists the marks, and Matplotlib paints them."""
