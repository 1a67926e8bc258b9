"""Printed pages: vector, with real text, and always on white."""
