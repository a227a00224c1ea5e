"""Drawing the table, a bout's arena and the camera's picture."""
