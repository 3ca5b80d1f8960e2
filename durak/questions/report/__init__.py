"""A page to send to someone."""
