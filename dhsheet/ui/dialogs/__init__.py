"""The dialogs: for preparing and for after the fight, never for a blow."""
