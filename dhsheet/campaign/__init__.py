"""A campaign: its records, the actions that change them, the journal and the file."""
