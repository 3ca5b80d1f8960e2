"""Which of two strategies is stronger."""
