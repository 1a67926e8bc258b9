"""The hit form and its parts."""
