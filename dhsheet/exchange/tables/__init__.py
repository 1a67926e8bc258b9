"""The GM's own tables, in and out. docs/tables.md says what they may look like."""
