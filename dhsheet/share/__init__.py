"""The page for players' phones. Nothing here touches Qt or the campaign."""
