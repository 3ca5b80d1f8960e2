"""Opening a stored run."""
