"""The dhsheet command."""
