"""What a GM can enter. Each action is stored as it was entered, so it can be replayed."""
