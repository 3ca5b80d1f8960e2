"""Who beats whom."""
