"""The built-in strategies, users' plug-ins, and finding either by name."""
