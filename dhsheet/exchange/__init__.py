"""Characters in and out of other files."""
