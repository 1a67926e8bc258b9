"""Qt objects that are not widgets: the session, backups and the phones' pages."""
