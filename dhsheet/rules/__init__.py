"""The game: immutable values and pure functions. Dice are passed in."""
