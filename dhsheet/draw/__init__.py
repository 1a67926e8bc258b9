"""QPainter code."""
