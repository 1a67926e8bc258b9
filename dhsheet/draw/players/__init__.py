"""The players' window, in type that is read across a room. Each part draws from (0, 0)."""
