"""A character sheet for Dungeon Hero."""

__version__ = "0.2.0"
