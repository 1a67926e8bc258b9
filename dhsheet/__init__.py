"""A character sheet for Dungeon Hero."""

__version__ = "0.1.0"
