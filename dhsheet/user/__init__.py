"""What belongs to the user and not to a campaign: folders, preferences, backups."""
