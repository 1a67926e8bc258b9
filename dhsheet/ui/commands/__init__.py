"""One QAction a command, used by menu, toolbar and keys. Each menu has a module."""
