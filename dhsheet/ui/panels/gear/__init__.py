"""The Gear page: what a character has, beside the catalogue."""
