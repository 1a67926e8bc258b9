"""Qt item models over the campaign. They own no data."""
