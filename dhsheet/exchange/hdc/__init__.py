"""Hero Designer files. docs/importing.md says what becomes of each part."""
